# Set POSTGRES_PASSWORD and ORTHOCALL_API_KEY, here in .env or in the environment, then:
#   docker compose up --build --scale api=2 --scale worker=3
x-orthocall: &orthocall
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 60s
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  ORTHOCALL_DATABASE_URL: postgresql://orthocall@postgres/orthocall
  # Apart from the URL, where some characters would need escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a long random password}
  ORTHOCALL_WEBHOOK_ALLOW: ${ORTHOCALL_WEBHOOK_ALLOW:-}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 1gb # Parallel queries outgrow Docker's 64 MB.
    command: ["postgres", "-c", "max_connections=300", "-c", "log_error_verbosity=terse"]
    environment:
      POSTGRES_USER: orthocall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random password}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=orthocall"]
      interval: 5s
      retries: 12

  api:
    <<: *orthocall
    command: ["serve", "--host", "0.0.0.0", "--no-worker"]
    environment:
      <<: *settings
      ORTHOCALL_PATH_PREFIX: ${ORTHOCALL_PATH_PREFIX:-}
      ORTHOCALL_API_KEY: ${ORTHOCALL_API_KEY:?set it to a long random key}
    volumes:
      - revoked-keys:/data

  worker:
    <<: *orthocall
    command: ["worker"]
    environment: *settings
    healthcheck:
      disable: true # The image's check asks the API.

  proxy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - api
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ports:
      - "127.0.0.1:8000:8000"

volumes:
  postgres:
  revoked-keys:
  certificates:
