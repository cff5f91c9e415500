"""The cheapest way to raise points from several balances. `planner` is the way in."""
