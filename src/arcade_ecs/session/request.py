"""What the player asks for, and which options then hold."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.options import Options, Speed
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.recording import Header
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.view.look_and_sound import LookAndSound

LAST_PLAYED = "last played"


@dataclass(frozen=True, eq=False, repr=False)
class Request:
    name: str
    game: Game
    chosen: Mapping[str, object] = field(default_factory=dict)
    """The game's own options and its `StartOptions`, by name."""
    record: Path | None = None
    bot: str = ""
    """The name of the file whose bot is this `game`'s autopilot."""
    is_fixed: bool = False
    """Whether other people get this very game, so that no setting or kept value may change it."""

    def header(self, options: Options, start: StartOptions) -> Header:
        """How such a game would be filed, but for its ids and its seed."""
        changed = [o.declared[name] for o in (start, options) for name in o.unusual()]
        unranked = [option for option in changed if not option.ranked]
        speeds = [o for o in unranked if isinstance(o, Speed) and o.help and not o.practice]
        values = options.values()
        names = (f"{o.flag.removesuffix('-speed')} {o.show(values[o.name])}" for o in speeds)
        return Header(
            id="",
            game=self.name,
            level=", ".join([options.category(), *names]),
            own_level=bool(speeds),
            seed=0,
            options=values,
            revision=self.game.revision,
            facts=bool(self.game.facts),
            autopilot=start.autopilot,
            bot=self.bot,
            unranked=tuple(option.name for option in unranked if option not in speeds),
            practice=any(option.practice for option in changed),
        )


class OptionResolver:
    def __init__(self, settings_file: Path, catalogue: Catalogue) -> None:
        self._settings_file, self._catalogue = settings_file, catalogue
        self.look_flags: dict[str, object] = {}
        """`LookAndSound` options chosen for this run. They beat the settings."""
        self.look_changes: dict[str, object] = {}
        """Those changed in the menu and not saved. They beat the flags."""

    @cached_property
    def settings(self) -> Settings:
        return Settings(self._settings_file, self._catalogue.names())

    def look_and_sound(self, request: Request | None = None) -> LookAndSound:
        own = self.settings.of(request.name, request.game).values if request else {}
        values = self.settings.top | own | self.look_flags | self.look_changes
        return LookAndSound(**LookAndSound.pick(values))

    def start_options(self, request: Request) -> StartOptions:
        return StartOptions(**StartOptions.pick({**self._stored(request), **request.chosen}))

    def _stored(self, request: Request) -> Mapping[str, object]:
        stored = self.settings.of(request.name, request.game).values
        return {} if request.is_fixed else stored

    def options(self, request: Request, kept: Mapping[str, object] = {}) -> dict[str, object]:
        """A flag beats a kept value, and that beats the settings."""
        game = request.game
        below = game.options.pick(self._stored(request))
        return game.options.overlay(game.with_kept(kept, below), game.options.pick(request.chosen))

    def to_remember(self, request: Request) -> tuple[str, dict[str, object]]:
        """For `LAST_PLAYED`: the settings in force, and the options that overrode them."""
        chosen = {k: v for k, v in request.chosen.items() if k in request.game.remembers}
        return self._settings_checksum(request), chosen

    def remembered(self, request: Request, kept: Mapping[str, Any]) -> dict[str, object]:
        """Those options, from what the database keeps, unless the settings have changed since."""
        with suppress(KeyError, TypeError, ValueError):
            stamp, chosen = kept[LAST_PLAYED]
            if stamp == self._settings_checksum(request):
                declared = request.game.options.declared
                parsed = {name: declared[name].parse(raw) for name, raw in dict(chosen).items()}
                request.game.options(**self.options(replace(request, chosen=parsed)))
                return parsed
        return {}

    def _settings_checksum(self, request: Request) -> str:
        return checksum(self.options(Request(request.name, request.game)))
