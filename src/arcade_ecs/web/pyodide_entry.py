"""What worker.js calls. Values are converted here, so that the host sees only Python's own."""

import asyncio
import gc
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

from arcade_ecs.web.games import catalogue_of_site
from arcade_ecs.web.host import BrowserHost


def start(
    post: Callable[[dict[str, Any]], None], folder: str, game_file: str | None
) -> Callable[[Any], None]:
    """Returns the function that takes messages. The arcade opens once the caller's task ends."""
    loop = asyncio.get_running_loop()
    loop.slow_callback_duration = 0.1  # prompt_toolkit reads this, and Pyodide's loop lacks it.
    del signal.SIGWINCH  # prompt_toolkit would ask the loop for it, and a page has no signals.
    host = BrowserHost(post, Path(folder), catalogue_of_site(game_file))
    _tasks.append(loop.create_task(host.run()))
    gc.freeze()
    gc.enable()

    def receive(message: Any) -> None:
        values = message.to_py()
        if values.get("bytes") is not None:
            values["bytes"] = bytes(values["bytes"])
        host.receive(values)

    return receive


_tasks: list[asyncio.Task[None]] = []
"""The loop keeps only weak references to its tasks."""
