"""Files as games and bots, validation, simulation and `run --watch`."""
