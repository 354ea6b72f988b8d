"""The page of a server from which players meet, and watch each other."""

from functools import partial
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.screens.menu.state import MenuChoices
from arcade_ecs.screens.menu.text_field import Field
from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.directory import room_word
from arcade_ecs.server.rooms.room import Room
from arcade_ecs.server.screens.seated import enter, meet
from arcade_ecs.server.screens.spectating import Spectating, listed
from arcade_ecs.server.server import Server
from arcade_ecs.session.request import Request
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import SETTING_COLUMNS, Setting
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.text import Span, Text, spans

_VERB_COLUMNS = 9
_FIELD_COLUMNS = 26
_WATCH = "See the game as it is played. Its players are told that you watch."


def privacy_setting(server: Server, player: OnlinePlayer) -> Setting:
    value = "off" if player.private else "on"
    text: Text = ["Others may watch".ljust(SETTING_COLUMNS), (value, "cyan bold")]
    about = "Whether others can watch your games as you play. This is kept at once."
    return Setting(text, partial(server.set_private, player, private=not player.private), about)


def summary(server: Server, player: OnlinePlayer) -> list[Text]:
    """Who is here and which rooms wait, for the menu's first page."""
    others = sorted({other.name for other in server.online if other.name != player.name})
    here: Text = [("Here now: ", "dim"), listed(others)] if others else "Nobody else is here yet."
    lines = [here]
    for room in server.rooms.of(player):
        lines.append([(f"Your game: {room.names}, {room.game.title}", "green")])
    for room in server.rooms.open_to(player):
        lines.append([(f"{room.names} waits for a player", "yellow")])
    return lines


def _activity(player: OnlinePlayer) -> str:
    if player.table.session:
        return "playing"
    return "watching" if player.session_in_view else ""


def _row(verb: str, style: str, *words: str | Span) -> Text:
    return [(verb.ljust(_VERB_COLUMNS), f"{style} bold"), *words]


class _WordBeingTyped(NamedTuple):
    request: Request
    field: Field


class Lobby(Listing):
    """Lists the rooms to join or open, the games to watch, and everybody else who is here."""

    title = "Friends"
    help = (
        "A room has a seat for each player. If you leave, your seat is kept for your key.\n"
        "A room with a word is not listed until it is full, so only those you tell can join.\n"
        "A room that you open takes the options that you set for its game in the menu."
    )

    def __init__(
        self, app: App, server: Server, player: OnlinePlayer, choices: MenuChoices
    ) -> None:
        super().__init__(app)
        self._choices = choices
        self._server = server
        self._player = player
        self._typed: _WordBeingTyped | None = None
        self._field_item = Item("")
        self._stale = False
        self.rebuild()

    def open(self) -> None:
        self._server.listeners.append(self._server_changed)

    def close(self) -> None:
        self._server.listeners.remove(self._server_changed)

    def _server_changed(self) -> None:
        self._stale = True
        if not self._covered:
            self.app.refresh()

    def rebuild(self) -> None:
        """Make the rows again. The cursor stays on its row as others come and go."""
        player = self._player
        rooms = self._server.rooms
        chosen = self.items[self.selected].text if self.items else None
        own = rooms.of(player)
        self.items = [
            *(self._room_item("Go on", "green", room) for room in own),
            *(self._room_item("Join", "yellow", room) for room in rooms.open_to(player)),
            *(item for request in self._games() for item in self._invitations(request)),
            self._privacy_item(),
            *(self._watch_item(table) for table in self._server.on_show() if table not in own),
            *self._others(),
        ]
        texts = [item.text for item in self.items]
        if self._typed:  # Its row's text changes with every letter.
            self.selected = self.items.index(self._field_item)
        elif chosen in texts:
            self.selected = texts.index(chosen)
        else:
            self.selected = min(self.selected, len(texts) - 1)
        count = len({other.name for other in self._server.online})
        verb = "is" if count == 1 else "are"
        self.heading = f"You are {player.name}. {count} {verb} here."
        self._stale = False
        self.lay_out_again()

    def _privacy_item(self) -> Item:
        item = self.item_for(privacy_setting(self._server, self._player))
        return item._replace(text=_row("Privacy", "cyan", *spans(item.text)))

    def _others(self) -> list[Item]:
        """Everybody who is here, and whose game is not on show."""
        on_show = self._server.on_show()
        doing: dict[str, str] = {}
        for other in self._server.online:
            if other.table not in on_show and other.name != self._player.name:
                doing[other.name] = doing.get(other.name) or _activity(other)
        return [
            Item(_row("Here", "dim", name, (f"  {doing[name]}".rstrip(), "dim")))
            for name in sorted(doing)
        ]

    def _games(self) -> list[Request]:
        """Each game with seats, with the options that are set for it in the menu."""
        requests = []
        for name in self.arcade.catalogue.names():
            try:
                game = self.arcade.catalogue.load(name)
                if game.seats:
                    requests.append(self._choices.request(name, game))
            except BadInput:
                continue
        return requests

    def _room_item(self, verb: str, style: str, room: Room) -> Item:
        go = partial(enter, self.app, self._server, self._player, room)
        where = f"  {room.game.title}"
        if room.plan.word:
            where += f", room {room.plan.word}"
        if waiting := room.waiting_for(self._player):
            text = _row(verb, style, room.names, (where, "dim"), ("  waiting", "yellow"))
            return Item(text, go, f"Waiting for you: {waiting}.")
        about = "Take your seat again." if verb == "Go on" else "Take the free seat."
        return Item(_row(verb, style, room.names, (where, "dim")), go, about)

    def _invitations(self, request: Request) -> list[Item]:
        """The rows that open a room of one game: for anybody, and by a word."""

        def ask() -> None:
            self._typed = _WordBeingTyped(request, Field(""))
            self.rebuild()

        title = request.game.title
        about = "Those who give the same word play each other, and later ones watch."
        by_word = Item(_row("Meet", "cyan", title, " by a word"), ask, about)
        if self._typed and self._typed.request.name == request.name:
            field = self._typed.field.shown(_FIELD_COLUMNS)
            row = _row("Meet", "cyan", title, " by the word  ", *field)
            by_word = Item(row, ask, about)
            self._field_item = by_word
        return [
            Item(
                _row("Open", "cyan", f"{title} for anybody"),
                partial(meet, self.app, self._server, self._player, request, ""),
                "Wait in a room that shows here for all.",
            ),
            by_word,
        ]

    def _watch_item(self, watched: Broadcaster) -> Item:
        def watch() -> None:
            self.app.routes.check_room_for(game)
            self.app.push(Spectating(self.app, self._player, watched))

        assert watched.session
        game = watched.session.game
        about = f"  {game.title}, {watched.session.header.level}"
        return Item(_row("Watch", "magenta", watched.names, (about, "dim")), watch, _WATCH)

    def key(self, key: Key) -> None:
        if self._typed is None:
            super().key(key)
            return
        request, field = self._typed
        if key.name in ("enter", "esc"):
            self._typed = None
        else:
            field.key(key)
        self.rebuild()
        if key.name == "enter":
            self.attempt(partial(self._meet_by_word, request, field.text))

    def _meet_by_word(self, request: Request, typed: str) -> None:
        meet(self.app, self._server, self._player, request, room_word(typed))

    def takes_every_key(self) -> bool:
        return self._typed is not None

    def mouse(self, mouse: Mouse) -> None:
        if self._typed is None:
            super().mouse(mouse)

    def hints(self) -> Legend:
        return [("enter", "meet"), ("esc", "cancel")] if self._typed else super().hints()

    def draw(self, canvas: Canvas) -> None:
        if self._stale and not self._typed:
            self.rebuild()
        super().draw(canvas)
