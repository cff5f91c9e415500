"""Every way to change content. The admin, the API, imports and agents all call these."""
