"""Shares one event loop out among the players."""
