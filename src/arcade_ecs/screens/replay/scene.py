"""The scene that plays a recording back."""

from functools import partial

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.world import World
from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Help, Question, leading_back
from arcade_ecs.session import opening, spoilers
from arcade_ecs.session.playback import Disagreement, Moment, Playback
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import clock_text

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
SEEK_MS = 5000
FRAME_S = 0.015
SLICE_STEPS = 2000
"""A long seek does this much at a time, and takes keys in between."""


class Replay(Scene):
    """Wakes only when the recording has something new to show."""

    kind = "Replay"
    about = "Enter starts a new game from the moment that is showing. It is not ranked."
    more_keys: Legend = (("0-9", "jump to a tenth"), ("home/end", "either end"))
    plays_on_at_once = False
    world: World

    def __init__(
        self,
        app: App,
        playback: Playback,
        at: Moment | None = None,
        paused: bool = False,
    ) -> None:
        super().__init__(app)
        self._app, self._playback = app, playback
        self._keymap = app.arcade.settings.keymap
        self._end, self._target = playback.end, at or Moment(0)
        self._speed: float = 1
        self._paused, self._given_away = paused, False
        self._anchor = (0.0, 0.0)
        """A game time in milliseconds, and the scheduler's time at which it showed."""
        self._stage = self._new_stage()

    def _new_stage(self) -> Stage:
        self.world = self._playback.world
        stage = self._app.stage(self.jobs, self._game(), self.world)
        stage.title += f" · {self.kind.lower()}"
        stage.seat = self._playback.header.seat
        return stage

    def _game(self) -> Game:
        return self._playback.game

    def open(self) -> None:
        self._app.arcade.mark_watched(self._playback)
        self._go_to(self._target)

    def close(self) -> None:
        if not self._given_away:
            self._playback.close()

    def pause(self) -> None:
        """This also gives up a seek that is under way."""
        self._paused = True
        self._go_to(self._playback.moment)

    cover = pause

    # Time

    def _seek(self, time_ms: float) -> None:
        self._go_to(Moment(max(int(time_ms), 0)))

    def _go_to(self, target: Moment) -> None:
        self._target = min(target, self._end)
        self._anchor = (self._target.time_ms, self._app.scheduler.time())
        self._work()

    def _work(self) -> None:
        playback = self._playback
        try:
            playback.approach(self._target, SLICE_STEPS)
        except Disagreement as error:
            self._target = self._end = playback.moment
            self._app.tell(f"This recording {error}")
        if playback.world is not self.world:
            self._stage = self._new_stage()
        self.jobs.cancel(self._go_on_seeking, self._tick)
        time_ms = playback.world.now
        if playback.moment < self._target:
            self.jobs.after(0, self._go_on_seeking)
        elif not self._paused and self._target < self._end:
            next_ms = min(playback.next_ms, self._end.time_ms, time_ms // 1000 * 1000 + 1000)
            wait_s = max((next_ms - time_ms) / 1000 / self._speed, FRAME_S)
            self.jobs.after(wait_s, self._tick)
        else:
            self._arrived()

    def _arrived(self) -> None:
        """It has come to rest."""

    @property
    def _moves_played(self) -> int:
        return self._playback.moves_before(self._target)

    def _go_on_seeking(self) -> None:
        self._go_to(self._target)
        self._app.refresh()

    def _tick(self) -> None:
        time_ms, at = self._anchor
        now_ms = round(time_ms + (self._app.scheduler.time() - at) * 1000 * self._speed)
        self._target = min(Moment(now_ms), self._end)
        self._work()
        self._app.refresh()

    def _step(self, direction: int) -> None:
        """Stop just before a move, once the effects of the one before it have ended."""
        playback, wanted = self._playback, max(self._moves_played + direction, 0)
        self._paused = True
        self._go_to(playback.before_move(wanted) if wanted < playback.move_count else self._end)

    def _play_on(self) -> None:
        if self._playback.world.over:
            raise BadInput("The game is over here. Step back with , first")
        app = self._app

        def ask(spoiled: spoilers.Spoiled | None) -> None:
            if spoiled:
                question = spoiled.question("play on from here")
                app.push(Question(app, question, self._fork))
            else:
                self._fork()

        app.routes.check_room_for(self._playback.game)
        self._paused = True
        self.jobs.cancel(self._go_on_seeking, self._tick)
        self.jobs.load(partial(spoilers.by_forking, app.arcade, self._playback.header), ask)

    def _fork(self) -> None:
        app, playback = self._app, self._playback

        def fork() -> Session:
            self._given_away = True
            try:
                return opening.fork(app.arcade, playback)
            except BadInput:
                self._given_away = False
                raise

        self.jobs.load(
            fork, lambda session: app.show(app.routes.play(session, again=self.plays_on_at_once))
        )

    def _hand_over(self, scene: Scene) -> None:
        """To a scene that has taken over the playback."""
        self._given_away = True
        self._app.replace(scene)

    # Input

    def help_page(self) -> Scene:
        return Help(self._app, self.kind, self.about, [*self._keys()[1:], *self.more_keys])

    def key(self, key: Key) -> None:
        name = self._keymap.name_of(key.name) or key.name
        if key.phase == "press" or name not in ("pause", "space", "enter", "v", "g"):
            self._app.attempt(lambda: self._command(name))

    def _command(self, name: str) -> None:
        now_ms = self._target.time_ms
        if name in ("pause", "space"):
            self._paused = not self._paused
            self._go_to(self._playback.moment)
        elif name in ("up", "+", "=", "down", "-"):
            index = SPEEDS.index(self._speed) + (-1 if name in ("down", "-") else 1)
            self._speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]
            self._go_to(self._target)
        elif name in ("left", "right"):
            self._seek(now_ms + (SEEK_MS if name == "right" else -SEEK_MS))
        elif name in (",", "."):
            self._step(1 if name == "." else -1)
        elif name in ("home", "end"):
            self._go_to(Moment(0) if name == "home" else self._end)
        elif name in tuple("0123456789"):
            self._seek(self._end.time_ms * int(name) / 10)
        elif name == "enter" and self._playback.moment >= self._target:
            self._play_on()
        elif name == "v" and self._playback.game.review:
            self._hand_over(self._app.routes.review(self._playback, self._target))
        elif name == "g" and self._app.routes.can_clip:
            self._app.push(self._app.routes.clip(self._playback.recording.path, now_ms))

    def _keys(self) -> Legend:
        position = f"{clock_text(self._playback.world.now)}/{clock_text(self._end.time_ms)}"
        state = "PAUSED" if self._paused else f"×{self._speed:g}"
        if self._playback.moment < self._target:
            state = "seeking"
        review = [("v", "review")] if self._playback.game.review else []
        keys = [*review, ("←→", "seek"), (",.", "step"), ("enter", "play on"), ("↑↓", "speed")]
        if self._app.routes.can_clip:  # In a pause it has a better claim on the room than speed.
            keys.insert(len(keys) - self._paused, ("g", "clip"))
        common = self._keymap.legend(("pause", "help", "menu", "quit"))
        leads_back = self._app.stack[0] is not self
        return [(state, position), *keys, *(leading_back(common) if leads_back else common)]

    def draw(self, canvas: Canvas) -> None:
        self._stage.draw(canvas, self._keys(), self._app.notice, self._paused)
        if self._stage.needed:
            self.pause()
            panels.draw_too_small(canvas, self._stage.needed, paused=True)


class TakingBack(Replay):
    """Plays on from before the last move. It shows only while a long game is played through."""

    plays_on_at_once = True
    _has_arrived = False

    def _arrived(self) -> None:
        if not self._has_arrived and self._playback.moment == self._playback.before_move(-1):
            self._has_arrived = True  # A question over it pauses it, and so it arrives again.
            self._play_on()
