"""The gate and the solver. Pure: facts and a request in, an answer out; no Django, clock or network."""
