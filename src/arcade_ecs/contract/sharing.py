"""To be deleted: import these from `results`."""

from arcade_ecs.contract.results import SHORT_SEEDS, Sharing

__all__ = ["SHORT_SEEDS", "Sharing"]
