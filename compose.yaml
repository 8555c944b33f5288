# A server and its Postgres. See docs/deployment.md.
services:
  neurodrill:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      NEURODRILL_DATABASE_URL: postgresql://neurodrill@postgres/neurodrill
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env. There is no default password.}
    env_file:
      - path: neurodrill.env # any other NEURODRILL_ settings
        required: false
    ports:
      - 127.0.0.1:8000:8000 # for a TLS proxy on this machine
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: neurodrill
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env. There is no default password.}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first run listens on its socket before it is ready.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, neurodrill]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  data:
  postgres:
