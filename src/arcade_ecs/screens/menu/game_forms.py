"""The pages that set a game's options, and start it."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Choice, Option, Options, Switch
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.screens.menu.forms import Form, capitalised, caption, more_text
from arcade_ecs.screens.menu.key_page import KeyPage
from arcade_ecs.screens.menu.listing import Item
from arcade_ecs.screens.menu.state import MenuState
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scene import Scene

MAIN_OPTIONS_BY_DEFAULT = 4
"""A game that names no `main_options` shows so many, from the first that it declares."""


class _Stored(NamedTuple):
    """What the disk says of a game that keeps values."""

    kept: dict[str, object]
    has_open_round: bool


class GameForm(Form):
    """A game's options, under a row that starts the game with them.

    A value that the game keeps is no setting, and no change to it outlasts the page. If it is
    typed, as a bankroll is, it is replaced only after a question. If it is picked from a list, as
    a lesson is, it can be picked again, so Play takes it without a question.
    """

    def __init__(self, app: App, state: MenuState, request: Request) -> None:
        self._name = request.name
        self._game = request.game
        self.title = self._game.title
        self._menu = state.choices
        self._choices = self._menu[self._name]
        self._kept_names = {item.name for item in self._game.keeps}
        start_options = [
            option
            for option in StartOptions.settable()
            if self._game.autopilot or option is not StartOptions.autopilot
        ]
        options = self.offered([*self._game.options.settable(), *start_options])
        in_view = self.names_in_view(app, self._menu.request(self._name, self._game))
        by_name = {option.name: option for option in options}
        listed = [by_name[name] for name in dict.fromkeys(in_view) if name in by_name]
        folded = [option for option in options if option not in listed]
        super().__init__(app, state, listed, self._choices.changes, folded)

    def open(self) -> None:
        if self._game.keeps:
            self.jobs.read(partial(self.arcade.kept, self._name, self._game), self._show_kept)

    def close(self) -> None:
        for name in self._kept_names:
            self.changes.pop(name, None)

    def offered(self, options: list[Option[Any]]) -> list[Option[Any]]:
        """The options that get a row."""
        return options

    def names_in_view(self, app: App, request: Request) -> Sequence[str]:
        """The main options, and any that is set, so that More hides nothing about this game."""
        start_options = app.arcade.resolver.start_options(request)
        unusual = [*self._options(request).unusual(), *start_options.unusual()]
        set_by_player = [name for name in unusual if name not in self._kept_names]
        return [*_main_options(self._game), *set_by_player]

    def _show_kept(self, kept: Future[dict[str, object]]) -> None:
        self._menu.take_kept(self._name, self._game, kept.result())
        self.app.attempt(self.rebuild)

    def rebuild(self) -> None:
        self._menu.request(self._name, self._game)  # It drops the changes that no longer fit.
        super().rebuild()

    def lasts_anyway(self, name: str) -> bool:
        return name in self._kept_names

    def origin(self, name: str) -> str:
        return "last played" if name in self._menu.last_played(self._name, self._game) else ""

    def _request_with(self, changes: Mapping[str, object]) -> Request:
        return self._menu.with_changes(self._name, self._game, changes)

    def _options(self, request: Request) -> Options:
        try:
            return self._menu.options(request)
        except Exception as error:  # A broken plug-in must not take the menu down.
            raise BadInput(str(error)) from error

    def _values_of(self, request: Request) -> dict[str, Any]:
        options = self._options(request)
        return options.values() | self.arcade.resolver.start_options(request).values()

    def _header(self, request: Request) -> Header:
        return request.header(self._options(request), self.arcade.resolver.start_options(request))

    def in_force(self, changes: Mapping[str, object]) -> dict[str, Any]:
        return self._values_of(self._request_with(changes))

    def defaults(self) -> dict[str, Any]:
        usual = self._menu.usual(self._name, self._game)
        return self._values_of(Request(self._name, self._game, usual))

    def with_change(self, name: str, value: object) -> dict[str, object]:
        return self._game.options.overlay(self.changes, {name: value})

    def reset(self, name: str) -> None:
        declined = self._choices.declined
        self._choices.declined = declined | {name}
        try:
            super().reset(name)
        except BadInput:
            self._choices.declined = declined
            raise

    def can_step(self, option: Option[Any]) -> bool:
        return super().can_step(option) and not self._needs_a_question(option)

    def _needs_a_question(self, option: Option[Any]) -> bool:
        return option.name in self._kept_names and not isinstance(option, Choice | Switch)

    def take_typed(self, option: Option[Any], text: str) -> None:
        if self._needs_a_question(option):
            ask = partial(self._ask_to_replace, option, option.read(text))
            self.jobs.load(self._read_stored, ask)
            return
        super().take_typed(option, text)
        if option.names_a_file:  # The next run may begin in another folder.
            self._choices.files[option.name] = Path(text).expanduser().absolute()

    def _read_stored(self) -> _Stored:
        """Read afresh for each question, since another window may have played meanwhile."""
        unfinished = self.arcade.unfinished(self._name)
        has_open_round = any(entry.counts.kept and not entry.resting for entry in unfinished)
        return _Stored(self.arcade.kept(self._name, self._game), has_open_round)

    def _ask_to_replace(self, option: Option[Any], value: object, stored: _Stored) -> None:
        self._menu.take_kept(self._name, self._game, stored.kept)
        self.rebuild()
        old_value = self.in_force(self.changes)[option.name]
        if value == old_value and not stored.has_open_round:
            return
        request = self._request_with(self.with_change(option.name, value))
        what = caption(option).lower()
        new = option.show(value)
        if not what_counts(self._header(request)).kept:
            question = f"Practise with {new}? Your own {what} stays as it is"
        elif stored.has_open_round:  # The old value is not known until that round is over.
            question = f"Finish your open round, and then replace your {what} with {new}?"
        else:
            question = f"Replace your {what} of {option.show(old_value)} with {new}?"
        self.app.push(Question(self.app, question, partial(play, self.app, self.state, request)))

    def first_items(self) -> list[Item]:
        request = self._request_with(self.changes)
        begin = partial(play, self.app, self.state, request)
        return [Item([("Play", "green bold")], begin, self._what_it_counts_for(request))]

    def _what_it_counts_for(self, request: Request) -> str:
        """Nothing for an ordinary game, and nothing for a lesson, where no record is expected."""
        if self._game.is_lesson(self._options(request)):
            return ""
        header = self._header(request)
        causes = [caption(option) for option in self.options if option.name in header.unranked]
        if causes:
            return f"With {' and '.join(causes)}, this is practice, and sets no record."
        if header.own_level:
            return "A game with changed speeds has records of its own."
        return ""

    def key_page(self) -> Scene:
        return KeyPage(self.app, self._name)

    def store_defaults(self) -> None:
        shown = self._request_with(self.changes)
        values = {
            name: value for name, value in self.changes.items() if name not in self._kept_names
        }
        try:
            self._options(Request(self._name, self._game, values))
        except BadInput as error:
            raise BadInput(f"Not saved. Without the values last played, {error}") from None
        changed = [option for option in self.options if option.name in values]
        replaced_names = {name for option in changed for name in option.replaces}
        replaced = [option for option in self.options if option.name in replaced_names]
        paths = {name: path for name, path in self._choices.files.items() if name in values}
        self.arcade.settings.save(self._name, values | paths, [*changed, *replaced])
        self._menu.note_saved(shown)


class StartForm(GameForm):
    """Asks for a few options. Enter leads through their fields, and then to Play."""

    saves = False
    help = "Type over a value, or press Enter to keep it. The game's Options page has the rest."

    def __init__(self, app: App, state: MenuState, request: Request, names: Sequence[str]) -> None:
        self._asked = names
        super().__init__(app, state, request)
        self.entered()

    def offered(self, options: list[Option[Any]]) -> list[Option[Any]]:
        by_name = {option.name: option for option in options}
        return [by_name[name] for name in self._asked if name in by_name]

    def names_in_view(self, app: App, request: Request) -> Sequence[str]:
        return self._asked

    def lasts_anyway(self, name: str) -> bool:
        return True

    def entered(self) -> None:
        following = self._rows.get(self.selected + 1)
        if following and following.metavar == "WORD":
            self.selected += 1
        else:
            self.selected = 0  # Play
        self.moved_on()

    def moved_on(self) -> None:
        option = self._rows.get(self.selected)
        if option and option.metavar == "WORD":
            self._edit(option)


class ChoiceForm(GameForm):
    """Asks one question. Each answer is a row that starts the game.

    The last row leads to a `StartForm` with the game's other main options.
    """

    saves = False
    legend = (("↑↓", "move"), ("enter", "choose"))
    help = "Choose a row, and the game starts. The game's Options page has the rest."

    def __init__(self, app: App, state: MenuState, request: Request, question: Choice) -> None:
        self._question = question
        self.heading = caption(question)
        super().__init__(app, state, request)
        self.selected = question.choices.index(self.in_force(self.changes)[question.name])

    def offered(self, options: list[Option[Any]]) -> list[Option[Any]]:
        return []

    def lasts_anyway(self, name: str) -> bool:
        return True

    def first_items(self) -> list[Item]:
        items = []
        for answer in self._question.choices:
            text = [(capitalised(self._question.show(answer)), "bold")]
            items.append(Item(text, partial(self._play_with, answer), self._question.help))
        others = [name for name in _main_options(self._game) if name != self._question.name]
        if others:
            options = [self._game.options.declared[name] for name in others]
            ask = partial(self._ask_for, [*others, self._question.name])
            items.append(Item(more_text(options, 0), ask))
        return items

    def _ask_for(self, names: Sequence[str]) -> None:
        self.app.push(StartForm(self.app, self.state, self._request_with(self.changes), names))

    def _play_with(self, answer: str) -> None:
        self.change(self._question, answer)
        play(self.app, self.state, self._request_with(self.changes))


def _main_options(game: Game) -> Sequence[str]:
    first_declared = game.options.settable()[:MAIN_OPTIONS_BY_DEFAULT]
    return game.main_options or [option.name for option in first_declared]


def start(app: App, state: MenuState, request: Request) -> None:
    """Start the game, or first open the page with what it asks."""
    game = request.game
    asked = [game.options.declared.get(name) for name in game.asks]
    if not asked:
        play(app, state, request)
    elif len(asked) == 1 and isinstance(asked[0], Choice):
        app.push(ChoiceForm(app, state, request, asked[0]))
    else:
        app.push(StartForm(app, state, request, game.asks))


def play(app: App, state: MenuState, request: Request) -> None:
    """Start the game. An option that it remembers then no longer counts as unsaved."""
    game = request.game

    def show(session: Session) -> None:
        app.show(app.routes.play(session))
        options = game.options.settable()
        remembered = [caption(option) for option in options if option.name in game.remembers]
        unsaved = state.unsaved.get(game.title, [])
        state.unsaved[game.title] = [label for label in unsaved if label not in remembered]

    app.routes.check_room_for(game)
    app.scene.jobs.load(partial(opening.new, app.arcade, request), show)
