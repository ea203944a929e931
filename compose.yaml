# Morrow on a PostgreSQL of its own. docs/guide/install.md says how to start it.
name: morrow

services:
  morrow:
    build: .
    environment:
      MORROW_DB: postgres://morrow@postgres/morrow?sslmode=disable
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a password in .env}
      # These are passed on if they are set.
      MORROW_SMTP:
      MORROW_ALLOW_HTTP:
      MORROW_KEY:
    ports: ["127.0.0.1:7070:7070"]
    volumes: ["key:/data"]
    tmpfs: [/tmp]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres: {condition: service_healthy}
    restart: unless-stopped
    stop_grace_period: 1m

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: morrow
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    healthcheck:
      # While it sets a new database up, the server answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=morrow]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  key:
  postgres:
