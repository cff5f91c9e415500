"""Claims laid out as people publish them: a chart by cabin, and a matrix of transfers."""
