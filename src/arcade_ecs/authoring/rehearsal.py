"""Calls what a `Game` declares but a short play would never reach, so that its slips are raised.

The arcade spares a player the errors of a medal, a statistic or next Sunday's daily game. An author
must see them, so `run`, `testing.play` and `testing.check` call these parts themselves.
"""

import calendar
import inspect
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from arcade_ecs.contract.bots import check_seen
from arcade_ecs.contract.game import Game, levels_of_choices
from arcade_ecs.contract.results import Played, Sharing, Statistics
from arcade_ecs.contract.serving import SharedLists
from arcade_ecs.contract.simulation import Tally
from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown
from arcade_ecs.engine.events import Action, Finished, Forfeit, Outcome, Result
from arcade_ecs.engine.world import World
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.session import Session

_WEEKDAYS = range(7)
_ANY_TIME = "2027-01-01T12:00:00Z"
_ANY_SCORE = 1
_ERRORS_OF_AN_ODD_SCORE = (LookupError, ArithmeticError, ValueError)
_MISSPELLING = 0.8
"""How alike two names of details must be. A win may well have details that a loss has not."""


# As a game loads


def rehearse_declarations(game: Game) -> None:
    """Call all that needs no world. Medals and statistics get as far as their first detail."""
    _check_options(game, game.menu_options, "menu_options")
    _check_options(game, game.demo_options, "demo_options")
    _check_options(game, game.simulation.options, "Simulation.options")
    if game.bots:
        _check_options(game, game.bots.options, "Bots.options")
    if seats := game.seats:
        names = [f"Player{number}" for number in range(1, seats.count + 1)]
        _check_options(game, seats.options(names), f"{_place_of(seats.options)}Seats.options")
    if game.sharing:
        _rehearse_the_week(game, game.sharing)
    for action in actions_of_controls(game):
        game.is_move(action)
    if levels := levels_of_choices(game.options):
        _rehearse_made_up_result(game, Outcome.LOST, levels[0])
        _rehearse_made_up_result(game, Outcome.WON, levels[0])


def _rehearse_the_week(game: Game, sharing: Sharing) -> None:
    for weekday in _WEEKDAYS:
        source = f"{_place_of(sharing.daily)}Sharing.daily for {calendar.day_name[weekday]}"
        options = sharing.daily(weekday)
        _check_options(game, options, source)
        try:
            game.options(**options)
        except BadInput as error:
            raise ValueError(f"{source}: {error}") from None
        if options:
            with redirect_stdout(io.StringIO()):  # What `start` prints belongs to real games.
                game.new_world(game.options(**options), seed=weekday).close()
    for weekday in sharing.hard_days:
        if weekday not in _WEEKDAYS:
            raise ValueError(f"hard_days go from 0, Monday, to 6, Sunday, unlike {weekday!r}")


def _check_options(game: Game, options: Mapping[str, object], source: str) -> None:
    """Check each value by itself, since the other options of a real game are not known yet."""
    if not isinstance(options, Mapping):
        raise TypeError(f"{source} must give options by name, as in {{'size': 8}}")
    for name, value in options.items():
        _check_is_declared(game, name, source)
        try:
            game.options.declared[name].parse(value)
        except BadInput as error:
            raise ValueError(f"{source}: {name}: {error}") from None


def _check_is_declared(game: Game, name: str, source: str) -> None:
    if name not in game.options.declared:
        raise ValueError(f"{source}: {unknown('option', name, game.options.declared)}")


def _place_of(function: Callable[..., object]) -> str:
    """Where a function is written. A wrong answer, unlike an error, has no traceback to say so."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{Path(code.co_filename).name}, line {code.co_firstlineno}: " if code else ""


def actions_of_controls(game: Game) -> list[Action]:
    """The actions that the game's keys send."""
    sent = [control.action for control in game.view.controls]
    return [action for action in sent if isinstance(action, Action)]


# Results


class _NeedsARealResult(BaseException):
    """The code asked for a value that a made-up result cannot give. No `except` should take it."""


class _UnknownValues(Mapping[str, Any]):
    """Details or kept values that are made up. Where their names are known, a misspelling shows."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._names = names

    def __getitem__(self, name: str) -> NoReturn:
        meant = nearest(name, self._names, _MISSPELLING)
        if meant and name not in self._names:
            raise NameError(f"the game writes no detail {name!r}; did you mean {meant!r}?")
        raise _NeedsARealResult

    def get(self, name: str, default: object = None) -> NoReturn:
        raise _NeedsARealResult

    def __contains__(self, name: object) -> NoReturn:
        raise _NeedsARealResult

    def __iter__(self) -> NoReturn:
        raise _NeedsARealResult

    def __len__(self) -> NoReturn:
        raise _NeedsARealResult


class _WithUnknownScore(Played):
    @property
    def score(self) -> NoReturn:
        raise _NeedsARealResult


def _rehearse_made_up_result(
    game: Game, outcome: Outcome, level: str, detail_names: Sequence[str] = ()
) -> None:
    details = _UnknownValues(detail_names)
    played = Played(
        outcome, _ANY_SCORE, ranked=True, finished_at=_ANY_TIME, details=details, level=level
    )

    def read_fresh_statistics(played: Played) -> None:
        _read_statistics(game, {}, _UnknownValues(), played)

    for reader in [*_readers_of_results(game), read_fresh_statistics]:
        with suppress(_NeedsARealResult):  # With no score to go by, any error is a slip.
            reader(_WithUnknownScore(*played))
        # A made-up score takes the reader further, but may itself be the cause of an error.
        with suppress(_NeedsARealResult, *_ERRORS_OF_AN_ODD_SCORE):
            reader(played)


def _readers_of_results(game: Game) -> Iterator[Callable[[Played], object]]:
    """Each part of the game that takes one result by itself."""
    for medal in game.medals:
        yield medal.earned
    if sharing := game.sharing:
        yield partial(_ask, sharing.summary, str | None)
        yield partial(_ask_with_score, sharing.score_text)
        if sharing.progress:
            yield partial(_ask, sharing.progress, float | bool)
    if lists := game.shared_lists:
        yield partial(_read_team, lists)
        if total := lists.total:
            yield lambda played: total(played.score or 0, lists.least_rounds)


def _read_team(lists: SharedLists, played: Played) -> None:
    if played.level in lists.room_levels:
        lists.team(played.details)


def _ask_with_score(score_text: Callable[[int], str], played: Played) -> None:
    if played.score is not None:
        _ask(score_text, str, played.score)


def _ask(function: Callable[..., object], wanted: Any, *arguments: object) -> None:
    """Call a function of the author's, and see that its answer is of the wanted type."""
    answer = function(*arguments)
    try:
        msgspec.convert(answer, wanted)
    except msgspec.ValidationError as error:
        raise TypeError(f"{_place_of(function)}this gives {quoted(answer)}. {error}") from None


def _read_statistics(
    game: Game, summary: dict[str, Any], kept: Mapping[str, Any], played: Played
) -> None:
    """Add a result to the summary, and ask for all that the pages of scores would."""
    if not game.statistics:
        return
    statistics = game.statistics(summary)
    numbers_before = _numbers_on(statistics)
    statistics.add(played)
    if _numbers_on(statistics) != numbers_before:
        place = _place_of(statistics.add)
        raise TypeError(f"{place}count in self.summary, since nothing else outlasts a call of add")
    summary.update(_as_stored(statistics.summary, f"{game.statistics.__name__}.summary"))
    statistics = game.statistics(summary)
    statistics.kept = kept
    _ask(statistics.lead, str | None)
    _ask(statistics.figures, dict[Any, Any])
    _ask(statistics.tables, list[list[list[str]]])
    _ask(statistics.columns, dict[Any, Any], played)
    _ask(statistics.standing, str | None, played, 1)
    for value in game.keeps:
        if value.from_summary:
            value.from_summary(summary)


def _numbers_on(statistics: Statistics) -> dict[str, float]:
    attributes = vars(statistics).items()
    return {name: value for name, value in attributes if isinstance(value, int | float)}


def _as_stored(data: Mapping[str, Any], source: str) -> dict[str, Any]:
    """The data as it comes back from the scores, which keep it as JSON."""
    try:
        return msgspec.json.decode(msgspec.json.encode(data), type=dict[str, Any])
    except TypeError as error:
        raise TypeError(f"{source} must be plain data: {error}") from None


