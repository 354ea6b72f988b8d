"""Which options hold: those of flags, of the last game, and of the settings."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from arcade_ecs.engine.world import World
from arcade_ecs.games.catalogue import Catalogue
from arcade_ecs.games.contract import StartOptions
from arcade_ecs.player.bookkeeper import Bookkeeper
from arcade_ecs.player.request import Request
from arcade_ecs.player.session import Session
from arcade_ecs.player.tables import carried, with_kept
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.settings import Settings, shared_options
from arcade_ecs.view.look_and_sound import LookAndSound

LAST_PLAYED = "last played"


class Choices:
    def __init__(self, settings_file: Path, catalogue: Catalogue, bookkeeper: Bookkeeper) -> None:
        self._settings_file, self._catalogue = settings_file, catalogue
        self._bookkeeper = bookkeeper
        self.look_flags: dict[str, object] = {}
        """`LookAndSound` options chosen for this run. They beat the settings."""

    @cached_property
    def settings(self) -> Settings:
        return Settings(self._settings_file, self._catalogue.names())

    def look_and_sound(self, request: Request | None = None) -> LookAndSound:
        own = {}
        if request:
            values = self.settings.of(request.name, request.game).values
            own = {o.name: values[o.name] for o in shared_options(request.game) if o.name in values}
        return LookAndSound(**LookAndSound.pick(self.settings.top | own | self.look_flags))

    def start_options(self, request: Request) -> StartOptions:
        own = self.settings.of(request.name, request.game).values
        return StartOptions(**StartOptions.pick({**own, **request.chosen}))

    def options(
        self, request: Request, kept: Mapping[str, object] = {}, last: World | None = None
    ) -> dict[str, object]:
        """A flag beats what comes from the last game, and that beats the settings."""
        game = request.game
        below = game.options.pick(self.settings.of(request.name, game).values)
        below = with_kept(game, kept, carried(game, last, below) if last else below)
        return game.options.overlay(below, game.options.pick(request.chosen))

    def remember(self, session: Session) -> dict[str, object] | None:
        """Note the options that a person has played with, and the settings that they overrode."""
        request = session.request
        if request.game.remembers and not session.header.autopilot:
            names = request.game.remembers
            chosen = {name: value for name, value in request.chosen.items() if name in names}
            self._bookkeeper.keep(
                request.name, LAST_PLAYED, [self._settings_checksum(request), chosen]
            )
            return chosen
        return None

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
