"""Reading history: each document's revisions, the batches, and the feed that keeps clients in step."""
