"""Puts a pilot in one seat of a game, with no server."""

from arcade_ecs.engine.events import Action
from arcade_ecs.screens.play.controller import Solo
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.view.controls import NewGame
from arcade_ecs.view.view import WATCHING


class _Seated(Solo):
    def __init__(self, app: App, session: Session, seat: int) -> None:
        super().__init__(app, session)
        self.seat, self.hands_over = seat, False

    def act(self, action: Action, *, by_mouse: bool = False) -> None:
        if self.seat != WATCHING:
            self.session.act(action, self.seat)

    def close(self) -> None:
        if not self.hands_over:
            super().close()

    def new_game(self, wanted: NewGame) -> None:
        request = self.app.arcade.next_request(self.session, wanted.options, once=wanted.once)
        self.app.show(_Sitting(_Seated(self.app, _begin(self.app, request), self.seat or 0)))


class _Sitting(Play):
    def __init__(self, controller: _Seated) -> None:
        super().__init__(controller.app, controller)
        self.seated = controller

    def _opens_paused(self) -> bool:
        """A change of seats does not pause the game."""
        return False


def _begin(app: App, request: Request) -> Session:
    assert request.game.seats
    names = [f"Player {seat + 1}" for seat in range(request.game.seats.count)]
    return opening.new_in_seats(app.arcade.services, request, names)


def take_seat(app: App, seat: int) -> None:
    if not isinstance(scene := app.visible[0], Play):
        raise LookupError("no game is being played")
    session = scene.session
    if not ((seats := session.game.seats) and WATCHING <= seat < seats.count):
        raise LookupError(f"{session.game.title} has no seat {seat}")
    if isinstance(scene, _Sitting):
        scene.seated.hands_over = True
    else:
        session = _begin(app, session.request)
    app.show(_Sitting(_Seated(app, session, seat)))
