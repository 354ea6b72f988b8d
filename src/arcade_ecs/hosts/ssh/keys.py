"""The server's own key, and those that it admits."""

import os
import re
from pathlib import Path

import asyncssh

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage.folders import cause

LARGEST_BYTES = 1 << 20
_KEY = re.compile(r"\sAAAA[0-9A-Za-z+/]{60}")


def host_key(path: Path) -> asyncssh.SSHKey:
    """It is made once, and is its owner's alone from the first byte."""
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.unlink(missing_ok=True)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        elif path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise BadInput(f"cannot use the host key {path}: {cause(error)}") from None
    except ValueError:
        raise BadInput(f"the host key {path} is damaged; remove it to get a new one") from None


class AuthorizedKeys:
    """A file in OpenSSH's format. A change to it holds from the next login."""

    def __init__(self, path: Path) -> None:
        self._path, self._data = path, b""
        self._keys: asyncssh.SSHAuthorizedKeys | None = None
        self._current()

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        """Raises BadInput if the file is no longer any use."""
        return self._current().validate(key, address, address) is not None

    def _current(self) -> asyncssh.SSHAuthorizedKeys:
        try:
            with self._path.open("rb") as file:
                data = file.read(LARGEST_BYTES + 1)
        except OSError as error:
            raise BadInput(f"cannot read {self._path}: {cause(error)}") from None
        if self._keys is None or data != self._data:
            self._keys, self._data = self._parse(data), data
        return self._keys

    def _parse(self, data: bytes) -> asyncssh.SSHAuthorizedKeys:
        if len(data) > LARGEST_BYTES:
            raise BadInput(f"{self._path} is larger than the limit of 1 MB")
        keys = asyncssh.SSHAuthorizedKeys()
        # asyncssh takes only ASCII, even in the comment after a key.
        text = data.decode("utf-8-sig", "replace").encode("ascii", "replace").decode()
        lines = [line.strip() for line in text.splitlines()]
        wanted = {n: line for n, line in enumerate(lines, 1) if line and line[0] != "#"}
        for number, line in wanted.items():
            # As `cat` leaves them, after a file with no last newline.
            if len(_KEY.findall(line)) > 1:
                raise BadInput(f"line {number} of {self._path} holds two keys; give each a line")
            try:
                asyncssh.import_authorized_keys(line)
            except ValueError:
                raise BadInput(
                    f"line {number} of {self._path} is not a public key; "
                    "give each on one line, as in id_ed25519.pub"
                ) from None
            keys.load(line)
        if not wanted:
            raise BadInput(f"{self._path} holds no public key, so nobody could log in")
        return keys
