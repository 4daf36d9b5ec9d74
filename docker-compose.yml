# `deploy/new-env ADDRESS` makes the .env file that this needs. See docs/hosts/production.md.
name: regnal

x-settings: &settings
  REGNAL_DATA: /data
  REGNAL_URL: ${REGNAL_URL:?run deploy/new-env first}
  REGNAL_SECRET_KEY: ${REGNAL_SECRET_KEY:?run deploy/new-env first}
  DATABASE_URL: postgres://regnal:${POSTGRES_PASSWORD:?run deploy/new-env first}@postgres:5432/regnal
  REDIS_URL: redis://:${REDIS_PASSWORD:?run deploy/new-env first}@redis:6379/0
  # Docker picks its network from the private ranges, and only Caddy and this machine can reach the web port.
  REGNAL_PROXIES: ${REGNAL_PROXIES:-127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
  REGNAL_HEALTH_FILE: /tmp/alive

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-check: &check
  interval: 15s
  timeout: 20s
  retries: 4
  start_period: 60s

x-regnal: &regnal
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment: *settings
  volumes: ["data:/data"]
  stop_grace_period: 30s
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  healthcheck:
    <<: *check
    test: [CMD, python, -m, regnal.health]

services:
  migrate:
    <<: *regnal
    command: [regnal, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck: {disable: true}

  web:
    <<: *regnal
    command: [regnal, serve, --quiet, --host, 0.0.0.0, --port, "8000", --workers, "${WEB_WORKERS:-2}"]
    ports: ["127.0.0.1:${WEB_PORT:-8000}:8000"]
    healthcheck:
      <<: *check
      test: [CMD, python, -m, regnal.health, "8000"]

  worker:
    <<: *regnal
    command: [celery, --quiet, -A, regnal, worker, --queues, game, --concurrency, "${GAME_WORKERS:-2}"]

  # A worker of its own, so that a mail server that hangs holds up no game.
  mailer:
    <<: *regnal
    command: [celery, --quiet, -A, regnal, worker, --queues, post, --concurrency, "${MAIL_WORKERS:-2}"]

  beat:
    <<: *regnal
    command: [celery, --quiet, -A, regnal, beat]

  postgres:
    <<: *service
    image: postgres:${POSTGRES_VERSION:-17}
    # By default it would log a failed statement and its row, sealed orders and all.
    command: [postgres, -c, max_connections=200, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      # Without this, images from 18 on keep their data in another place, and refuse to start with a volume here.
      PGDATA: /var/lib/postgresql/data
      POSTGRES_USER: regnal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/new-env first}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      <<: *check
      # By TCP: while the image sets itself up, a temporary server answers on the Unix socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, regnal]

  # It carries only hints, so it keeps nothing.
  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, --port, "6379", --save, "", --requirepass, "${REDIS_PASSWORD:?run deploy/new-env first}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/new-env first}
    healthcheck:
      <<: *check
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      REGNAL_URL: ${REGNAL_URL:?run deploy/new-env first}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    depends_on: [web]
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/"]

  # It catches every letter, for trying Regnal out. Set EMAIL_URL=smtp://mailpit:1025.
  mailpit:
    <<: *service
    profiles: [mail]
    image: axllent/mailpit:v1.27
    ports: ["127.0.0.1:8025:8025"]
    healthcheck:
      <<: *check
      test: [CMD, /mailpit, readyz]

volumes:
  data:
  postgres:
  caddy:
