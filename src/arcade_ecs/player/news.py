"""Troubles and other messages that the player has not been told of yet."""


class News:
    def __init__(self) -> None:
        self.unread: list[str] = []
        self._told: set[str] = set()

    def tell(self, message: str) -> None:
        self.unread.append(message)

    def warn(self, heading: str, reason: object) -> None:
        """Like `tell`, but only once for each heading."""
        if heading not in self._told:
            self._told.add(heading)
            self.tell(f"{heading}: {reason}")
