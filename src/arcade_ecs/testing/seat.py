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
    """Acts for one seat of a session."""

    def __init__(self, app: App, session: Session, seat: int) -> None:
        super().__init__(app, session)
        self.seat = seat
        self.hands_over = False
        """Whether another seat takes the session on, so that closing must leave it open."""

    def act(self, action: Action, *, by_mouse: bool = False) -> None:
        if self.seat != WATCHING:
            self.session.act(action, self.seat)

    def close(self) -> None:
        if not self.hands_over:
            super().close()

    def new_game(self, wanted: NewGame) -> None:
        request = self.app.arcade.next_request(self.session, wanted.options, once=wanted.once)
        session = _begin(self.app, request)
        self.app.show(_Sitting(_Seated(self.app, session, self.seat or 0)))


class _Sitting(Play):
    """The screen of one seat."""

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
    """Show the game from that seat. A game that has no seats yet is begun anew with them."""
    scene = app.visible[0]
    if not isinstance(scene, Play):
        raise LookupError("no game is being played")
    session = scene.session
    seats = session.game.seats
    if not (seats and WATCHING <= seat < seats.count):
        raise LookupError(f"{session.game.title} has no seat {seat}")
    if isinstance(scene, _Sitting):
        scene.seated.hands_over = True
    else:
        session = _begin(app, session.request)
    app.show(_Sitting(_Seated(app, session, seat)))
