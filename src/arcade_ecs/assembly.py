"""Puts the whole arcade together: the core, and the features that the core does not know."""

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.scheduler import NewScheduler, Scheduler
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.policy import Policy
from arcade_ecs.sharing.policy import SharingPolicy
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.recording import LARGEST_BYTES


def new_policy() -> Policy:
    """The policy for a player on their own machine, for a host that makes its own `Arcade`."""
    return SharingPolicy()


def new_arcade(
    folders: Folders,
    new_scheduler: NewScheduler = Scheduler,
    *,
    threaded: bool = True,
    catalogue: Catalogue | None = None,
    recording_bytes: int = LARGEST_BYTES,
    is_shared: bool = False,
    daily_secret: bytes | None = b"",
) -> Arcade:
    """An arcade with daily games and challenges. `Arcade` and `SharingPolicy` explain the rest."""
    return Arcade(
        folders,
        new_scheduler,
        policy=SharingPolicy(daily_secret),
        threaded=threaded,
        catalogue=catalogue,
        recording_bytes=recording_bytes,
        is_shared=is_shared,
    )
