"""A player's terminal, with an application on it."""

import asyncio
import io
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from textwrap import fill

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.command_words import Help
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import Guard
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.players.upkeep import Upkeep
from arcade_ecs.server.screens.routes import ServerRoutes
from arcade_ecs.server.screens.seated import remind
from arcade_ecs.server.ssh import command_line
from arcade_ecs.server.ssh.presence import Presence
from arcade_ecs.server.ssh.roles import SshConnectionRole
from arcade_ecs.server.throttle.budget import SchedulerGroup
from arcade_ecs.server.throttle.frames import FramePacer
from arcade_ecs.server.throttle.key_queue import KeyQueue
from arcade_ecs.terminal.abilities import abilities_over_ssh
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host, Speaker
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.text import wrap

log = logging.getLogger(__name__)

UNSENT_BYTES = 16 << 10
"""With more than this waiting for the client's SSH window, the client gets no frame."""
FIRST_FRAME_POLL_S = 0.005
EXIT_FAILED = 1
EXIT_REFUSED = 2
_CONTINUED = " ..."
_WELCOME = (
    "Welcome, {}. This key is new here. Played before? Link your keys under Settings, "
    "or come back with ssh -i KEY -o IdentitiesOnly=yes"
)
_ADVICE_FOR_A_NEW_KEY = (
    "This key is new here. If you have played with another, come back with\n"
    "  ssh -i KEY -o IdentitiesOnly=yes ...\n"
    "To use both, get a code under Settings with that key. Then, with this one:\n"
    "  ssh ... link CODE"
)


class _ChannelOutput(Vt100_Output):
    """prompt_toolkit's output, sent as one piece of bytes for each flush."""

    def __init__(self, send: Callable[[bytes], None], size: Callable[[], Size]) -> None:
        super().__init__(io.StringIO(), size, enable_cpr=False)
        self._send = send

    def flush(self) -> None:
        if self._buffer:
            text = "".join(self._buffer)
            self._buffer = []
            self._send(text.encode(errors="replace"))


