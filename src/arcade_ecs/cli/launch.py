"""Starts the terminal application."""

import asyncio
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.view.preferences import Preferences

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App
    from arcade_ecs.terminal.scene import Scene


def launch(preferences: Preferences, first: "Callable[[App], Scene]") -> None:
    from arcade_ecs.terminal.app import App

    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise BadInput("playing needs a terminal; without one, try `arcade-ecs missiles simulate`")
    if os.environ.get("TERM") == "dumb":
        raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
    sys.exit(asyncio.run(App(preferences).run(first)))
