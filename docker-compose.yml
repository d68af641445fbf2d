# The secrets come from .env and have no defaults. docs/deploying.md shows how to make them.
name: tutorgauge

x-service: &service
  build: .
  environment:
    DATABASE_URL: postgres://tutorgauge:${POSTGRES_PASSWORD:?see docs/deploying.md}@postgres/tutorgauge
    NATS_URL: nats://${NATS_TOKEN:?see docs/deploying.md}@nats:4222
    TUTORGAUGE_SECRET: ${TUTORGAUGE_SECRET:?see docs/deploying.md}
  env_file:
    - { path: settings.env, required: false }
  volumes:
    - ${TUTORGAUGE_CONFIG_DIR:-./k8s/base/config}:/srv/tutorgauge:ro
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  restart: unless-stopped
  # Longer than TUTORGAUGE_GRACE_SECONDS, so that calls in flight are stored.
  stop_grace_period: 40s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-calls-models: &calls-models
  <<: *service
  env_file:
    - { path: settings.env, required: false }
    - { path: providers.env, required: false }

services:
  gateway:
    <<: *service
    command: [serve, --service, gateway]
    ports: ['127.0.0.1:8420:8420']
  ingestion:
    <<: *calls-models
    command: [serve, --service, ingestion]
  replay:
    <<: *calls-models
    command: [serve, --service, replay]
  student:
    <<: *calls-models
    command: [serve, --service, student]
  judge:
    <<: *calls-models
    command: [serve, --service, judge]
  metrics:
    <<: *service
    command: [serve, --service, metrics]

  migrate:
    <<: *service
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck: { disable: true }
    restart: 'no'

  postgres:
    image: postgres:17
    # Each process of Tutorgauge opens up to ten connections.
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: tutorgauge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploying.md}
    ports: ['127.0.0.1:5432:5432']
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256mb
    healthcheck:
      # Over TCP, since the image's first, temporary server answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tutorgauge]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # No volume: the services refill the queues from the database.
  nats:
    image: nats:2.11-alpine
    command: [--jetstream, --http_port, '8222', --auth, '${NATS_TOKEN:?see docs/deploying.md}']
    ports: ['127.0.0.1:4222:4222']
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8222/healthz']
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
