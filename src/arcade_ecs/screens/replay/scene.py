"""The scene that plays a recording back."""

from functools import partial

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.world import World
from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Help, Question, leading_back
from arcade_ecs.session import opening, spoilers
from arcade_ecs.session.playback import Disagreement, Moment, Playback
from arcade_ecs.session.policy import Spoiled
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import clock_text

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
SEEK_MS = 5000
SHORTEST_FRAME_S = 0.015
SLICE_STEPS = 2000
"""A long seek does this much at a time, and takes keys in between."""
_DIGITS = frozenset("0123456789")


class Replay(Scene):
    """Wakes only when the recording has something new to show."""

    title = "Replay"
    own_symbols = ("+", "=", "-", ".", ",")
    about = "Enter starts a new game from the moment that is showing. It is not ranked."
    more_keys: Legend = (("0-9", "jump to a tenth"), ("home/end", "either end"))
    """The keys that only the help names."""
    plays_on_at_once = False
    """Whether a game that goes on from here starts without a pause."""
    world: World

    def __init__(
        self, app: App, playback: Playback, at: Moment | None = None, *, paused: bool = False
    ) -> None:
        super().__init__(app)
        self._app = app
        self._playback = playback
        self._keymap = app.arcade.settings.keymap
        self._end = playback.end
        self._target = at or Moment(0)
        """The moment to show. A long seek takes a while to bring the playback there."""
        self._speed: float = 1
        self._paused = paused
        self._owns_playback = True
        self._anchor = (0.0, 0.0)
        """A game time in milliseconds, and the scheduler's time at which it showed."""
        extras = app.routes.features.replay_keys(playback.recording.path, self._position_ms)
        self._extra_keys = {extra.keys.split()[0]: extra for extra in extras}
        self._set_stage()

    def _set_stage(self) -> None:
        """Seeking back gives a new world, which needs a new view."""
        self.world = self._playback.world
        self._stage = self._new_stage()
        self._stage.title += f" · {self.title.lower()}"
        self._stage.seat = self._playback.header.seat

    def _new_stage(self) -> Stage:
        return self._app.stage(self.jobs, self._playback.game, self.world)

    def open(self) -> None:
        self._app.arcade.mark_watched(self._playback)
        self._go_to(self._target)

    def close(self) -> None:
        if self._owns_playback:
            self._playback.close()

    def pause(self) -> None:
        """A pause also gives up a seek that is under way."""
        self._paused = True
        self._go_to(self._playback.moment)

    def cover(self) -> None:
        self.pause()

    def resized(self) -> None:
        if not self._paused and self._is_too_small():
            self.pause()

    def _is_too_small(self) -> bool:
        self._stage.measure(*self._app.size)
        return self._stage.size_to_ask_for is not None

    # Time

    def _position_ms(self) -> int:
        return self._target.time_ms

    @property
    def _moves_played(self) -> int:
        return self._playback.moves_before(self._target)

    @property
    def _is_seeking(self) -> bool:
        return self._playback.moment < self._target

    def _seek(self, time_ms: float) -> None:
        self._go_to(Moment(max(int(time_ms), 0)))

    def _go_to(self, target: Moment) -> None:
        self._target = min(target, self._end)
        self._anchor = (self._target.time_ms, self._app.scheduler.time())
        self._approach_target()

    def _approach_target(self) -> None:
        """Play a slice of the way, and set the timer for what comes next."""
        playback = self._playback
        try:
            playback.approach(self._target, SLICE_STEPS)
        except Disagreement as error:
            self._end = playback.moment
            self._target = self._end
            self._app.tell(f"This recording {error}")
        if playback.world is not self.world:
            self._set_stage()
        if not self._paused and self._is_too_small():
            self._paused = True
        self._stop_timers()
        if self._is_seeking:
            self.jobs.after(0, self._go_on_seeking)
        elif not self._paused and self._target < self._end:
            self.jobs.after(self._seconds_to_next_change(), self._tick)
        else:
            self._arrived()

    def _stop_timers(self) -> None:
        self.jobs.cancel(self._go_on_seeking, self._tick)

    def _seconds_to_next_change(self) -> float:
        """The clock in the line of keys changes each second, even if the world does not."""
        now_ms = self.world.now
        next_second_ms = now_ms // 1000 * 1000 + 1000
        next_ms = min(self._playback.next_ms, self._end.time_ms, next_second_ms)
        return max((next_ms - now_ms) / 1000 / self._speed, SHORTEST_FRAME_S)

    def _arrived(self) -> None:
        """The replay has come to rest."""

    def _go_on_seeking(self) -> None:
        self._go_to(self._target)
        self._app.refresh()

    def _tick(self) -> None:
        anchor_ms, anchored_at_s = self._anchor
        passed_s = self._app.scheduler.time() - anchored_at_s
        now_ms = round(anchor_ms + passed_s * 1000 * self._speed)
        self._target = min(Moment(now_ms), self._end)
        self._approach_target()
        self._app.refresh()

    def _step(self, direction: int) -> None:
        """Stop just before a move, once the effects of the one before it have ended."""
        move = max(self._moves_played + direction, 0)
        self._paused = True
        if move < self._playback.move_count:
            self._go_to(self._playback.before_move(move))
        else:
            self._go_to(self._end)

    def _change_speed(self, direction: int) -> None:
        index = SPEEDS.index(self._speed) + direction
        if 0 <= index < len(SPEEDS):
            self._speed = SPEEDS[index]
        self._go_to(self._target)

    # Leaving for another scene

    def _play_on(self) -> None:
        if self._playback.world.over:
            raise BadInput("The game is over here. Step back with , first")
        app = self._app

        def fork_or_ask(spoiled: Spoiled | None) -> None:
            if spoiled:
                question = spoiled.question("play on from here")
                app.push(Question(app, question, self._fork))
            else:
                self._fork()

        app.routes.check_room_for(self._playback.game)
        self._paused = True
        self._stop_timers()
        self.jobs.load(partial(spoilers.by_forking, app.arcade, self._playback.header), fork_or_ask)

    def _fork(self) -> None:
        app = self._app

        def fork() -> Session:
            self._owns_playback = False
            try:
                return opening.fork(app.arcade, self._playback)
            except BadInput:
                self._owns_playback = True
                raise

        def show(session: Session) -> None:
            app.show(app.routes.play(session, is_retake=self.plays_on_at_once))

        self.jobs.load(fork, show)

    def _hand_over(self, scene: Scene) -> None:
        """Give way to a scene that has taken over the playback."""
        self._owns_playback = False
        self._app.replace(scene)

    # Input

    def help_page(self) -> Scene:
        _position, *keys = self.hints()
        return Help(self._app, self.title, self.about, [*keys, *self.more_keys])

    def key(self, key: Key) -> None:
        name = self._keymap.name_of(key.name) or key.name
        acts_once = name in ("pause", "space", "enter", "v") or name in self._extra_keys
        if key.phase == "press" or not acts_once:
            self._app.attempt(partial(self._command, name))

    def _command(self, name: str) -> None:
        """`name` is that of one of the arcade's controls, or else of the key."""
        match name:
            case "pause" | "space":
                self._paused = not self._paused
                self._go_to(self._playback.moment)
            case "up" | "+" | "=":
                self._change_speed(1)
            case "down" | "-":
                self._change_speed(-1)
            case "right":
                self._seek(self._position_ms() + SEEK_MS)
            case "left":
                self._seek(self._position_ms() - SEEK_MS)
            case ".":
                self._step(1)
            case ",":
                self._step(-1)
            case "home":
                self._go_to(Moment(0))
            case "end":
                self._go_to(self._end)
            case "enter" if not self._is_seeking:
                self._play_on()
            case "v" if self._playback.game.review:
                self._hand_over(self._app.routes.review(self._playback, self._target))
            case _ if name in _DIGITS:
                self._seek(self._end.time_ms * int(name) / 10)
            case _ if name in self._extra_keys:
                self._extra_keys[name].press()

    # Drawing

    def hints(self) -> Legend:
        """The first entry is no key, and says where the replay stands."""
        position = f"{clock_text(self.world.now)}/{clock_text(self._end.time_ms)}"
        keys = [(self._state(), position)]
        if self._playback.game.review:
            keys.append(("v", "review"))
        keys += [("←→", "seek"), (",.", "step"), ("enter", "play on")]
        speed = ("↑↓", "speed")
        extras = [(key, extra.caption) for key, extra in self._extra_keys.items()]
        if self._paused:  # The speed has the weaker claim on the room then.
            keys += [*extras, speed]
        else:
            keys += [speed, *extras]
        common = self._keymap.legend(("pause", "help", "menu", "quit"))
        if self._app.stack[0] is not self:
            common = leading_back(common)
        return [*keys, *common]

    def least_size(self) -> tuple[int, int]:
        return self._stage.least_size()

    def _state(self) -> str:
        if self._is_seeking:
            return "seeking"
        return "PAUSED" if self._paused else f"×{self._speed:g}"

    def draw(self, canvas: Canvas) -> None:
        self._stage.draw(canvas, self.hints(), self._app.notice, paused=self._paused)
        if self._stage.size_to_ask_for:
            panels.draw_too_small(canvas, self._stage.size_to_ask_for, paused=True)


class TakingBack(Replay):
    """Plays on from before the last move. This shows only while a long game is played through."""

    plays_on_at_once = True
    _has_arrived = False

    def _arrived(self) -> None:
        """A question over this scene pauses it, and so it may arrive a second time."""
        is_there = self._playback.moment == self._playback.before_move(-1)
        if is_there and not self._has_arrived:
            self._has_arrived = True
            self._play_on()
