"""The lists that all players share."""
