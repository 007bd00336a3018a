"""The JSON API at /api/v1. It calls the same functions as the pages, under the same rules."""
