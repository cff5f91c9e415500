"""What the sources say in their own words. Nothing here publishes, decides or reaches the solver."""
