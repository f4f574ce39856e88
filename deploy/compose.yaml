# One server, and a store that keeps its costly answers over restarts.
name: slide-solver

services:
  solver:
    build:
      context: ..
      args:
        PREPARE: ${PREPARE:-}
    ports:
      - 127.0.0.1:8080:8080
    environment:
      SLIDE_VALKEY_URL: redis://valkey:6379
      # Without a value, these pass through from your shell when they are set there.
      SLIDE_API_KEY:
      SLIDE_CORS_ORIGIN:
    mem_limit: 1g
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 15s
    restart: unless-stopped
    depends_on: [valkey]

  valkey:
    image: docker.io/valkey/valkey:8-alpine
    command: [--maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    volumes:
      - answers:/data
    restart: unless-stopped

volumes:
  answers:
