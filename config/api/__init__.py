"""The API's wiring: its routes, health, docs and last line of defence."""
