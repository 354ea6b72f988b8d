"""How much of a server anybody may take. docs/serving.md says what happens past each limit."""

from typing import NamedTuple


class Limits(NamedTuple):
    players: int = 200
    for_a_key: int = 8
    for_an_address: int = 32
    """The loopback address has no limit of its own, since a proxy may stand there."""
    logins: int = 128
    """Connections that are not yet in the arcade."""
    login_s: float = 20
    idle_s: float = 30 * 60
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
