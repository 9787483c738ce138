# `docker compose up` in this folder serves the game on port 8080. See docs/docker.md.

# Docker keeps a container's whole log unless it is told a limit.
x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

services:
  carom:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "8080:8080"
    # Every flag can be set here: --public-url is CAROM_PUBLIC_URL.
    environment:
      CAROM_MAX_CONNECTIONS: "20000"
    volumes:
      - data:/data
      # The image has only the built-in levels. This adds LBreakout2's, if the host has them.
      # - /usr/share/games/lbreakout2/levels:/usr/share/games/lbreakout2/levels:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging: *logging

volumes:
  data:
