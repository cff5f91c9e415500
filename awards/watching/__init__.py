"""Source watching: fetch what sources say now, keep what changed, and tell the editors."""
