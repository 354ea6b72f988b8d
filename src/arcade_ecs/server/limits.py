"""How much of a server anybody may take, and the games as it offers them.

docs/serving.md says what happens past each limit.
"""

from dataclasses import asdict, dataclass
from pathlib import Path

from arcade_ecs.contract.game import Game
from arcade_ecs.contract.without_files import CatalogueWithoutFiles
from arcade_ecs.engine.options import Number, Options
from arcade_ecs.storage.settings.file import read_values

LIMITS_FILE = "limits.toml"
_LEAST = {"columns": 80, "lines": 24, "folder_bytes": 1_000_000, "recording_bytes": 100_000}
"""With less, games would not fit. A size that was meant as megabytes would delete recordings."""
_MOST = 2**31 - 1


@dataclass
class Limits:
    """The values of limits.toml. All parts of a server share them, so a change holds everywhere."""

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
        """Take the values of the folder's file, over the defaults. BadInput changes nothing."""
        defaults = asdict(Limits())
        options = [_option_for(name) for name in defaults]
        vars(self).update(defaults | read_values(folder / LIMITS_FILE, options))


def _option_for(limit_name: str) -> Number:
    """An option with the limit's name and range, by which the file's value is checked."""
    least = _LEAST.get(limit_name, 1)
    option = Number(least, least, _MOST)
    option.__set_name__(Limits, limit_name)
    return option


class ServedCatalogue(CatalogueWithoutFiles):
    """The games with no option that names a file, and within each game's `server_check`."""

    def check(self, game: Game, options: Options) -> None:
        game.server_check(options)
