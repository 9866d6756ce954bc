# Untested: this file has not been run. See docs/operating.md.
# Two nodes on PostgreSQL, behind a proxy that gets its own TLS certificate:
#
#     DOMAIN=cards.example.org DATABASE_PASSWORD=letters-and-digits docker compose up --detach

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardhall
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=cardhall"]
      interval: 2s
      retries: 30

  hall:
    build: .
    restart: unless-stopped
    deploy:
      replicas: 2
    depends_on:
      database:
        condition: service_healthy
    environment:
      CARDHALL_DATABASE: postgresql://cardhall:${DATABASE_PASSWORD:?}@database/cardhall
      CARDHALL_PUBLIC_URL: https://${DOMAIN:?}
      # The nodes publish no port, so only the proxy can reach them.
      CARDHALL_TRUST_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile

configs:
  caddyfile:
    content: |
      ${DOMAIN:?} {
        encode gzip
        respond /metrics 404
        request_header /api/tables/* X-Table {path.2}
        reverse_proxy {
          lb_policy header X-Table
          dynamic a hall 8052
          lb_try_duration 5s
          fail_duration 30s
        }
      }

volumes:
  database:
  certificates:
