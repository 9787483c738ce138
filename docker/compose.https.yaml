# Serves the game at https://DOMAIN/, with a certificate that Caddy gets and renews:
#
#     DOMAIN=games.example.org docker compose -f compose.https.yaml up -d
#
# It shares its data with compose.yaml. See docs/docker.md.

# Docker keeps a container's whole log unless it is told a limit.
x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

services:
  caddy:
    image: caddy:2-alpine
    command: [caddy, reverse-proxy, --from, "${DOMAIN:?Set DOMAIN to the name that leads here}", --to, "carom:8080"]
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    restart: unless-stopped
    logging: *logging
    depends_on: [carom]

  carom:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      CAROM_PUBLIC_URL: https://${DOMAIN}/
      # Only Caddy can reach this container, from whichever private range Docker picks.
      CAROM_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging: *logging

volumes:
  certificates:
  data:
