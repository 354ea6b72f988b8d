"""Solver work, in processes of its own."""
