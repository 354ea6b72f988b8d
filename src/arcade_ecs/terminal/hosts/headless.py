"""Runs one application with no terminal, on virtual time."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.policy import Policy
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host, Pace, Speaker
from arcade_ecs.terminal.routes import Routes


class _SkippingPace(Pace):
    """While `skips` is set, only the frames that answer input are drawn."""

    skips = False

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        if urgent or not self.skips:
            super().paint(paint, urgent)


class HeadlessHost:
    """The host for tests and exports. Time passes only by `advance`."""

    def __init__(
        self,
        folders: Folders,
        size: tuple[int, int],
        catalogue: Catalogue | None = None,
        *,
        policy: Policy,
        routes: Callable[[App], Routes],
    ) -> None:
        self.size = size
        """Columns and lines. A change shows at the next full paint."""
        self.time = VirtualTime()
        self.pace = _SkippingPace()
        self.arcade = Arcade(
            folders, self.time.scheduler, policy=policy, threaded=False, catalogue=catalogue
        )
        self._routes = routes
        self._written = io.StringIO()

    @asynccontextmanager
    async def running(self, first: Callable[[App], None] | None) -> AsyncIterator[App]:
        output = Vt100_Output(self._written, self._terminal_size, enable_cpr=False)
        abilities = Abilities(24, "all", modern=False)
        host = Host(output, abilities, Speaker(output.bell), pace=self.pace)
        self.app = App(host, self.arcade, self._routes)
        self._task = asyncio.create_task(self.app.run(first))
        try:
            await self.advance(0)
            yield self.app
        finally:
            if not self._task.done():
                self.app.quit()
                await self._task

    def _terminal_size(self) -> Size:
        columns, lines = self.size
        return Size(rows=lines, columns=columns)

    async def advance(self, seconds: float) -> None:
        """Let time pass, and wait for the screen to show it. Raises what the application raised."""
        await self._wait_for_paint()
        self.time.advance(seconds)
        await self._wait_for_paint()

    async def _wait_for_paint(self) -> None:
        while not self._task.done() and (self.app.stopping or self.app.display.pending):
            await asyncio.sleep(0)
        if self._task.done():
            self._task.result()

    def take_output(self) -> str:
        """What the application has written since the last call."""
        text = self._written.getvalue()
        self._written.seek(0)
        self._written.truncate()
        return text
