"""The assistant: a language model chains tools and narrates, and never supplies a figure."""
