"""Troubles and other messages that the player has not been told of yet."""

from collections.abc import Callable


class Notices:
    def __init__(self) -> None:
        self.unread: list[str] = []
        self._told: set[str] = set()
        self.on_failure: Callable[[str], None] = lambda message: None

    def tell(self, message: str) -> None:
        self.unread.append(message)

    def fail(self, heading: str, reason: object) -> None:
        """Like `warn`, for something that could not be saved."""
        if heading not in self._told:
            self.on_failure(f"{heading}: {reason}")
        self.warn(heading, reason)

    def warn(self, heading: str, reason: object) -> None:
        """Like `tell`, but only once for each heading."""
        if heading not in self._told:
            self._told.add(heading)
            self.tell(f"{heading}: {reason}")
