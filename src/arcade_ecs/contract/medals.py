"""To be deleted: import these from `results`."""

from arcade_ecs.contract.results import Medal

__all__ = ["Medal"]
