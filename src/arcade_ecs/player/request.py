"""What the player asks for, over and above the settings file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from arcade_ecs.games.contract import Game


@dataclass(frozen=True)
class Request:
    name: str
    game: Game
    chosen: Mapping[str, object] = field(default_factory=dict)
    """The game's own options and its `StartOptions`, by name."""
    record: Path | None = None
