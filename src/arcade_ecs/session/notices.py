"""Troubles and other messages that the player has not been told of yet."""

from collections.abc import Callable


class Notices:
    """A queue that any thread may add to, and that the screen empties."""

    def __init__(self) -> None:
        self.unread: list[str] = []
        self.on_failure: Callable[[str], None] = lambda message: None
        """A server sets this, so that its operator hears of a failure too."""
        self._headings_told: set[str] = set()

    def tell(self, message: str) -> None:
        self.unread.append(message)

    def warn(self, heading: str, reason: object) -> None:
        """Like `tell`, but only once for each heading."""
        if heading not in self._headings_told:
            self._headings_told.add(heading)
            self.tell(f"{heading}: {reason}")

    def fail(self, heading: str, reason: object) -> None:
        """Like `warn`, for something that could not be saved."""
        if heading not in self._headings_told:
            self.on_failure(f"{heading}: {reason}")
        self.warn(heading, reason)
