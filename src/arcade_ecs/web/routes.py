"""The arcade's routes in a browser, where a link is a way in and a saved file is a download."""

import time
from collections.abc import Mapping
from textwrap import shorten

from arcade_ecs.assembly import ArcadeRoutes
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.web.solvers import Send

_LONGEST_REASON = 200


class BrowserRoutes(ArcadeRoutes):
    can_clip = False

    def __init__(self, app: App, send: Send) -> None:
        super().__init__(app)
        self._send = send

    def follow(self, link: str) -> None:
        """Leave all scenes, which saves any game, and open what the text after `#` names."""
        app = self.app
        app.close_all()
        if not link and len(app.arcade.catalogue.names()) > 1:
            app.go_home()
            return
        from arcade_ecs.web import links  # The menu starts without click.

        self.remembers_options = False
        try:
            links.follow(app, link)
        except BadInput as error:
            app.go_home()
            reason = shorten(str(error), _LONGEST_REASON)
            app.arcade.notices.tell(f"That link does not work: {reason}")

    def home(self) -> Scene:
        """From here on the options are the player's own, and a reload no longer wants the link."""
        self.app.close_all()  # First, since it is on leaving that a game's options are remembered.
        self.remembers_options = True
        self._send({"type": "home"})
        return super().home()

    def play(self, session: Session, *, is_retake: bool = False) -> Scene:
        """With no threads, what a terminal loads beside a game would stall it, so it is first."""
        arcade = self.app.arcade
        arcade.worker.submit(arcade.warm_up)
        arcade.worker.submit(arcade.scores.kept, log_error=False)
        return super().play(session, is_retake=is_retake)

    def save_files(self, game: str, files: Mapping[str, bytes]) -> str:
        stem = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
        for suffix, data in files.items():
            self._send({"type": "download", "name": stem + suffix, "bytes": data})
        return "\n".join(["Saved among your downloads", "", *(stem + suffix for suffix in files)])
