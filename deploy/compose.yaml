# Untried: this file has never been run. It serves one person's own machine, macOS included.
name: centroid

services:
  centroid:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    ports:
      - 127.0.0.1:8000:8000
    environment:
      CENTROID_URL: http://localhost:8000
      # Safe only while the port above is published on loopback alone.
      CENTROID_GUESTS: "true"
      CENTROID_REGISTRATION: "true"
    volumes:
      - data:/data
      - cache:/cache

volumes:
  data:
  cache:
