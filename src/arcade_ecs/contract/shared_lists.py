"""To be deleted: import these from `serving`."""

from arcade_ecs.contract.serving import SharedLists

__all__ = ["SharedLists"]