class SshSession(asyncssh.SSHServerSession[bytes]):
    """An SSH channel. Whether the client asks for a shell or a command, it gets the arcade."""

    def __init__(self, connection: SshConnectionRole) -> None:
        self._connection = connection
        self._ssh = connection.ssh
        self._link = connection.link
        self._limits = connection.ssh.limits
        budget = self._link.budget
        self._schedulers = SchedulerGroup(budget, self._ssh.solvers)
        self._scheduler = self._schedulers.new_scheduler(self._fail)
        self._pacer = FramePacer(self._ssh.frame_queue, budget, self._scheduler, self._is_behind)
        self._keys = KeyQueue(
            self._limits, budget, self._scheduler, self._take_key, self._warn_of_dropped_keys
        )
        self._upkeep = Upkeep(self._limits)
        self._app: App | None = None
        self._player: OnlinePlayer | None = None
        self._presence: Presence | None = None
        self._task: asyncio.Task[None] | None = None
        self._channel_is_full = False
        self._is_ending = False
        self._was_playing = False
        self._farewell = ""
        self._early_input = b""
        """What came before there was an application with a first frame to take it."""
        self._has_answered = asyncio.Event()
        """Set once there is early input, or none can come."""

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(UNSENT_BYTES)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._task = self._ssh.start(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._upkeep.note_activity()
        if self._presence:
            self._presence.heard()
        if self._app and not self._early_input and self._app.display.frame.columns:
            self._scheduler.guard(self._keys.feed, data)
        else:
            self._early_input = (self._early_input + data)[: self._limits.keys_at_once]
            self._has_answered.set()

    def eof_received(self) -> bool:
        """Keep the channel open, since a player with no more input may still be looking."""
        self._has_answered.set()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._app:
            self._scheduler.guard(self._warn_if_too_large)
            self._app.repaint()

    def pause_writing(self) -> None:
        self._channel_is_full = True

    def resume_writing(self) -> None:
        self._channel_is_full = False
        self.resume_frames()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("", at_once=True)
        if not self._task:
            self._connection.session_ended(self, played=False)

    # What the connection and the server call

    def resume_frames(self) -> None:
        self._scheduler.call_later(0, self._pacer.draw_when_due)

    def end(self, farewell: str, *, at_once: bool = False) -> None:
        """Save the game and quit. Unless `at_once`, the terminal's last answers are waited for."""
        self._is_ending = True
        self._farewell = self._farewell or farewell
        self._has_answered.set()
        if self._app:
            if self._player and self._player.table.session:
                self._was_playing = True
            self._app.quit(at_once=at_once or self._is_blocked())

    # From the command to the exit status

    async def _run(self) -> None:
        try:
            status = await self._run_command(self._channel.get_command() or "")
        except Help as text:
            status = 0
            self._say(str(text), as_error=False)
        except BadInput as error:
            status = EXIT_REFUSED
            self._report_refusal(error)
        except Exception:
            status = EXIT_FAILED
            self._report_bug()
        finally:
            self._clean_up()
        self._channel.exit(status)

    async def _run_command(self, command: str) -> int:
        code = command_line.link_code(command)
        if code is not None:
            self._say(await self._connection.link_key(code, self._agrees), as_error=False)
            return 0
        await self._ssh.frame_queue.wait_as_newcomer()
        player = self._admit()
        with Guard():  # A game's own code reads its options.
            first_scene = command_line.first_scene(self._ssh.server, player, command)
        await self._free_games_on_silent_links(player)
        status = await self._play(player, first_scene)
        self._say(*player.arcade.notices.unread, self._parting_words(player))
        return status

    def _admit(self) -> OnlinePlayer:
        player = self._connection.admit(self._schedulers.new_scheduler)
        self._player = player
        player.tell = partial(self._tell, player)
        player.send_away = self.end
        self._connection.play_began()
        log.info("%s came as %r", self._connection.who, player.name)
        return player

    def _clean_up(self) -> None:
        self._app = None
        self._presence = None
        self._schedulers.close()
        self._pacer.close()
        if player := self._player:
            self._ssh.presences.pop(player, None)
            self._ssh.server.leave(player)
            log.info("%r left", player.name)
        self._connection.session_ended(self, played=player is not None)

    async def _agrees(self, question: str) -> bool:
        """Ask yes or no. The answer is a key from a terminal, or a line of the standard input."""
        columns = self._window_size().columns if self._channel.get_terminal_type() else 0
        lines = question.split("\n")
        if columns:  # The terminal itself would break a line in the middle of a word.
            lines = [fill(line, columns, break_on_hyphens=False) for line in lines]
        self._say(*lines, "Answer y or n:", as_error=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_answered.wait(), self._limits.login_s)
        return not self._is_ending and self._early_input.strip().lower() in (b"y", b"yes")

    async def _free_games_on_silent_links(self, player: OnlinePlayer) -> None:
        windows = self._ssh.server.windows_of(player.identity)
        presences = [self._ssh.presences.get(window) for window in windows]
        await asyncio.gather(*(presence.give_way() for presence in presences if presence))

    # The last words

    def _report_refusal(self, error: BadInput) -> None:
        log.info("%s was refused: %s", self._connection.who, " ".join(str(error).split()))
        # A slip of typing is refused before the application opens, and needs no such advice.
        new_key_found_nothing = self._app and self._player and self._player.is_new
        self._say(f"Error: {error}", _ADVICE_FOR_A_NEW_KEY if new_key_found_nothing else "")

    def _report_bug(self) -> None:
        log.exception("The game of %s failed", self._connection.who)
        apology = "Sorry, the game has a bug and has stopped."
        if self._player and self._player.identity and not self._player.save_failed:
            apology += " It is saved up to that moment."
        self._say(apology)

    def _parting_words(self, player: OnlinePlayer) -> str:
        words = self._farewell
        if player.identity and player.save_failed:
            words += " The server had trouble saving, so some of your play may be lost."
        elif player.identity and self._farewell and self._was_playing:
            words += " Your game is saved."
        if player.is_new and not self._farewell:
            words += f"\n{_ADVICE_FOR_A_NEW_KEY}"
        return words.strip()

    # The application

    async def _play(self, player: OnlinePlayer, first_scene: Callable[[App], None] | None) -> int:
        host = self._make_host()
        if self._is_ending:
            return 0
        with create_app_session(DummyInput(), host.output):
            server = self._ssh.server
            routes = partial(ServerRoutes, server, player, self._ssh.load.is_full)
            app = App(host, player.arcade, routes)
            # Making an application and painting its first frame each take a turn of their own.
            await self._ssh.frame_queue.wait_as_newcomer()
            if self._is_ending:
                return 0
            self._app = app
            self._greet(player, opens_the_menu=first_scene is None)
            self._presence = Presence(app, server, player, self._link)
            self._ssh.presences[player] = self._presence
            self._scheduler.call_later(0, self._feed_early_input)
            monitoring = asyncio.create_task(self._presence.monitor())
            checking = asyncio.create_task(self._upkeep.enforce_limits(player))
            try:
                return await app.run(first_scene)
            finally:
                checking.cancel()
                monitoring.cancel()
                # prompt_toolkit has put back the handler that it found, which is another player's.
                if sys.platform != "win32":
                    asyncio.get_running_loop().remove_signal_handler(signal.SIGWINCH)

    def _make_host(self) -> Host:
        terminal = self._channel.get_terminal_type()
        if terminal is None:
            raise BadInput("playing needs a terminal; add -t, as in: ssh -t HOST mines")
        if terminal == "dumb":
            raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
        output = _ChannelOutput(self._send, self._size)

        def ring() -> None:
            if not self._is_blocked():
                output.bell()

        return Host(
            output,
            abilities_over_ssh(terminal, self._channel.get_environment()),
            Speaker(ring),
            pace=self._pacer,
            holds_input_back=self._holds_input_back,
        )

    def _greet(self, player: OnlinePlayer, *, opens_the_menu: bool) -> None:
        if not player.identity:
            player.arcade.notices.tell("You came with no key, so nothing will be kept")
        self._warn_if_too_large()
        if opens_the_menu:
            if player.is_new:
                player.arcade.notices.tell(_WELCOME.format(player.name))
            remind(self._ssh.server, player)

    def _tell(self, player: OnlinePlayer, notice: str) -> None:
        """A game has one line for notices, so a long notice comes in parts, each in its turn."""
        lines = wrap(notice, self._size().columns - len(_CONTINUED))
        parts = ["".join(text for text, _ in line) for line in lines]
        player.arcade.notices.unread += [part + _CONTINUED for part in parts[:-1]]
        player.arcade.notices.unread.append(parts[-1])
        if self._app:
            self._app.refresh()

    def _fail(self, error: Exception) -> None:
        if self._app:
            self._app.fail(error)

    # Input

    def _feed_early_input(self) -> None:
        """Keys that came before the first frame wait for it."""
        if self._app and not self._app.display.frame.columns:
            self._scheduler.call_later(FIRST_FRAME_POLL_S, self._feed_early_input)
        elif early_input := self._early_input:
            self._early_input = b""
            self._keys.feed(early_input)

    def _take_key(self, text: str) -> None:
        if self._app:
            self._app.receive(text)

    def _holds_input_back(self) -> bool:
        return bool(self._keys.waiting or self._link.unread)

    def _warn_of_dropped_keys(self) -> None:
        notice = f"Input past {self._limits.keys_a_second} keys a second is dropped"
        if self._app and self._app.notice != notice:
            self._app.tell(notice)
            self._app.refresh()

    # Output

    def _window_size(self) -> Size:
        """The client's own size, which is 0 by 0 if it gave none."""
        columns, rows, _, _ = self._channel.get_terminal_size()
        return Size(rows, columns)

    def _size(self) -> Size:
        """The part of the window that is drawn."""
        window = self._window_size()
        return Size(
            rows=min(window.rows or 24, self._limits.lines),
            columns=min(window.columns or 80, self._limits.columns),
        )

    def _warn_if_too_large(self) -> None:
        limits = self._limits
        window = self._window_size()
        if self._app and (window.columns > limits.columns or window.rows > limits.lines):
            notice = f"This server draws at most {limits.columns}x{limits.lines}"
            self._app.arcade.notices.warn("The window is too large", notice)

    def _is_blocked(self) -> bool:
        """Whether the client has stopped reading."""
        return self._channel_is_full or self._link.is_blocked

    def _is_behind(self) -> bool:
        return self._is_blocked() or self._link.flow.is_behind

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # The channel has closed, and `connection_lost` will say so.
            self._link.send(self._channel.write, data)

    def _say(self, *messages: str, as_error: bool = True) -> None:
        """Print lines outside the application. With no terminal, errors go to standard error."""
        text = "".join(f"{printable(message)}\n" for message in messages if message)
        text = self._ssh.server.without_paths(text)
        if self._channel.get_terminal_type() is not None:
            self._send(text.replace("\n", "\r\n").encode())
        elif as_error:
            with suppress(OSError):
                self._channel.write_stderr(text.encode())
        else:
            self._send(text.encode())