# In play


class Rehearsal:
    """Calls the rest of a game's parts with its real world, and with each result as it comes."""

    def __init__(self, arcade: Arcade, session: Session) -> None:
        self._arcade = arcade
        self._session = session
        self._game = session.game
        self._summary: dict[str, Any] = {}
        self._has_reviewed = False

    def start(self) -> None:
        world = self._session.world
        world.listen(Finished, partial(self._rehearse_result, world))
        self._rehearse_world(world)

    def rehearse_endings(self) -> None:
        """Try the endings that random play may never come to: a win, and a daily game given up."""
        if self._game.sharing:
            self._rehearse_forfeit()
        level = self._session.header.level
        _rehearse_made_up_result(self._game, Outcome.WON, level, self._detail_names())

    def _rehearse_forfeit(self) -> None:
        with self._session.world.copy() as world:
            world.listen(Finished, partial(self._rehearse_result, world))
            world.act(Forfeit())

    def _detail_names(self) -> list[str]:
        """The names that a forfeit shows. Some games have details only at an end by their rules."""
        with self._session.world.copy() as world, suppress(Exception):
            world.act(Forfeit())
            return list(self._game.details_of(world))
        return []

    def _rehearse_world(self, world: World) -> None:
        game = self._game
        game.is_lesson(world.options)
        with suppress(BadInput):
            game.server_check(world.options)
        for name, value in self._kept_values(world).items():
            _check_options(game, game.with_kept({name: value}, {}), f"Kept({name!r})")
        if game.sharing:
            self._rehearse_same_game(game.sharing, world)
        if game.seats:
            game.seats.at_one_terminal(world.options)
            for action in actions_of_controls(game):
                game.seats.may_act(world, 0, action)
        self._rehearse_bots(world, world.result)

    def _rehearse_same_game(self, sharing: Sharing, world: World) -> None:
        """Only the names are checked, since the values may not be settled before the end."""
        names: list[str] = []
        with suppress(Exception):
            names = list(sharing.same_game(world))
        for name in names:
            _check_is_declared(self._game, name, f"{_place_of(sharing.same_game)}same_game")

    def _kept_values(self, world: World) -> dict[str, Any]:
        values = {kept.name: kept.value(world) for kept in self._game.stored_keeps}
        return _as_stored(values, "a kept value")

    def _rehearse_bots(self, world: World, result: Result | None) -> None:
        bots = self._game.bots
        if not bots:
            return
        try:
            bots.all_moves(world.options)
        except BadInput:  # No bot can play these options.
            return
        seen = bots.see(world)
        check_seen(seen)
        for move in seen.moves[:1]:
            bots.actions(move, seen)
        if bots.features:
            for feature in bots.features(world.options).values():
                feature.of(seen)
        bots.reward(seen, seen, result)

    def _rehearse_result(self, world: World, finished: Finished) -> None:
        game = self._game
        result = finished.result.of(0)
        played = Played(
            result.outcome,
            result.score,
            ranked=True,
            finished_at=_ANY_TIME,
            details=_as_stored(game.details_of(world), "details"),
            level=self._session.header.level,
        )
        _read_statistics(game, self._summary, self._kept_values(world), played)
        # A forfeit has no score. It earns no medal and fills no bar, whatever these make of None.
        harmless = [TypeError] if world.forfeited else []
        for reader in _readers_of_results(game):
            with suppress(*harmless):
                reader(played)
        tally = Tally()
        tally.add([result])
        game.simulation.report(tally, world.options)
        self._rehearse_bots(world, result)
        self._rehearse_review()

    def _rehearse_review(self) -> None:
        """Judge the game's first move, once."""
        review = self._game.review
        path = self._arcade.library.path_for(self._session.header)
        if not review or self._has_reviewed or not path.exists():
            return
        self._has_reviewed = True
        with closing(self._arcade.playback(path)) as playback:
            if playback.move_count:
                while not playback.approach(playback.before_move(0), 10_000):
                    pass
                work = review(playback.world).judge(playback.next_action, 0)
                work()
