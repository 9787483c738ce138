# `docker compose -f compose.cluster.yaml up` serves one game from three processes on port 8080.
# See docs/cluster.md.

# Docker keeps a container's whole log unless it is told a limit.
x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

x-carom: &carom
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    CAROM_REDIS: redis://valkey:6379
    # Only HAProxy can reach these containers, from whichever private range Docker picks.
    CAROM_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    CAROM_MAX_CONNECTIONS: "20000"
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: *logging
  depends_on: [valkey]

services:
  haproxy:
    image: haproxy:3.0-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    restart: unless-stopped
    logging: *logging
    depends_on: [carom1, carom2, carom3]

  carom1: *carom
  carom2: *carom
  carom3: *carom

  valkey:
    image: valkey/valkey:8-alpine
    # It has no password, since only these containers can reach it.
    command: [valkey-server, --appendonly, "yes", --appendfsync, everysec, --protected-mode, "no"]
    volumes:
      - valkey:/data
    restart: unless-stopped
    logging: *logging

volumes:
  valkey:
