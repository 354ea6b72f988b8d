"""Solver work, in processes that can be killed at any moment.

pool    shares the worker processes out among the players
worker  what runs inside one of those processes
"""
