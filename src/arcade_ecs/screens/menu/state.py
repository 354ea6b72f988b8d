"""What the menu remembers while its pages come and go, such as the options of each game.

Options lie in three layers: the settings, what the menu offers over them, and what the player has
changed in a form. Only the last is held here, so no old copy can hide or replace what is stored.
"""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Options
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import LAST_PLAYED, Request
from arcade_ecs.session.session import Session


@dataclass
class GameChoices:
    """What the menu holds for one game until the arcade quits."""

    changes: dict[str, object] = field(default_factory=dict)
    """What the player has changed in the game's form, and not saved."""
    files: dict[str, Path] = field(default_factory=dict)
    """The path of each change that was read from a file."""
    declined: set[str] = field(default_factory=set)
    """The options for which the menu's offer is not wanted."""
    played: dict[str, object] = field(default_factory=dict)
    """The changes that have become the level last played. They last only as long as that does."""
    kept: dict[str, object] = field(default_factory=dict)
    """What the scores held when they were last read. It is shown, and starts no game."""


class MenuChoices:
    """The `GameChoices` of each game by name, and the requests that follow from them."""

    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self._resolver = arcade.resolver
        self._games: defaultdict[str, GameChoices] = defaultdict(GameChoices)

    def __getitem__(self, name: str) -> GameChoices:
        return self._games[name]

    def take_kept(self, name: str, game: Game, kept: Mapping[str, object]) -> None:
        """Values that the game's options refuse are passed over, as they are when it starts."""
        self[name].kept = {}
        with suppress(TypeError, ValueError):
            game.options(**game.with_kept(kept, {}))
            self[name].kept = dict(kept)

    def usual(self, name: str, game: Game) -> dict[str, object]:
        """The game's `menu_options`, where the settings do not say otherwise."""
        settings = self._resolver.options(Request(name, game))
        return {key: value for key, value in game.menu_options.items() if key not in settings}

    def last_played(self, name: str, game: Game) -> dict[str, object]:
        return self._resolver.remembered(Request(name, game), self[name].kept)

    def with_changes(self, name: str, game: Game, changes: Mapping[str, object]) -> Request:
        """The menu's offer for the game, with these changes over it."""
        offer = self.usual(name, game) | self.last_played(name, game)
        offer = {key: value for key, value in offer.items() if key not in self[name].declined}
        return Request(name, game, game.options.overlay(offer, changes))

    def options(self, request: Request) -> Options:
        """Raises BadInput if they do not go together."""
        return request.game.options(**self._resolver.options(request, self[request.name].kept))

    def request(self, name: str, game: Game) -> Request:
        """What Enter starts. Changes give way to settings and kept values that rule them out."""
        choices = self[name]
        if not self.last_played(name, game):
            for key, value in choices.played.items():
                if choices.changes.get(key) == value:
                    del choices.changes[key]
            choices.played.clear()
        try:
            self.options(self.with_changes(name, game, choices.changes))
        except BadInput as error:
            self._drop_what_does_not_fit(name, game, error)
        return self.with_changes(name, game, choices.changes)

    def _drop_what_does_not_fit(self, name: str, game: Game, error: BadInput) -> None:
        changes = self[name].changes
        one_at_a_time = [[key] for key in changes]
        all_at_once = list(changes)
        for unfit in [*one_at_a_time, all_at_once]:
            rest = {key: value for key, value in changes.items() if key not in unfit}
            with suppress(BadInput):
                self.options(self.with_changes(name, game, rest))
                for key in unfit:
                    del changes[key]
                self._arcade.notices.tell(f"Your change in {game.title} is undone: {error}")
                return
        raise error

    def note_played(self, request: Request) -> None:
        """The menu will offer the game as it was played, in place of any other level."""
        choices = self[request.name]
        choices.played.clear()
        for key in choices.changes.keys() & request.game.remembers:
            if request.chosen.get(key) == choices.changes[key]:
                choices.played[key] = choices.changes[key]
            else:
                del choices.changes[key]
        choices.declined = set(choices.played)
        self._remember(request)

    def note_saved(self, request: Request) -> None:
        """New settings end the offer of the last level, but the rest of the form must stay."""
        choices = self[request.name]
        rest = {key: value for key, value in request.chosen.items() if key not in choices.changes}
        choices.changes.clear()
        choices.played.clear()
        if LAST_PLAYED in choices.kept and rest.keys() & request.game.remembers:
            self._remember(replace(request, chosen=rest))

    def _remember(self, request: Request) -> None:
        arcade = self._arcade
        last = self._resolver.to_remember(request)
        self[request.name].kept[LAST_PLAYED] = last
        arcade.worker.submit(lambda: arcade.scores.keep(request.name, LAST_PLAYED, last))


class MenuState:
    """Each application has one state, which lasts until the player quits."""

    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self.choices = MenuChoices(arcade)
        self.item = ""
        """The id of the item that the cursor is on when the first page opens."""
        self.left_game = ""
        """The id of the game that the player has just left."""
        self.unsaved: dict[str, list[str]] = {}
        """The captions of what was changed in a form and not saved, by the form's title."""

    def note_left(self, session: Session, *, remembers_options: bool = True) -> None:
        """The menu will lead back to this game, and offer the level that it was played on."""
        header = session.header
        self.item = session.request.name
        self.left_game = header.id
        has_own_options = not (header.autopilot or self._arcade.policy.is_fixed(header))
        if session.game.remembers and has_own_options and remembers_options:
            self.choices.note_played(session.request)

    def mention_unsaved(self) -> None:
        """Tell a player who quits of the changes that are lost by it."""
        forms = [f"{title} ({', '.join(rows)})" for title, rows in self.unsaved.items() if rows]
        if forms:
            self._arcade.notices.tell(
                f"Changes not saved: {'; '.join(forms)}. "
                'To keep a change, choose "Save as defaults" on its page.'
            )
