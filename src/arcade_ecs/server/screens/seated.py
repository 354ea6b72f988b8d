"""The scenes of a room: waiting for the others, and then playing from one seat."""

from concurrent.futures import Future

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.screens.menu.listing import Listing
from arcade_ecs.screens.play.controller import Company, Controller
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.room import Room
from arcade_ecs.server.screens.spectating import Audience, Spectating
from arcade_ecs.server.server import Server
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.view.controls import NewGame


def meet(app: App, server: Server, player: OnlinePlayer, request: Request, word: str) -> None:
    """Enter the room of that word, which is opened if there is none."""
    room = server.rooms.find(player, request, word)
    try:
        enter(app, server, player, room, request)
    except BadInput:
        if not (room.plan.seats or room.gone):  # It was opened just now.
            room.end()
        raise


def enter(
    app: App, server: Server, player: OnlinePlayer, room: Room, wanted: Request | None = None
) -> None:
    """Take a seat, or if there is none, watch. `wanted` is the game that they asked for."""
    if room.gone:
        raise BadInput("That room has closed")
    has_seat = room.seat_of(player) is not None
    if not (has_seat and room.present):  # Otherwise they are in play, and somebody waits for them.
        app.routes.check_room_for(room.game)
    if room.waiting or has_seat:
        came_later = bool(room.plan.seats)
        room.sit(player)
        app.show(_Sitting(app, server, player, room, wanted if came_later else None).scene())
    elif room.private:
        raise BadInput("That room is full, and its players have turned watching off")
    else:
        app.push(Spectating(app, player, room))


def remind(server: Server, player: OnlinePlayer) -> None:
    """Tell a player who has just come of those who wait for them in a room."""
    for room in server.rooms.of(player):
        if names := room.waiting_for(player):
            verb = "wait" if len(room.present) > 1 else "waits"
            player.tell(f"{names} {verb} for you in {room.game.title}. Go on under Friends")


class _Sitting:
    """Holds a seat, and gives the application the scene that the room's state calls for."""

    def __init__(
        self, app: App, server: Server, player: OnlinePlayer, room: Room, wanted: Request | None
    ) -> None:
        self.app = app
        self.server = server
        self.player = player
        self.room = room
        self.wanted = wanted if wanted and wanted.chosen else None
        """The options that the player asked for, if the room already had its own."""
        self._showing: Session | None = None
        self._opening: Future[None] | None = None
        self._empty_seats = self._find_empty_seats()
        self._is_changing_scene = False
        room.subscribers.append(self._room_changed)

    def _find_empty_seats(self) -> set[int]:
        return set(range(len(self.room.plan.seats))) - self.room.present.keys()

    def scene(self) -> Scene:
        session = self.room.session
        self._showing = session
        self._opening = self.room.opening
        return Play(self.app, _Seated(self, session)) if session else _Waiting(self)

    def leave(self) -> None:
        """Stand up as a scene closes, unless the room's next scene is taking its place."""
        if not self._is_changing_scene:
            self.room.subscribers.remove(self._room_changed)
            self.room.stand(self.player)

    def _room_changed(self) -> None:
        """Another player's key may have led here, so no error must get back to them."""
        if self._room_changed in self.room.subscribers:
            self.app.scheduler.guard(self._follow)
            self.app.refresh()

    def _follow(self) -> None:
        app = self.app
        room = self.room
        empty_seats = self._find_empty_seats()
        if room.gone or room.sitting(self.player) is None:
            app.go_home()
            app.tell(room.last_words if room.gone else "You took your seat elsewhere")
        elif room.session is not self._showing or room.opening is not self._opening:
            scene = self.scene()
            self._is_changing_scene = True
            try:
                app.show(scene)
            finally:
                self._is_changing_scene = False
        elif returned := sorted(self._empty_seats - empty_seats):
            names = " and ".join(room.labels[number] for number in returned)
            app.tell(f"{names} is back")
        elif empty_seats != self._empty_seats:
            app.notice = ""  # It would hide that somebody has left.
        self._empty_seats = empty_seats


class _Waiting(Listing):
    sign = "Waiting"
    legend = ()
    help = "The game starts as soon as every seat is taken."

    def __init__(self, sitting: _Sitting) -> None:
        super().__init__(sitting.app)
        self._sitting = sitting
        plan = sitting.room.plan
        self.title = sitting.room.game.title
        self.empty = "Waiting for another player. Anybody can join you from Friends in the menu."
        if plan.word:
            self.empty = (
                f"Waiting for another player in the room {plan.word}. They can give that word "
                "under Friends in the menu"
            )
            needs_no_quotes = plan.word.replace("-", "").replace("_", "").isalnum()
            after_host = f", or after the host: {plan.game} --room {plan.word}"
            self.empty += after_host if needs_no_quotes else "."

    def open(self) -> None:
        """While the game is being opened, the application says so, and keeps keys for the game."""
        if opening := self._sitting.room.opening:
            self.jobs.load(opening, lambda _: None)

    def close(self) -> None:
        self._sitting.leave()


class _Seated(Controller):
    """The room owns the session, so nothing that one player opens will stop or close it."""

    def __init__(self, sitting: _Sitting, session: Session) -> None:
        super().__init__(sitting.app, session)
        self._sitting = sitting
        self._room = sitting.room
        self._player = sitting.player
        self.seat = self._room.sitting(self._player)
        self._audience = Audience(self.app, self._player)

    def open(self) -> None:
        self._audience.open()
        if not self._room.absent:
            self.app.tell(self._greeting())

    def _greeting(self) -> str:
        """Another player may have chosen the options, and so may know what is to come."""
        greeting = f"You play as {self._room.labels[self.seat or 0]}"
        if unranked := self.session.header.unranked:
            reasons = " and ".join(unranked).replace("_", " ")
            return f"{greeting}. Not ranked, because of the {reasons}"
        wanted = self._sitting.wanted
        asked = self.session.game.options.pick(wanted.chosen) if wanted else {}
        options = self.session.world.options
        if any(getattr(options, name) != value for name, value in asked.items()):
            return f"{greeting}, with the options that this room already had"
        return greeting

    def close(self) -> None:
        self._audience.close()
        self._sitting.leave()

    def act(self, action: Action, *, by_mouse: bool = False) -> None:
        self._room.act(self._player, action)

    def question(self, wanted: NewGame) -> str:
        if not (self.session.world.over or self._room.absent):
            raise BadInput("Finish this game first, or leave it")
        if self.session.world.over:
            return ""
        return f"Give up this game, and wait for another? {self._cost_of_giving_up()}"

    def _cost_of_giving_up(self) -> str:
        session = self.session
        if session.world.plays_on:
            return "Your result stands"
        if self._room.counts_giving_up and session.has_a_result_to_give():
            return "Its score is kept, as a loss"
        if session.game.rounds:
            return "Only the finished rounds count"
        return "It counts for nobody"

    def new_game(self, wanted: NewGame) -> None:
        """Give up or play again. Nothing is given up if the others have come back meanwhile."""
        room = self._room
        sitting = self._sitting
        if room.absent:
            same = Request(room.plan.game, room.game, self.session.request.chosen)
            room.end()
            meet(self.app, sitting.server, self._player, sitting.wanted or same, room.plan.word)
        elif self.session.world.over:
            room.play_again()

    def toggle_shared_pause(self) -> None:
        self._room.toggle_shared_pause(self._player)

    def company(self) -> Company:
        return Company(
            banner=self._room.banner,
            is_paused_by_a_player=self._room.clock.paused_by is not None,
            notice=self._notice_of_absence(),
            audience=self._audience.words(),
        )

    def _notice_of_absence(self) -> str:
        absent = " and ".join(self._room.absent)
        if not absent:
            return ""
        new = self.app.arcade.settings.of(self._room.plan.game, self._room.game).keymap.label("new")
        if self.session.world.over:
            return f"{absent} has left. {new} waits for another game"
        if shut_out := " and ".join(self._room.shut_out):
            return f"{shut_out} has left, and cannot come back. {new} gives up this game"
        return f"{absent} has left, and can come back to this seat. {new} gives up waiting"
