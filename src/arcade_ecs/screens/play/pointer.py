"""The mouse in a game: it gives the view's actions, and shares the aim with the arrow keys."""

from functools import partial
from typing import Literal

from arcade_ecs.screens.play.commands import Commands
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.terminal.input.keys import MouseUp
from arcade_ecs.view.controls import Mouse

_FAR_AWAY = -10_000
_STEERING_KEYS = ("left", "right", "up", "down", "shift-")


class Pointer:
    def __init__(self, context: PlayContext, commands: Commands) -> None:
        self._context = context
        self._commands = commands
        self.has_the_aim = True
        """False from a steering key until the next click, so that a nudged mouse spoils no shot."""
        self.controls_that_take_the_aim = {
            control.name
            for control in context.keymap.controls.values()
            if context.session.game.is_action and control.keys.startswith(_STEERING_KEYS)
        }
        """By name. After a press of one, the mouse's moves are ignored until the next click."""
        self.pressed_buttons: list[Literal["left", "middle", "right"]] = []
        """The buttons whose release the view is owed."""

    def note_press(self, mouse: Mouse, *, reaches_the_game: bool) -> None:
        button = mouse.button
        if button not in ("left", "middle", "right"):
            return
        if button == "left":
            self.has_the_aim = True
        if reaches_the_game and button not in self.pressed_buttons:
            self.pressed_buttons.append(button)

    def act(self, mouse: Mouse) -> None:
        """Apply the actions that the view gives for a click or a move."""
        context = self._context
        if mouse.button == "move" and not (self.has_the_aim or self._is_second_players()):
            return
        if mouse.button == "left":
            context.note_shot_or_result()
        for action in context.view.mouse(context.stage.locate(mouse)) or ():
            context.controller.act(action, by_mouse=True)

    def _is_second_players(self) -> bool:
        """Whether two share this terminal, so that the keys and the mouse each have an aim."""
        session = self._context.session
        seats = session.game.seats
        is_for_two = bool(seats and seats.at_one_terminal(session.world.options))
        return is_for_two and self._context.controller.seat is None

    def release(self, mouse: MouseUp) -> None:
        """Some terminals do not say which button came up. Then all have."""
        context = self._context
        for button in list(self.pressed_buttons):
            is_released = mouse.button in ("", button)
            if is_released and button in self.pressed_buttons and context.session.is_open:
                self.pressed_buttons.remove(button)
                place = context.stage.locate(Mouse(mouse.x, mouse.y, button))
                replies = context.view.mouse_up(place) or ()
                context.app.attempt(partial(self._commands.obey, replies))

    def release_all(self) -> None:
        """Cut every press short. The view sees it end far away, where it chooses nothing."""
        while self.pressed_buttons:
            self._context.view.mouse_up(Mouse(_FAR_AWAY, _FAR_AWAY, self.pressed_buttons.pop()))
