"""Watches a game's file. After each save, a new world is played up to where the old one stood."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.authoring.watch.bench import Bench
from arcade_ecs.authoring.watch.inspector import Inspector
from arcade_ecs.authoring.watch.moves import Moves
from arcade_ecs.authoring.watch.trouble import Trouble
from arcade_ecs.contract.catalogue import FILE_SUFFIX, Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine import watchdog
from arcade_ecs.screens.routes import CoreRoutes
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.printed import PRINTED
from arcade_ecs.terminal.scene import Scene

POLL_S = 0.1


class _Latest(Catalogue):
    """The file's game, as it was last loaded."""

    game: Game

    def load(self, name: str) -> Game:
        return self.game if name.endswith(FILE_SUFFIX) else super().load(name)


class ScratchArcade(Arcade):
    """For a folder that is thrown away. No game in it depends on the one before."""

    def kept(self, name: str, game: Game) -> dict[str, object]:
        return {}


class _Return(Scene):
    """Stands in for the menu, to which a review goes back."""

    def __init__(self, app: App, go_back: Callable[[], None]) -> None:
        super().__init__(app)
        self._go_back = go_back

    def open(self) -> None:
        self._go_back()


class Workshop(CoreRoutes):
    """`ask` makes the request for a game, from the flags. They may change with the file."""

    def __init__(self, app: App, file: GameFile, ask: Callable[[Game], Request]) -> None:
        super().__init__(app)
        self._file, self._ask, self._latest = file, ask, _Latest()
        app.routes, app.rescue, app.arcade.catalogue = self, self._rescue, self._latest
        self._request: Request | None = None
        self._session: Session | None = None
        self.moves, self.inspector = Moves(), Inspector(app, self)
        self._chosen: dict[str, object] = {}
        """The seed of the game in play, and what its `NewGame` has changed."""
        self._record: Path | None = None
        """With `--record`, each new game has a file of its own."""
        self._until_ms = self._reached_ms = 0
        """Where to come back to, and how far the world came when it last did."""
        self._last_step_ms = 0
        self._is_failing = self._was_inspecting = False
        self._loaded = self._seen = file.stamp()

    def open(self, game: Game | None = None) -> None:
        """With the game, if it has been loaded already."""
        self.app.scheduler.call_later(POLL_S, self._poll)
        self.app.scheduler.guard(self._load, game)

    def _poll(self) -> None:
        """A save is taken up once it has stood for one round, so that it is whole."""
        self.app.scheduler.call_later(POLL_S, self._poll)
        seen, self._seen = self._seen, self._file.stamp()
        self._loaded = self._seen | self._loaded  # An import that is new is no change.
        if seen == self._seen != self._loaded and not (self.app.stopping or self.app.loading):
            self._load()
            self.app.refresh()

    def _load(self, game: Game | None = None) -> None:
        self._loaded, is_first, self._request = self._file.stamp(), not self._chosen, None
        if not game:
            PRINTED.clear()
        try:
            self._request = self._ask(game or self._file.load())
        finally:
            self._loaded = self._file.stamp() | self._loaded
        self._latest.game = self._request.game
        self._go_back_in()
        if not is_first:
            played, misfits = len(self.moves.played), self.moves.misfits
            words = f"Reloaded, with {played - misfits} move{'s' * (played - misfits != 1)}"
            words += f"; {misfits} no longer fit" * bool(misfits)
            is_paused = isinstance(bench := self.app.scene, Bench) and not bench.is_running
            self.app.tell(words + ". PAUSED" * is_paused)

    # Sessions

    @property
    def session(self) -> Session:
        assert self._session
        return self._session

    def _leave(self) -> None:
        """Note how far play has come. A world that has only been played again adds nothing."""
        if session := self._session:
            if session.world.now > self._reached_ms:
                self._until_ms = session.world.now
                self.moves.drop_the_rest()
            self._session, self._reached_ms = None, session.world.now
            # It may fail again as it did.
            with suppress(Exception, SystemExit), watchdog.Watch():
                self.moves.leave()
                session.close(abandoned=True)

    def _go_back_in(self, until_ms: int | None = None) -> None:
        app, request = self.app, self._request
        bench = app.stack[0] if app.stack else None
        assert request
        was_running = isinstance(bench, Bench) and bench.is_running
        inspecting = self._was_inspecting or self.inspector in app.stack
        self._was_inspecting = inspecting
        self._leave()
        self._until_ms = self._until_ms if until_ms is None else until_ms
        for entry in list(app.arcade.library.entries()):
            app.arcade.library.delete(entry)
        own = {"seed", *request.game.options.declared}
        chosen = {name: value for name, value in self._chosen.items() if name in own}
        request = replace(
            request, chosen={**request.chosen, **chosen}, record=self._record or request.record
        )
        self._follow(session := opening.new(app.arcade, request, afresh=True))
        self._play_to(self._until_ms)
        app.show(Bench(app, session, self._inspect, was_running))
        self._was_inspecting = False
        if inspecting:
            self._inspect()

    def _rewind(self, until_ms: int | None = None) -> None:
        """The new world prints all its lines again."""
        PRINTED.clear()
        self._go_back_in(until_ms)

    def _follow(self, session: Session) -> None:
        session.mark("watch")
        self._session, self._last_step_ms = session, 0
        self._chosen["seed"], self._record = session.world.seed, session.request.record
        self.moves.follow(session.world, session.game, by_a_bot=session.header.autopilot)

    def _play_to(self, until_ms: int) -> None:
        def on_step(time_ms: int) -> None:
            self._last_step_ms = time_ms
            watchdog.feed()

        self._until_ms = self._reached_ms = until_ms
        self.moves.play(until_ms, on_step)
        self._reached_ms = self.session.world.now
        self.session.catch_up()

    def play(self, session: Session, *, again: bool = False) -> Scene:
        """A new game, or one that goes on from before its last move."""
        assert self._request
        self._leave()
        if "fork" not in session.header.unranked:
            flags, chosen = self._request.chosen, session.request.chosen
            self.moves = Moves()
            self._chosen = {name: v for name, v in chosen.items() if flags.get(name) != v}
        self._follow(session)
        self.moves.drop_the_rest()
        self._until_ms = self._reached_ms = session.world.now
        return Bench(self.app, session, self._inspect, True)

    def home(self) -> Scene:
        return _Return(self.app, self._rewind)

    def start_afresh(self) -> None:
        self._leave()
        self.moves, self._chosen, self._until_ms = Moves(), {}, 0
        self._load()

    # The inspector

    def _inspect(self) -> None:
        self.app.push(self.inspector)

    def step(self, time_ms: int | None = None) -> None:
        """Forward by that much, or to the next step or move."""
        until_ms = self.moves.next_ms if time_ms is None else self.session.world.now + time_ms
        if until_ms is not None and not self.session.world.over:
            self._play_to(until_ms)

    def step_back(self, time_ms: int | None = None) -> None:
        """By that much, or to the step or move before. Each is a new world, played from 0."""
        now = self.session.world.now
        self._rewind(max(now - (time_ms or 1), 0))
        if time_ms is None:
            self._rewind(self._last_step_ms)

    # Errors

    def _rescue(self, error: Exception) -> None:
        """It may come in the middle of a frame or a step, so the scene changes after that."""
        if not self._is_failing:
            self._is_failing = True
            self.app.scheduler.call_later(0, self._show_trouble, error)

    def _show_trouble(self, error: Exception) -> None:
        app = self.app
        self._was_inspecting |= self.inspector in app.stack
        self._leave()
        while app.stack:
            # A view may be asked to let go of a button.
            with suppress(Exception, SystemExit), watchdog.Watch():
                app.close_top()
        app.show(Trouble(app, self._file, error, self.start_afresh))
        app.repaint()
        self._is_failing = False
