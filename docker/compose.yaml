# `docker compose up` in this folder serves the game on port 8080. See docs/docker.md.
services:
  carom:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: carom
    ports:
      - "8080:8080"
    # Every flag can be set here: --public-url is CAROM_PUBLIC_URL.
    environment:
      CAROM_MAX_CONNECTIONS: "20000"
    # A descriptor for each connection, and some to spare.
    ulimits:
      nofile:
        soft: 21000
        hard: 21000
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
