"""Tells beforehand whether a replay would unrank one of the player's games, so they can be asked.

These functions read the disk.
"""

from contextlib import suppress

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.policy import Spoiled as Spoiled
from arcade_ecs.storage.recording import Header


def by_watching(arcade: Arcade, header: Header) -> Spoiled | None:
    """A clip or an export shows the game too, and so counts as watching."""
    if spoiled := arcade.policy.spoiled_by_watching(header, arcade.library, arcade.scores):
        return spoiled
    with suppress(BadInput):  # A game that is not installed cannot be watched.
        if arcade.catalogue.load(header.game).view.hides_in_pause:
            return _if_ranked_and_unfinished(arcade, header)
    return None


def by_forking(arcade: Arcade, header: Header) -> Spoiled | None:
    """A game that keeps values is not unranked, but gives way to a new one."""
    if arcade.catalogue.load(header.game).keeps:
        return None
    return _if_ranked_and_unfinished(arcade, header)


def _if_ranked_and_unfinished(arcade: Arcade, header: Header) -> Spoiled | None:
    entry = arcade.library.find(header.id)
    if entry and not entry.ended and entry.counts.ranked:
        return arcade.policy.describe_unfinished(header, has_result=entry.last_result is not None)
    return None
