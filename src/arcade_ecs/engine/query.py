"""The answer to one query, kept up to date as entities come, change and go."""

from bisect import bisect_left
from collections.abc import Mapping
from operator import itemgetter
from typing import Any

Row = tuple[int, Any]
"""An entity with its component, or with a tuple of them where the query names several types."""

_entity_of = itemgetter(0)


class Query:
    """The entities that have some types of component, oldest first.

    A system may be walking a list that was handed out, so the first change after that goes to a
    copy. A flat copy is far cheaper than a new search.
    """

    __slots__ = ("_kinds", "_pick", "is_handed_out", "rows")

    def __init__(self, kinds: tuple[type, ...], found: list[Row]) -> None:
        self._kinds = frozenset(kinds)
        self._pick = itemgetter(*kinds)
        self.rows = sorted(found, key=_entity_of)  # esper's own order depends on history.
        self.is_handed_out = False

    def offer(self, entity: int, components: Mapping[type, object]) -> None:
        """Add or renew an entity's row, if its components are all that the query needs."""
        if not components.keys() >= self._kinds:
            return
        row = (entity, self._pick(components))
        rows = self._rows_to_change()
        if not rows or rows[-1][0] < entity:
            rows.append(row)
            return
        place = bisect_left(rows, entity, key=_entity_of)
        if rows[place][0] == entity:
            rows[place] = row
        else:
            rows.insert(place, row)

    def discard(self, entity: int) -> None:
        place = bisect_left(self.rows, entity, key=_entity_of)
        if place < len(self.rows) and self.rows[place][0] == entity:
            del self._rows_to_change()[place]

    def _rows_to_change(self) -> list[Row]:
        if self.is_handed_out:
            self.rows = self.rows.copy()
            self.is_handed_out = False
        return self.rows
