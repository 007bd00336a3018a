"""Running the server: health, metrics and the administrator's pages."""
