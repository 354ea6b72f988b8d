"""The rows of Settings with which a player changes their name, or links another key."""

import asyncio
from collections.abc import Callable
from functools import partial

from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Dialog, Help
from arcade_ecs.screens.menu.text_field import Asking
from arcade_ecs.server.players.linking import CODE_S, LinkOffer
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.server import Server
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import SETTING_COLUMNS, Setting
from arcade_ecs.terminal.stage import hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Text, wrap

_ABOUT_THE_NAME = "Others see this name, and nobody else can take it."
_ABOUT_THE_CODE = (
    "Get the code under Settings with your other key. This key then plays as that one."
)


class _CodePage(Help):
    """Shows a new link code, and closes once that has been used."""

    def __init__(self, app: App, server: Server, player: OnlinePlayer) -> None:
        about = (
            "With your other key, add two words to your usual command:\n\n"
            f"ssh ... link {server.link_code(player)}\n\n"
            f"Or type the code under Settings there. It works once, within {CODE_S // 60} minutes. "
            "Whoever uses it can play as you from then on, so tell it to nobody."
        )
        super().__init__(app, "Link another key", about)
        self._server = server
        self._profile = player.profile
        self._linked_before = len(player.profile.linked)

    def open(self) -> None:
        self._server.listeners.append(self._server_changed)

    def close(self) -> None:
        self._server.listeners.remove(self._server_changed)

    def _server_changed(self) -> None:
        if len(self._profile.linked) != self._linked_before and self._app.scene is self:
            self._app.scheduler.guard(self._app.pop)


class _LinkQuestion(Dialog):
    """Asks before a player is set aside. Enter is no answer, since it has just ended the code."""

    def __init__(self, app: App, question: str, if_yes: Callable[[], None]) -> None:
        super().__init__(app, None)
        self._heading, *self._details = question.split("\n")
        self._if_yes = if_yes

    def key(self, key: Key) -> None:
        if key.phase == "press" and key.name in ("y", "n", "esc"):
            self._app.pop()
            if key.name == "y":
                self._if_yes()

    def draw(self, canvas: Canvas) -> None:
        """In a small window the details give way to the names and the answers."""
        width = max(panels.help_width(canvas.width), 1)
        heading = wrap([(self._heading, "yellow bold")], width)
        details = [line for text in self._details for line in wrap(text, width)]
        answers = hint_line([("y", "yes"), ("n", "no")], width)
        lines: list[Text] = [*heading, "", *details, "", answers]
        if len(lines) + 2 > canvas.height:
            lines = [*heading, answers]
        canvas.panel(lines, "yellow")


def settings(app: App, server: Server, player: OnlinePlayer) -> list[Setting]:
    """The rows for a player's name and keys. A guest has neither a lasting name nor a key."""
    if not player.identity:
        return []

    def rename() -> None:
        app.push(
            Asking(app, "Your name", _ABOUT_THE_NAME, player.name, partial(server.rename, player))
        )

    def show_code() -> None:
        app.push(_CodePage(app, server, player))

    def link(offer: LinkOffer) -> None:
        """A link that succeeds ends this window, so only a refusal is shown."""
        linking = asyncio.run_coroutine_threadsafe(server.link(offer), asyncio.get_running_loop())
        app.scene.jobs.load(linking, lambda words: None)

    def take_code(code: str) -> None:
        offer = server.offer_link(player.key, code)
        if offer.question:
            app.push(_LinkQuestion(app, offer.question, partial(link, offer)))
        else:
            link(offer)

    def type_code() -> None:
        app.push(Asking(app, "Link code", _ABOUT_THE_CODE, "", take_code))

    return [
        Setting(
            ["Your name".ljust(SETTING_COLUMNS), (player.name, "cyan bold")],
            rename,
            _ABOUT_THE_NAME,
        ),
        Setting("Link another key", show_code, "Get a code, to be the same player elsewhere."),
        Setting("Type a link code", type_code, _ABOUT_THE_CODE),
    ]
