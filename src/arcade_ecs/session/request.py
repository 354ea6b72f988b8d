"""What the player asks for, and which options then hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.options import Option, Options, Speed
from arcade_ecs.storage.recording import Header, checksum
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.view.look_and_sound import LookAndSound

LAST_PLAYED = "last played"
"""Among a game's kept values, the name under which the menu remembers its options."""


class Request(Struct, frozen=True, eq=False):
    """A game that the player asks for, before the settings and kept values are applied."""

    name: str
    game: Game
    chosen: Mapping[str, object] = {}
    """The game's own options and its `StartOptions`, by name."""
    record: Path | None = None
    """The file for a copy of the recording."""
    bot: str = ""
    """The name of the file whose bot is this `game`'s autopilot."""
    is_fixed: bool = False
    """Whether other people get this very game, so that no setting or kept value may change it."""

    def header(self, options: Options, start: StartOptions) -> Header:
        """How an ordinary game with these options is filed, but for its ids and its seed."""
        changed = [group.declared[name] for group in (start, options) for name in group.unusual()]
        not_standard = [option for option in changed if not option.ranked]
        speeds = [option for option in not_standard if _makes_its_own_level(option)]
        values = options.values()
        level_parts = [options.category()]
        for speed in speeds:
            name = speed.flag.removesuffix("-speed")
            level_parts.append(f"{name} {speed.show(values[speed.name])}")
        return Header(
            id="",
            game=self.name,
            part_of=self.game.part_of,
            level=", ".join(level_parts),
            own_level=bool(speeds),
            seed=0,
            options=values,
            revision=self.game.revision,
            facts=bool(self.game.facts),
            autopilot=start.autopilot,
            bot=self.bot,
            unranked=tuple(option.name for option in not_standard if option not in speeds),
            spares_kept_values=any(option.practice for option in changed),
        )

    def within_means(self, kept: Mapping[str, object]) -> Self:
        """Fit options carried over from the last game to kept values, as a bet to a bankroll."""
        not_given = {name: value for name, value in kept.items() if name not in self.chosen}
        fitted = self.game.with_kept(not_given, self.chosen)
        return replace(self, chosen={name: fitted[name] for name in self.chosen})


def _makes_its_own_level(option: Option[Any]) -> bool:
    """A changed speed does not unrank a game, but puts it on a level of the player's own."""
    is_offered_to_players = bool(option.help)  # One with no help only tunes the game.
    return isinstance(option, Speed) and is_offered_to_players and not option.practice


class OptionResolver:
    """Lays what the player has chosen over their settings."""

    def __init__(
        self, settings_file: Path, catalogue: Catalogue, withheld_controls: Sequence[str] = ()
    ) -> None:
        self._settings_file = settings_file
        self._catalogue = catalogue
        self._withheld_controls = withheld_controls
        self.look_flags: dict[str, object] = {}
        """The `LookAndSound` options that were chosen for this run. They beat the settings."""
        self.look_changes: dict[str, object] = {}
        """The `LookAndSound` options changed in the menu and not saved. They beat the flags."""

    @cached_property
    def settings(self) -> Settings:
        return Settings(self._settings_file, self._catalogue.names(), self._withheld_controls)

    def look_and_sound(self, request: Request | None = None) -> LookAndSound:
        for_game = self.settings.of(request.name, request.game).values if request else {}
        values = self.settings.top | for_game | self.look_flags | self.look_changes
        return LookAndSound(**LookAndSound.pick(values))

    def start_options(self, request: Request) -> StartOptions:
        values = {**self._from_settings(request), **request.chosen}
        return StartOptions(**StartOptions.pick(values))

    def options(self, request: Request, kept: Mapping[str, object] = {}) -> dict[str, object]:
        """The game's own options. A flag beats a kept value, and that beats the settings."""
        game = request.game
        from_settings = game.options.pick(self._from_settings(request))
        chosen = game.options.pick(request.chosen)
        return game.options.overlay(game.with_kept(kept, from_settings), chosen)

    def _from_settings(self, request: Request) -> Mapping[str, object]:
        """The settings are read even for a fixed game, so that a mistake is raised early."""
        values = self.settings.of(request.name, request.game).values
        return {} if request.is_fixed else values

    # The options that the menu remembers

    def to_remember(self, request: Request) -> tuple[str, dict[str, object]]:
        """For `LAST_PLAYED`: a checksum of the settings, and the options that overrode them."""
        remembers = request.game.remembers
        chosen = {name: value for name, value in request.chosen.items() if name in remembers}
        return self._settings_checksum(request), chosen

    def remembered(self, request: Request, kept: Mapping[str, Any]) -> dict[str, object]:
        """The options under `LAST_PLAYED`, unless they are bad or the settings have changed."""
        with suppress(KeyError, TypeError, ValueError):
            settings_then, chosen = kept[LAST_PLAYED]
            if settings_then == self._settings_checksum(request):
                declared = request.game.options.declared
                parsed = {name: declared[name].parse(raw) for name, raw in dict(chosen).items()}
                # This raises if the options do not go together.
                request.game.options(**self.options(replace(request, chosen=parsed)))
                return parsed
        return {}

    def _settings_checksum(self, request: Request) -> str:
        return checksum(self.options(Request(request.name, request.game)))
