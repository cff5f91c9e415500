"""What sources say: the documents, their history, and the one way to change them."""
