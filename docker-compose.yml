# POSTGRES_PASSWORD has no default: put it in a .env file beside this one. See docs/server.md.
services:
  loadstone:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - '${LOADSTONE_LISTEN:-127.0.0.1:4000}:4000'
    environment:
      # The password stays out of the URL, where characters such as @ would need escaping.
      DATABASE_URL: postgres://loadstone@postgres:5432/loadstone
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
      LOADSTONE_ADMIN_TOKEN: ${LOADSTONE_ADMIN_TOKEN:-}
      LOADSTONE_OPEN_SIGN_UP: ${LOADSTONE_OPEN_SIGN_UP:-}
      LOADSTONE_RATE_LIMIT: ${LOADSTONE_RATE_LIMIT:-}
      LOADSTONE_TRUSTED_PROXIES: ${LOADSTONE_TRUSTED_PROXIES:-}
    stop_grace_period: 35s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: loadstone
      POSTGRES_DB: loadstone
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first-start server does not yet listen on.
      test: ['CMD', 'pg_isready', '-h', '127.0.0.1', '-U', 'loadstone', '-d', 'loadstone']
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  postgres:
