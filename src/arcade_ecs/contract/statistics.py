"""To be deleted: import these from `results`."""

from arcade_ecs.contract.results import Played, Statistics

__all__ = ["Played", "Statistics"]
