"""A replay that stands before one move at a time, and shows what the game says of it."""

from dataclasses import replace
from typing import Any

from arcade_ecs.contract.results import Remark, Review
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.opening import go_to_game
from arcade_ecs.screens.replay.judging import Judging
from arcade_ecs.screens.replay.scene import Replay
from arcade_ecs.screens.replay.timeline import draw_timeline
from arcade_ecs.session.playback import Moment, Playback
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.stage import Legend, Stage, key_labels
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import NewGame
from arcade_ecs.view.view import ViewContext

TIMELINE_FROM_LINES = 14


class Reviewing(Replay):
    """The game's review is the view here. The moves are judged in the background."""

    title = "Review"
    about = "It shows the moment before each move. Enter plays on from there, unranked."
    plays_on_at_once = True

    def __init__(self, app: App, playback: Playback, at: Moment) -> None:
        if not (playback.game.review and playback.move_count):
            raise BadInput("This game has no move to review")
        self._review = playback.game.review
        self._game_keymap = app.arcade.settings.of(playback.header.game, playback.game).keymap
        commands = self._game_keymap.legend(self._review.commands)
        self.more_keys = (("home/end", "first, last move"), *commands)
        super().__init__(app, playback, at, paused=True)
        self._last_move = playback.move_count - 1
        self._target = playback.before_move(min(self._moves_played, self._last_move))
        self._judging = Judging(playback, self._review, self.jobs)

    def _new_stage(self) -> Stage:
        game = replace(self._playback.game, view=self._review)
        context = ViewContext(keys=key_labels(self._game_keymap), bot_plays=True)
        return self._app.stage(self.jobs, game, self.world, context)

    def close(self) -> None:
        self._judging.close()
        super().close()

    def _command(self, name: str) -> None:
        match name:
            case "left" | ",":
                self._go_to_move(self._moves_played - 1)
            case "right" | ".":
                self._go_to_move(self._moves_played + 1)
            case "home":
                self._go_to_move(0)
            case "end":
                self._go_to_move(self._last_move)
            case "up":
                self._go_to_earlier_mark()
            case "down":
                self._go_to_later_mark()
            case "v":
                self._hand_over(self._app.routes.replay(self._playback, self._target))
            case "enter":
                super()._command(name)
            case _:
                self._give_to_review(self._game_keymap.name_of(name))

    def _go_to_move(self, number: int) -> None:
        self._go_to(self._playback.before_move(min(max(number, 0), self._last_move)))

    def _go_to_earlier_mark(self) -> None:
        here = self._moves_played
        earlier = [number for number in self._judging.marked if number < here]
        if not earlier:
            raise BadInput("No earlier move is marked")
        self._go_to_move(earlier[-1])

    def _go_to_later_mark(self) -> None:
        here = self._moves_played
        later = [number for number in self._judging.marked if number > here]
        if not later:
            raise BadInput("No later move is marked")
        self._go_to_move(later[0])

    def _give_to_review(self, control: str) -> None:
        if control not in self._review.commands:
            return
        for reply in self._view().command(control):
            if isinstance(reply, NewGame):
                wanted = replace(reply, game=reply.game or self._playback.header.game)
                go_to_game(self._app, wanted, comes_back=True)

    def hints(self) -> Legend:
        place = f"{self._moves_played + 1}/{self._playback.move_count}"
        keys = [("←→", "step"), ("↑↓", "marks"), ("enter", "play on"), ("v", "replay")]
        back = (self._keymap.label("menu"), "back")
        return [("move", place), *keys, back, *self._keymap.legend(("help", "quit"))]

    def _view(self) -> Review[Any]:
        """The view, once it has been told of the move that it stands before."""
        view = self._stage.view
        assert isinstance(view, Review)
        number = self._moves_played
        remarks = self._judging.remarks
        if number < len(remarks) and self._playback.moment == self._target:
            view.remark = remarks[number]
            view.move = self._playback.next_action
        else:
            view.remark = Remark("Thinking...")
            view.move = None
        return view

    def draw(self, canvas: Canvas) -> None:
        view = self._view()
        if canvas.height < TIMELINE_FROM_LINES:
            super().draw(canvas)
            return
        super().draw(canvas.region(0, 0, canvas.width, canvas.height - 1))
        last_line = canvas.region(0, canvas.height - 1, canvas.width, 1)
        last_line.fill(view.window_colour)
        draw_timeline(last_line, self._judging, self._moves_played)
