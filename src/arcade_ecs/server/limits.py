"""How much of a server anybody may take. docs/serving.md says what happens past each limit."""

from dataclasses import asdict, dataclass
from pathlib import Path

from arcade_ecs.engine.options import Number
from arcade_ecs.storage.settings.file import read_values

LIMITS_FILE = "limits.toml"
_LEAST = {"columns": 80, "lines": 24, "folder_bytes": 1_000_000, "recording_bytes": 100_000}
"""With less, games would not fit. A size that was meant as megabytes would delete recordings."""


@dataclass
class Limits:
    """All parts of a server share one, so a change to it holds everywhere."""

    players: int = 200
    for_a_key: int = 8
    for_an_address: int = 32
    """The loopback address has no limit of its own, since a proxy may stand there."""
    logins: int = 128
    """Connections that are not yet in the arcade."""
    login_s: float = 120
    idle_s: float = 30 * 60
    silent_s: float = 3
    """A game is paused once its client has owed an answer for this long."""
    keepalive_s: float = 15
    keys_a_second: int = 200
    keys_at_once: int = 1000
    columns: int = 240
    lines: int = 72
    solver_s: float = 20
    known_players: int = 2000
    folder_bytes: int = 20 << 20
    recording_bytes: int = 2 << 20
    disk_check_s: float = 30
    rooms_for_a_key: int = 3
    room_days: float = 7

    def read(self, folder: Path) -> None:
        """Take the values of the folder's file, over the defaults. BadInput leaves it as it was."""
        values, options = asdict(Limits()), []
        for name in values:
            least = _LEAST.get(name, 1)
            options.append(option := Number(least, least, 2**31 - 1))
            option.__set_name__(Limits, name)
        vars(self).update(values | read_values(folder / LIMITS_FILE, options))
