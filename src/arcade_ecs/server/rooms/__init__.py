"""Games with several seats."""
