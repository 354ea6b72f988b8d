"""One player's terminal, with an application on it."""

import asyncio
import io
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.watchdog import Watch
from arcade_ecs.server import disk
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.screens.routes import ServerRoutes
from arcade_ecs.server.screens.seated import remind
from arcade_ecs.server.ssh import command_line
from arcade_ecs.server.ssh.presence import Presence
from arcade_ecs.server.ssh.roles import Connection
from arcade_ecs.server.throttle.budget import Frames, Tenant
from arcade_ecs.server.throttle.key_queue import Keyboard
from arcade_ecs.terminal.abilities import abilities_over_ssh
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host, Speaker
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.text import wrap

log = logging.getLogger(__name__)

UNSENT_BYTES = 16 << 10
"""With more than this waiting for the client's window, it gets no frame."""
REFUSED, FAILED = 2, 1
_MORE = " ..."
_WELCOME = (
    "Welcome, {}. This key is new here. Played before? Link your keys under Settings, "
    "or come back with ssh -i KEY -o IdentitiesOnly=yes"
)
_NEW_KEY_IN_FULL = (
    "This key is new here. If you have played with another, come back with\n"
    "  ssh -i KEY -o IdentitiesOnly=yes ...\n"
    "To use both, get a code under Settings with that key. Then, with this one:\n"
    "  ssh ... link CODE"
)


class _Output(Vt100_Output):
    def __init__(self, send: Callable[[bytes], None], size: Callable[[], Size]) -> None:
        super().__init__(io.StringIO(), size, enable_cpr=False)
        self._send = send

    def flush(self) -> None:
        if self._buffer:
            text, self._buffer = "".join(self._buffer), []
            self._send(text.encode(errors="replace"))


