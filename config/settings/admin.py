"""How the admin looks."""
