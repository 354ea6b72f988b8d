"""The server's own key, and those that it admits."""

import logging
import re
from pathlib import Path

import asyncssh

from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.storage.folders import cause, drafting

log = logging.getLogger(__name__)

LARGEST_BYTES = 1 << 20
_KEY = re.compile(r"\sAAAA[0-9A-Za-z+/]{60}")
_QUOTED = r'"(?:\\.|[^"\\])*"'
_OPTIONS = re.compile(rf'(?!(?:ssh|ecdsa|sk)-)(?:[^\s"]|{_QUOTED})+\s+(?=(?:ssh|ecdsa|sk)-)')
"""The options that may stand before a key, with the spaces after them."""
_HONOURED = {"from", "expiry-time", "restrict", "pty", "no-pty", "touch-required"}
_SWITCHES = {"agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc"}
_IGNORED = (
    {"environment", "permitopen", "permitlisten", "tunnel", "no-verify-required"}
    | _SWITCHES
    | {f"no-{switch}" for switch in _SWITCHES}
)
"""The options that are about what nobody gets here anyway."""


def host_key(path: Path) -> asyncssh.SSHKey:
    """The server's private key. It is made once, and is its owner's alone from the first byte."""
    try:
        if not path.exists():
            with drafting(path) as draft:
                draft.touch(0o600, exist_ok=False)
                draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        elif path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise BadInput(f"cannot use the host key {path}: {cause(error)}") from None
    except ValueError:
        raise BadInput(f"the host key {path} is damaged; remove it to get a new one") from None


class AuthorizedKeys:
    """A file in OpenSSH's format. A line that is of no use costs that line, and is logged."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._data = b""
        self._lines: dict[bytes, list[asyncssh.SSHAuthorizedKeys]] = {}
        """By public key, which may have several lines."""
        self._faults: list[str] = []
        self._take(self._read())
        if not self._lines:
            nobody = f"{path} holds no public key, so nobody could log in"
            raise BadInput(self._faults[0] if self._faults else nobody)

    def refresh(self) -> None:
        """Take any change to the file. Raises BadInput if it cannot be read."""
        data = self._read()
        if data != self._data:
            self._take(data)
            log.info("Read %d keys from %s", len(self._lines), self._path)
        while self._faults:
            log.warning("Passing over a key: %s", self._faults.pop(0))

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        lines = self._lines.get(key.public_data, ())
        return any(line.validate(key, address, address) is not None for line in lines)

    def _read(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                data = file.read(LARGEST_BYTES + 1)
        except OSError as error:
            raise BadInput(f"cannot read {self._path}: {cause(error)}") from None
        if len(data) > LARGEST_BYTES:
            raise BadInput(f"{self._path} is larger than the limit of 1 MB")
        return data

    def _take(self, data: bytes) -> None:
        self._data = data
        self._lines = {}
        self._faults = []
        # asyncssh takes only ASCII, even in the comment after a key.
        text = data.decode("utf-8-sig", "replace").encode("ascii", "replace").decode()
        for number, line in enumerate(map(str.strip, text.splitlines()), 1):
            if line and not line.startswith("#"):
                try:
                    key, rules = _parse(line)
                    self._lines.setdefault(key.public_data, []).append(rules)
                except BadInput as error:
                    self._faults.append(f"line {number} of {self._path} {error}")


def _parse(line: str) -> tuple[asyncssh.SSHKey, asyncssh.SSHAuthorizedKeys]:
    """The key of a line, and the line's rules for it. BadInput says what is wrong."""
    if len(_KEY.findall(line)) > 1:  # As `cat` leaves them, after a file with no last newline.
        raise BadInput("holds two keys; give each a line")
    found = _OPTIONS.match(line)
    options = found[0] if found else ""
    try:
        key = asyncssh.import_public_key(line.removeprefix(options))
    except ValueError:
        raise BadInput("is not a public key; give each on one line, as in id_ed25519.pub") from None
    _check_options(options)
    try:
        return key, asyncssh.import_authorized_keys(line)
    except ValueError as error:
        raise BadInput(f"has a bad option: {error}") from None


def _check_options(options: str) -> None:
    unquoted = re.sub(_QUOTED, "", options).lower()
    names = re.findall(r"([^,=\s]+)(?:=[^,]*)?", unquoted)
    for name in names:
        if name not in _HONOURED | _IGNORED:
            raise BadInput(f"has the option {quoted(name)}, which this server does not support")
    terminal = [name for name in names if name in ("restrict", "no-pty", "pty")]
    if terminal and terminal[-1] != "pty":
        raise BadInput(f"has {quoted(terminal[-1])}, but playing needs a terminal; add ,pty")
