name: outpost

x-outpost: &outpost
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://outpost:${POSTGRES_PASSWORD:?Set it in .env}@postgres/outpost
    REDIS_URL: redis://redis:6379/0
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *outpost
    ulimits: {nofile: 65536}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s
  worker:
    <<: *outpost
    command: [worker]
  beat:
    <<: *outpost
    command: [beat]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment: {POSTGRES_USER: outpost, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}"}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, outpost]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds nothing that cannot be lost.
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE_URL: ${SITE_URL:?Set it in .env}
      OUTPOST_UPSTREAMS: web:8000
      OUTPOST_TRUSTED_PROXIES: ${OUTPOST_TRUSTED_PROXIES:-private_ranges}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

volumes: {data: {}, postgres: {}, certificates: {}}
