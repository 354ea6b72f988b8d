"""A replay that stands before one move at a time, and shows what the game says of it."""

from dataclasses import replace
from typing import Any

from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import Remark, Review
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.play.controller import go_to_game
from arcade_ecs.screens.replay.judging import Judging
from arcade_ecs.screens.replay.scene import Replay
from arcade_ecs.screens.replay.timeline import draw_timeline
from arcade_ecs.session.playback import Moment, Playback
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.stage import Legend, Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import NewGame

TIMELINE_FROM_LINES = 14


class Reviewing(Replay):
    kind = "Review"
    about = "It shows the moment before each move. Enter plays on from there, unranked."
    more_keys: Legend = (("home/end", "first, last move"),)
    plays_on_at_once = True

    def __init__(self, app: App, playback: Playback, at: Moment) -> None:
        if not (playback.game.review and playback.move_count):
            raise BadInput("This game has no move to review")
        self._review = playback.game.review
        self._games_keys = app.arcade.settings.of(playback.header.game, playback.game).keymap
        self.more_keys = (*self.more_keys, *self._games_keys.legend(self._review.commands))
        super().__init__(app, playback, at)
        self._paused = True
        self._target = playback.before_move(min(self._moves_played, playback.move_count - 1))
        self._judging = Judging(playback, self._review, self.jobs)

    def _game(self) -> Game:
        return replace(self._playback.game, view=self._review)

    def _new_stage(self) -> Stage:
        stage, keymap = super()._new_stage(), self._games_keys
        stage.view.keys = {name: keymap.label(name) for name in keymap.controls}
        return stage

    def close(self) -> None:
        self._judging.close()
        super().close()

    def _command(self, name: str) -> None:
        at, last = self._moves_played, self._playback.move_count - 1
        steps = {"left": at - 1, ",": at - 1, "right": at + 1, ".": at + 1, "home": 0, "end": last}
        if name in steps:
            self._go_to(self._playback.before_move(min(max(steps[name], 0), last)))
        elif name in ("up", "down"):
            direction = 1 if name == "down" else -1
            beyond = [n for n in self._judging.marked[::direction] if (n - at) * direction > 0]
            if not beyond:
                raise BadInput(f"No {'later' if direction > 0 else 'earlier'} move is marked")
            self._go_to(self._playback.before_move(beyond[0]))
        elif name == "v":
            self._hand_over(self._app.routes.replay(self._playback, self._target))
        elif name == "enter":
            super()._command(name)
        elif (control := self._games_keys.name_of(name)) in self._review.commands:
            name_of_game = self._playback.header.game
            for reply in self._view().command(control):
                if isinstance(reply, NewGame):
                    wanted = replace(reply, game=reply.game or name_of_game)
                    go_to_game(self._app, wanted, comes_back=True)

    def _keys(self) -> Legend:
        place = f"{self._moves_played + 1}/{self._playback.move_count}"
        keys = [("←→", "step"), ("↑↓", "marks"), ("enter", "play on"), ("v", "replay")]
        back = (self._keymap.label("menu"), "back")
        return [("move", place), *keys, back, *self._keymap.legend(("help", "quit"))]

    def _view(self) -> Review[Any]:
        """With the move that it stands before."""
        at, remarks = self._moves_played, self._judging.remarks
        ready = at < len(remarks) and self._playback.moment == self._target
        view = self._stage.view
        assert isinstance(view, Review)
        view.remark = remarks[at] if ready else Remark("Thinking...")
        view.move = self._playback.next_action if ready else None
        return view

    def draw(self, canvas: Canvas) -> None:
        at, view = self._moves_played, self._view()
        if canvas.height < TIMELINE_FROM_LINES:
            super().draw(canvas)
            return
        super().draw(canvas.region(0, 0, canvas.width, canvas.height - 1))
        line = canvas.region(0, canvas.height - 1, canvas.width, 1)
        line.fill(view.window_colour)
        draw_timeline(line, self._judging, at)
