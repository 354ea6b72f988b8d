"""What a player may do to a session: all of it when alone, and less from a seat in a room."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.session import opening
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.view.controls import NewGame


class Company(Struct, frozen=True):
    """What the screen says of the other people at a game."""

    banner: str = ""
    """Why the game stands still for all its players."""
    is_paused_by_a_player: bool = False
    """Whether the key for the pause takes the banner away."""
    notice: str = ""
    """Shows in the place of the keys, for as long as it is true."""
    audience: str = ""
    """Who is watching, in a few words for the line of keys."""


_ALONE = Company()


class Controller:
    """What `Play` may do to a session. A method that is not allowed just now raises BadInput."""

    seat: int | None = None
    owns_session = False
    """Whether the game is this player's alone, so that it waits for them and they have its file."""
    saves_files = False
    pause_heading = "PAUSED"

    def __init__(self, app: App, session: Session, *, is_retake: bool = False) -> None:
        """A retake, as after a move that was taken back, starts without a pause."""
        self.app = app
        self.session = session
        self.is_retake = is_retake

    def open(self) -> None:
        """The game has come on the screen."""

    def close(self) -> None:
        """The player has left the game."""

    def act(self, action: Action, *, by_mouse: bool = False) -> None:
        raise NotImplementedError

    def look_away(self) -> None:
        """The player is not looking at the game."""

    def look_back(self) -> None:
        """The player is looking at the game again."""

    def toggle_shared_pause(self) -> None:
        """Begin or end the pause of a session that this player does not own."""

    def company(self) -> Company:
        return _ALONE

    def question(self, wanted: NewGame) -> str:
        """What to ask before that new game, if anything."""
        raise NotImplementedError

    def new_game(self, wanted: NewGame) -> None:
        raise NotImplementedError


class Solo(Controller):
    """The session is this player's, and is closed when they leave."""

    owns_session = True
    saves_files = True

    def __init__(self, app: App, session: Session, *, is_retake: bool = False) -> None:
        super().__init__(app, session, is_retake=is_retake)
        seats = session.game.seats
        self._shares_terminal = bool(seats and seats.at_one_terminal(session.world.options))

    def open(self) -> None:
        self.session.clock.postpone = self.app.after_the_frame
        if self._shares_terminal and not self.app.display.look.mouse:
            self.app.tell("The second player needs the mouse, which is turned off")

    def close(self) -> None:
        self.session.close()

    def act(self, action: Action, *, by_mouse: bool = False) -> None:
        """Where two share this terminal, the first has the keys and the second the mouse."""
        if not self._shares_terminal:
            self.session.act(action)
        elif by_mouse:
            self.session.act(action, seat=1)
        else:
            self.session.act(action, seat=0)

    def look_away(self) -> None:
        self.session.pause()

    def look_back(self) -> None:
        self.session.unpause()

    def question(self, wanted: NewGame) -> str:
        session = self.session
        at_stake = session.at_stake()
        if at_stake and session.game.rounds:
            raise BadInput("Finish this round first")
        if not (wanted.asks and (at_stake or self._has_a_running_score())):
            return ""
        if session.world.plays_on:
            return "Start a new game? Your result stands"
        if session.game.give_up and session.has_a_result_to_give() and session.counts().ranked:
            return "Start a new game? This one counts as a loss"
        return "Start a new game?"

    def _has_a_running_score(self) -> bool:
        """Between two sides, one round already makes a score."""
        game = self.session.game
        world = self.session.world
        least_rounds = 1 if game.seats else 2
        return world.result_count >= least_rounds and not (game.keeps or world.over)

    def new_game(self, wanted: NewGame) -> None:
        app = self.app
        old = self.session

        def show(session: Session) -> None:
            if wanted.once:  # The game after this variation goes back to the old game's options.
                session.request = replace(old.request, record=session.request.record)
            app.replace(app.routes.play(session, is_retake=wanted.once))

        def go_home(error: BadInput) -> None:
            app.go_home()
            app.tell(str(error))

        start = self._job_that_starts(wanted)
        old.close(abandoned=True)
        app.scene.jobs.load(start, show, go_home)

    def _job_that_starts(self, wanted: NewGame) -> Callable[[], Session]:
        arcade = self.app.arcade
        if not wanted.options:
            another_go = self.app.routes.features.another_go(self.session)
            if another_go:
                return another_go
        request = arcade.next_request(self.session, wanted.options, once=wanted.once)
        return partial(opening.new, arcade, request, afresh=True)
