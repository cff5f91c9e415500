"""What a question states outright, read by rule and without a model. Pure, and English only."""
