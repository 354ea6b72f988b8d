"""One file that a recording is written to."""

from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from arcade_ecs.storage.locks import Claim


class Destination:
    """What cannot be written is kept, and tried again with the next write.

    `size` bytes of the file stay, and `unwritten` follows them. It is opened at the first write,
    and claimed then if `claim` is a function.
    """

    def __init__(
        self, path: Path, claim: Claim | Callable[[], Claim | None], unwritten: bytes, size: int = 0
    ) -> None:
        self.path, self.size = path, size
        self._claim: Claim | Callable[[], Claim | None] | None = claim
        self._unwritten = bytearray(unwritten)
        self._file: FileIO | None = None

    def append(self, data: bytes) -> None:
        """Raises OSError."""
        self._unwritten += data
        file = self._file or self._open()
        try:
            while self._unwritten:
                written = file.write(self._unwritten)
                self.size += written
                del self._unwritten[:written]
        except OSError:
            if not self.size:
                self.delete()
            raise

    def _open(self) -> FileIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if callable(self._claim):
            self._claim = self._claim()
        self._file = file = FileIO(self.path, "r+" if self.size else "w")
        if self.size:
            file.seek(file.truncate(self.size))
        return file

    def delete(self) -> None:
        if self._file:
            self._close_file()
            with suppress(OSError):
                if self.path.is_file():  # Never a device or a pipe that `--record` named.
                    self.path.unlink()

    def close(self) -> None:
        if self._unwritten and self._file:
            with suppress(OSError), self.path.open("rb") as file:
                has_header = file.readline(self.size).endswith(b"\n")
                file.close()
                if not has_header:
                    self.delete()
        self._close_file()
        if isinstance(self._claim, Claim):
            self._claim.release()

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()
