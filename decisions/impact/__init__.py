"""What a change to the content does to contradictions and answers."""
