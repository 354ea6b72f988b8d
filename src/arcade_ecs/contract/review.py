"""To be deleted: import these from `results`."""

from arcade_ecs.contract.results import Remark, Review

__all__ = ["Remark", "Review"]
