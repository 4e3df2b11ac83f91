# Set public_address in brink.toml first: a container cannot see its host's address.
name: brink
services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "7413:7413/tcp"
      - "7413:7413/udp"
      # For ACME:
      # - "80:80/tcp"
      # For Prometheus on the host, with metrics_listen = "0.0.0.0:7414":
      # - "127.0.0.1:7414:7414/tcp"
    volumes:
      - data:/var/lib/brink
      - ./brink.toml:/etc/brink/brink.toml:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    stop_grace_period: 20s

volumes:
  data:
