"""The scene that shows somebody else's game as they play it, and what they are told of that."""

from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Help
from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.view import WATCHING, ViewContext

_HELP = "You see the game as it is played, and nothing that you press reaches it."


def listed(names: list[str], most: int = 3) -> str:
    """Such as `ann, bob, eve and 2 more`."""
    first_names = ", ".join(names[:most])
    if len(names) <= most:
        return first_names
    return f"{first_names} and {len(names) - most} more"


def _why_no_game(watched: Broadcaster, spectator: OnlinePlayer) -> str:
    if watched.gone:
        return f"{watched.names} left"
    if watched.private:
        return f"{watched.names} turned watching off"
    if watched.session and watched.session.is_open:
        reason = spectator.why_hidden(watched.session.header)
        return f"{watched.names} is at a daily game. {reason}"
    return f"Waiting for {watched.names}"


class Audience:
    """Tells a player who watches them."""

    def __init__(self, app: App, player: OnlinePlayer) -> None:
        self._app = app
        self._player = player
        self._names: list[str] = []

    def open(self) -> None:
        self._player.subscribers.append(self._changed)
        self._changed()

    def close(self) -> None:
        self._player.subscribers.remove(self._changed)

    def words(self) -> str:
        """The spectators just now. One begins to see a daily game when their own try ends."""
        names = self._player.audience
        return f"{listed(names, 2)} watching" if names else ""

    def _changed(self) -> None:
        names = self._player.audience
        if names == self._names:
            return
        newcomers = [name for name in names if name not in self._names]
        if newcomers:
            verb = "is" if len(newcomers) == 1 else "are"
            self._app.tell(f"{listed(newcomers)} {verb} watching")
        self._names = names
        self._app.refresh()


class Spectating(Scene):
    """Shows another player's or a room's game, and goes with them from one game to the next."""

    def __init__(self, app: App, player: OnlinePlayer, watched: Broadcaster) -> None:
        super().__init__(app)
        self._app = app
        self._player = player
        self._watched = watched
        self._keymap = app.arcade.settings.keymap
        self._stage: Stage | None = None

    def open(self) -> None:
        self._watched.subscribers.append(self._app.refresh)
        self._player.spectate(self._watched)

    def close(self) -> None:
        self._watched.subscribers.remove(self._app.refresh)
        self._player.spectate(None)

    def help_page(self) -> Scene:
        return Help(self._app, "Watching", _HELP, self._keys())

    def _keys(self) -> Legend:
        return [(self._keymap.label("menu"), "back"), *self._keymap.legend(("help", "quit"))]

    def _draw_no_game(self, canvas: Canvas, heading: str) -> None:
        panels.draw_question(canvas, heading, self._keys())
        canvas.centre(canvas.height - 1, self._app.notice, "yellow bold")

    def draw(self, canvas: Canvas) -> None:
        watched = self._watched.table
        session = self._player.session_in_view
        self.world = session.world if session else None
        if session is None:
            self._stage = None
            self._draw_no_game(canvas, _why_no_game(watched, self._player))
            return
        if not (self._stage and self._stage.view.world is session.world):
            self._stage = self._app.stage(
                self.jobs, session.game, session.world, ViewContext(seat=WATCHING, bot_plays=True)
            )
        paused = session.clock.paused and not session.world.over
        legend = [("PAUSED" if paused else "Watching", watched.names), *self._keys()]
        hidden = paused and self._stage.view.hides_in_pause
        if watched.absent:
            legend.insert(1, (" and ".join(watched.absent), "has left"))
        self._stage.draw(canvas, legend, self._app.notice, paused=paused, hidden=hidden)
        if self._stage.size_to_ask_for:
            panels.draw_too_small(canvas, self._stage.size_to_ask_for, paused=paused)
        elif watched.banner:
            panels.draw_question(canvas, watched.banner, ())