class SshSession(asyncssh.SSHServerSession[bytes]):
    """It takes a terminal with a shell or a command, and neither is one of the system's."""

    def __init__(self, login: Connection) -> None:
        self._login, self._limits = login, login.ssh.limits
        self._loop = asyncio.get_running_loop()
        self._tenant = Tenant(login.share, login.ssh.thinking)
        self._scheduler = self._tenant.scheduler(self._fail)
        self.frames = Frames(login.share, self._scheduler, self._is_behind)
        self._keyboard = Keyboard(
            self._limits, login.share, self._scheduler, self._type, self._warn
        )
        self._app: App | None = None
        self._player: OnlinePlayer | None = None
        self._presence: Presence | None = None
        self._task: asyncio.Task[None] | None = None
        self._window_full = self._ending = self._was_playing = False
        self._last_input, self._farewell = self._loop.time(), ""
        self._early = b""
        self._answered = asyncio.Event()
        """Set once input has come with no application to take it, or none can come."""

    # What asyncssh says

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(UNSENT_BYTES)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._task = self._login.ssh.start(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._last_input = self._loop.time()
        if self._presence:
            self._presence.heard()
        if self._app and not self._early and self._app.display.frame.columns:
            self._scheduler.guard(self._keyboard.feed, data)
        else:
            self._early = (self._early + data)[: self._limits.keys_at_once]
            self._answered.set()

    def eof_received(self) -> bool:
        """With no more input the player could never quit, though they may still be looking."""
        self._answered.set()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._app:
            self._scheduler.guard(self._mention_size)
            self._app.repaint()

    def pause_writing(self) -> None:
        self._window_full = True

    def resume_writing(self) -> None:
        self._window_full = False
        self.go_on()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("", at_once=True)
        if not self._task:
            self._login.visit_ended(self, played=False)

    # For the connection and the server

    def go_on(self) -> None:
        self._scheduler.call_later(0, self.frames.go_on)

    def end(self, farewell: str, at_once: bool = False) -> None:
        self._ending, self._farewell = True, self._farewell or farewell
        self._answered.set()
        if self._app:
            player = self._player
            self._was_playing |= bool(player and player.table.session)
            self._app.quit(at_once=at_once or self._is_blocked())

    # The application

    async def _run(self) -> None:
        login, player = self._login, None
        try:
            command = self._channel.get_command() or ""
            if (code := command_line.link_code(command)) is not None:
                status = 0
                self._say(await login.link(code, self._agrees), as_error=False)
            else:
                await login.ssh.load.arrive()
                player = self._player = login.admit(self._tenant.scheduler)
                player.tell, player.send_away = self._tell, self.end
                login.share.join(player.identity)
                login.visit_began()
                log.info("%s came as %r", login.who, player.name)
                with Watch():  # A game's own code reads its options.
                    first = command_line.first_scene(login.ssh.server, player, command)
                await self._take_over(player)
                status = await self._play(player, first)
                self._say(*player.arcade.notices.unread, self._parting(player))
        except command_line.Help as text:
            status = 0
            self._say(str(text), as_error=False)
        except BadInput as error:
            status = REFUSED
            log.info("%s was refused: %s", login.who, " ".join(str(error).split()))
            finds_nothing = self._app and player and player.is_new  # As opposed to a typing slip.
            self._say(f"Error: {error}", _NEW_KEY_IN_FULL if finds_nothing else "")
        except Exception:
            status = FAILED
            log.exception("The game of %s failed", login.who)
            saved = " It is saved up to that moment." if player and self._saves(player) else ""
            self._say(f"Sorry, the game has a bug and has stopped.{saved}")
        finally:
            self._app = self._presence = None
            self._tenant.close()
            if player:
                login.ssh.presences.pop(player, None)
                login.ssh.server.leave(player)
                log.info("%r left", player.name)
            login.visit_ended(self, played=player is not None)
        self._channel.exit(status)

    async def _agrees(self, question: str) -> bool:
        """The answer is a key from a terminal, or else a line of the standard input."""
        self._say(question, "Answer y or n:", as_error=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._answered.wait(), self._limits.login_s)
        return not self._ending and self._early.strip().lower() in (b"y", b"yes")

    async def _take_over(self, player: OnlinePlayer) -> None:
        """Free the games that this player has on links that no longer answer."""
        ssh = self._login.ssh
        others = map(ssh.presences.get, ssh.server.windows_of(player.identity))
        await asyncio.gather(*(other.give_way() for other in others if other))

    def _saves(self, player: OnlinePlayer) -> bool:
        return bool(player.identity) and not player.save_failed

    def _parting(self, player: OnlinePlayer) -> str:
        words = [self._farewell]
        if player.identity and player.save_failed:
            words.append("The server had trouble saving, so some of your play may be lost.")
        elif self._farewell and player.identity and self._was_playing:
            words.append("Your game is saved.")
        advice = _NEW_KEY_IN_FULL if player.is_new and not self._farewell else ""
        return f"{' '.join(words).strip()}\n{advice}".strip()

    async def _play(self, player: OnlinePlayer, first: Callable[[App], None] | None) -> int:
        terminal = self._channel.get_terminal_type()
        if terminal is None:
            raise BadInput("playing needs a terminal; add -t, as in: ssh -t HOST mines")
        if terminal == "dumb":
            raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
        if self._ending:
            return 0
        output = _Output(self._send, self._size)
        abilities = abilities_over_ssh(terminal, self._channel.get_environment())
        speaker = Speaker(lambda: None if self._is_blocked() else output.bell())
        host = Host(output, abilities, speaker, pace=self.frames)
        with create_app_session(DummyInput(), output):
            ssh = self._login.ssh
            routes = partial(ServerRoutes, ssh.server, player, ssh.load.is_full)
            self._app = App(host, player.arcade, routes)
            if not player.identity:
                player.arcade.notices.tell("You came with no key, so nothing will be kept")
            self._mention_size()
            if player.is_new and not first:
                player.arcade.notices.tell(_WELCOME.format(player.name))
            if not first:
                remind(ssh.server, player)
            self._presence = Presence(self._app, ssh.server, player, self._login.pulse)
            ssh.presences[player] = self._presence
            watching = asyncio.create_task(self._presence.watch())
            self._scheduler.call_later(0, self._begin)
            checks = asyncio.create_task(self._keep_within_limits(player))
            try:
                return await self._app.run(first)
            finally:
                checks.cancel()
                watching.cancel()
                # prompt_toolkit has put back the handler that it found, which is another player's.
                if sys.platform != "win32":
                    self._loop.remove_signal_handler(signal.SIGWINCH)

    def _begin(self) -> None:
        """Keys that came before the first frame wait for it."""
        if self._app and not self._app.display.frame.columns:
            self._scheduler.call_later(0.005, self._begin)
        elif early := self._early:
            self._early = b""
            self._keyboard.feed(early)

    async def _keep_within_limits(self, player: OnlinePlayer) -> None:
        limits, checked = self._limits, self._loop.time()
        while (idle_s := self._loop.time() - self._last_input) < limits.idle_s:
            await asyncio.sleep(min(limits.disk_check_s, limits.idle_s - idle_s))
            watched = player.spectating and player.spectating.table
            if watched and watched.session and not watched.private:
                self._last_input = self._loop.time()
            if self._last_input < checked and not player.session:
                continue
            checked, fits = self._loop.time(), disk.make_room(player.arcade, limits.folder_bytes)
            with suppress(BadInput):
                if not await asyncio.shield(asyncio.wrap_future(fits)):
                    limit = f"{limits.folder_bytes / 2**20:g} MB"
                    self.end(f"Your saved games are past this server's limit of {limit}.")
                    return
        count, unit = (
            (limits.idle_s, "second") if limits.idle_s % 60 else (limits.idle_s / 60, "minute")
        )
        self.end(f"No key came for {count:g} {unit}{'s' * (count != 1)}.")

    def _type(self, text: str) -> None:
        if self._app:
            self._app.receive(text)

    def _tell(self, notice: str) -> None:
        """A game has one line for notices, so a long one comes in parts, each in its turn."""
        assert self._player
        lines = wrap(notice, self._size().columns - len(_MORE))
        *parts, last = ("".join(text for text, _ in line) for line in lines)
        self._player.arcade.notices.unread += [*(part + _MORE for part in parts), last]
        if self._app:
            self._app.refresh()

    def _warn(self) -> None:
        notice = f"Input past {self._limits.keys_a_second} keys a second is dropped"
        if self._app and self._app.notice != notice:
            self._app.tell(notice)
            self._app.refresh()

    def _fail(self, error: Exception) -> None:
        if self._app:
            self._app.fail(error)

    # The terminal

    def _size(self) -> Size:
        columns, lines, *_ = self._channel.get_terminal_size()
        return Size(min(lines or 24, self._limits.lines), min(columns or 80, self._limits.columns))

    def _mention_size(self) -> None:
        limits, (columns, lines, *_) = self._limits, self._channel.get_terminal_size()
        if self._app and (columns > limits.columns or lines > limits.lines):
            notice = f"This server draws at most {limits.columns}x{limits.lines}"
            self._app.arcade.notices.warn("The window is too large", notice)

    def _is_blocked(self) -> bool:
        return self._window_full or self._login.wire.blocked

    def _is_behind(self) -> bool:
        return self._is_blocked() or self._login.wire.receipts.behind

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # The channel has closed, and `connection_lost` will say so.
            self._login.wire.send(self._channel.write, data)

    def _say(self, *messages: str, as_error: bool = True) -> None:
        text = "".join(f"{printable(message)}\n" for message in messages if message)
        text = self._login.ssh.server.without_paths(text)
        if self._channel.get_terminal_type() is not None:
            self._send(text.replace("\n", "\r\n").encode())
        elif as_error:
            with suppress(OSError):
                self._channel.write_stderr(text.encode())
        else:
            self._send(text.encode())
