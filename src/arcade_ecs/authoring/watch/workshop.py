"""Watches a game's file. After each save, a new world is played up to where the old one stood."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.authoring.rehearsal import Rehearsal
from arcade_ecs.authoring.watch.bench import Bench
from arcade_ecs.authoring.watch.inspector import Inspector
from arcade_ecs.authoring.watch.moves import Moves
from arcade_ecs.authoring.watch.trouble import Trouble
from arcade_ecs.contract.catalogue import FILE_SUFFIX, Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine import watchdog
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.guard import Guard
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
    """An arcade in a folder that is thrown away. No game in it depends on the one before."""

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
    """The routes of `run --watch`, which also reload the file and take the game's errors.

    `ask` makes the request for a game from the flags, which may change with the file.
    """

    def __init__(self, app: App, file: GameFile, ask: Callable[[Game], Request]) -> None:
        super().__init__(app)
        self.features = app.routes.features
        self._whole_arcade = app.routes
        self._file = file
        self._ask = ask
        self._latest = _Latest()
        app.routes = self
        app.rescue = self._rescue
        app.arcade.catalogue = self._latest
        self._request: Request | None = None
        self._session: Session | None = None
        self.moves = Moves()
        self.inspector = Inspector(app, self)
        self._chosen: dict[str, object] = {}
        """The seed of the game in play, and what its `NewGame` has changed."""
        self._record: Path | None = None
        """With `--record`, each new game has a file of its own."""
        self._until_ms = 0
        """The game time to come back to after a reload."""
        self._reached_ms = 0
        """How far the world came when it was last played up to that time."""
        self._last_step_ms = 0
        self._is_failing = False
        self._was_inspecting = False
        self._loaded = file.stamp()
        """The stamps of the files as they were last loaded."""
        self._seen = self._loaded
        """Their stamps at the last poll."""

    def open(self, game: Game | None = None) -> None:
        """Begin to watch. `game` is the file's, if that has been loaded already."""
        self.app.scheduler.call_later(POLL_S, self._poll)
        self.app.scheduler.guard(self._load, game)

    def _poll(self) -> None:
        """A save is taken up once it has stood for one round, so that it is whole."""
        self.app.scheduler.call_later(POLL_S, self._poll)
        seen_before = self._seen
        self._seen = self._file.stamp()
        self._loaded = self._seen | self._loaded  # An import that is new is no change.
        has_new_save = self._seen == seen_before and self._seen != self._loaded
        if has_new_save and not (self.app.stopping or self.app.loading):
            self._load()
            self.app.refresh()

    def _load(self, game: Game | None = None) -> None:
        is_first = not self._chosen
        self._loaded = self._file.stamp()
        self._request = None
        if not game:
            PRINTED.clear()
        try:
            self._request = self._ask(game or self._file.load())
        finally:
            self._loaded = self._file.stamp() | self._loaded
        self._latest.game = self._request.game
        self._go_back_in()
        if not is_first:
            self.app.tell(self._reload_notice())

    def _reload_notice(self) -> str:
        misfits = self.moves.misfits
        fitting = len(self.moves.played) - misfits
        words = "Reloaded, with 1 move" if fitting == 1 else f"Reloaded, with {fitting} moves"
        if misfits:
            words += f"; {misfits} no longer fit"
        scene = self.app.visible[0]
        if isinstance(scene, Bench) and not scene.is_running:
            words += ". PAUSED"
        return words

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
            self._session = None
            self._reached_ms = session.world.now
            with suppress(Exception), Guard():  # The game may fail again as it did.
                self.moves.leave()
                session.close(abandoned=True)

    def _go_back_in(self, until_ms: int | None = None) -> None:
        """Begin a new world, and play the moves so far in it, up to that time or the last."""
        app = self.app
        request = self._request
        bench = app.stack[0] if app.stack else None
        assert request
        was_running = isinstance(bench, Bench) and bench.is_running
        inspecting = self._was_inspecting or self.inspector in app.stack
        self._was_inspecting = inspecting
        self._leave()
        if until_ms is not None:
            self._until_ms = until_ms
        for entry in list(app.arcade.library.entries()):
            with suppress(OSError):
                app.arcade.library.delete(entry)
        own = {"seed", *request.game.options.declared}
        chosen = {name: value for name, value in self._chosen.items() if name in own}
        request = structs.replace(
            request, chosen={**request.chosen, **chosen}, record=self._record or request.record
        )
        session = opening.new(app.arcade, request, afresh=True)
        self._follow(session)
        self._play_to(self._until_ms)
        app.show(Bench(app, session, self._inspect, is_running=was_running))
        self._was_inspecting = False
        if inspecting:
            self._inspect()

    def _rewind(self, until_ms: int | None = None) -> None:
        """Go back in with no printed lines, since the new world prints them all again."""
        PRINTED.clear()
        self._go_back_in(until_ms)

    def _follow(self, session: Session) -> None:
        session.mark("watch")
        self._session = session
        self._last_step_ms = 0
        self._chosen["seed"] = session.world.seed
        self._record = session.request.record
        self.moves.follow(session.world, session.game, by_a_bot=session.header.autopilot)
        Rehearsal(self.app.arcade, session).start()
        if not session.header.autopilot:  # Moves that are played again may leave a key down.
            world = session.world
            world.listen(Action, lambda action: session.pending_releases.follow(action, world.seat))

    def _play_to(self, until_ms: int) -> None:
        def on_step(time_ms: int) -> None:
            self._last_step_ms = time_ms
            watchdog.feed()

        self._until_ms = until_ms
        self._reached_ms = until_ms  # This stands if the game fails on the way.
        self.moves.play(until_ms, on_step)
        self._reached_ms = self.session.world.now
        self.session.catch_up()

    def play(self, session: Session, *, is_retake: bool = False) -> Scene:
        """The scene for a new game, or for one that goes on from before its last move."""
        assert self._request
        self._leave()
        if "fork" not in session.header.unranked:
            flags = self._request.chosen
            chosen = session.request.chosen
            self.moves = Moves()
            self._chosen = {
                name: value for name, value in chosen.items() if flags.get(name) != value
            }
        self._follow(session)
        self.moves.drop_the_rest()
        self._until_ms = session.world.now
        self._reached_ms = session.world.now
        return Bench(self.app, session, self._inspect, is_running=True)

    def home(self) -> Scene:
        return _Return(self.app, self._rewind)

    def close(self) -> None:
        self._whole_arcade.close()

    def start_afresh(self) -> None:
        self._leave()
        self.moves = Moves()
        self._chosen = {}
        self._until_ms = 0
        self._load()

    # The inspector

    def _inspect(self) -> None:
        self.app.push(self.inspector)

    def step(self, time_ms: int | None = None) -> None:
        """Go forward by that much, or to the next step or move."""
        until_ms = self.moves.next_ms if time_ms is None else self.session.world.now + time_ms
        if until_ms is not None and not self.session.world.over:
            self._play_to(until_ms)

    def step_back(self, time_ms: int | None = None) -> None:
        """Go back by that much, or to the step or move before, by playing a new world from 0."""
        now = self.session.world.now
        self._rewind(max(now - (time_ms or 1), 0))
        if time_ms is None:
            self._rewind(self._last_step_ms)

    # Errors

    def _rescue(self, error: Exception) -> None:
        """Take an error. It may come amid a frame or a step, so the scene changes after that."""
        if not self._is_failing:
            self._is_failing = True
            self.app.scheduler.call_later(0, self._show_trouble, error)

    def _show_trouble(self, error: Exception) -> None:
        app = self.app
        self._was_inspecting |= self.inspector in app.stack
        keymap = app.arcade.settings.keymap
        for scene in app.stack:
            if scene.keymap and scene.keymap.is_for_typing:  # The rest of a word must not quit.
                keymap = scene.keymap
        self._leave()
        while app.stack:
            # A view may be asked to let go of a button.
            with suppress(Exception), Guard():
                app.close_top()
        app.show(Trouble(app, self._file, error, self.start_afresh, keymap))
        app.repaint()
        self._is_failing = False
