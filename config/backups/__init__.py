"""Back up and restore a whole installation, with the database's own tools."""
