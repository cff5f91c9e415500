"""What we conclude: contradictions, decisions and answers."""
