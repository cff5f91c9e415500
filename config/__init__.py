"""Settings, routes, entry points and access."""
