"""Tell downstream sites what has changed, and record whether they heard."""
