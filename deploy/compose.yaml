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
      - /var/tmp
      - ./brink.toml:/etc/brink/brink.toml:ro
    read_only: true
    # A backup passes through a temporary file, and may be larger than memory.
    environment: {TMPDIR: /var/tmp}
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    stop_grace_period: 20s

# Otherwise Docker passes IPv6 players on from its own address, and they share one address's limits.
networks:
  default:
    enable_ipv6: true

volumes:
  data:
