"""Daily games and challenge codes, with their pages."""
