"""The routes that solve, and those of contradictions and decisions."""
