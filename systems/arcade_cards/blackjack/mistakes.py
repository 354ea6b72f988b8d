"""The hands that a player gets wrong, as text that is kept from game to game."""

import re
from collections.abc import Mapping

from arcade_cards.blackjack.solver.chart import ROWS, UPS, Row
from arcade_cards.cards import ACE
from arcade_ecs import BadInput, Option

Case = tuple[Row, int]
"""A cell of the chart: its row, and the dealer's open card."""
HIGHEST_WEIGHT = 9


def name_of(case: Case) -> str:
    (kind, number), up = case
    return f"{kind} {number} {up}"


def case_name(case: Case) -> str:
    """A cell of the chart in words, such as `soft 18 against an ace`."""
    row, up = case
    if row.kind == "insurance":
        return "insurance"
    if row.kind != "pairs":
        hand = f"{row.kind} {row.number}"
    elif row.number == ACE:
        hand = "a pair of aces"
    else:
        hand = f"a pair of {row.number}s"
    dealer = "an ace" if up == ACE else str(up)
    return f"{hand} against {dealer}"


_ALL_CASES = [(Row(kind, number), up) for kind in ROWS for number in ROWS[kind] for up in UPS]
CASES = {name_of(case): case for case in _ALL_CASES}


def update_weight(weights: dict[str, int], case: Case, *, right: bool) -> None:
    """Note an answer. Two right answers make up for a wrong one."""
    name = name_of(case)
    change = -1 if right else 2
    weight = min(weights.pop(name, 0) + change, HIGHEST_WEIGHT)
    if weight > 0 and name in CASES:
        weights[name] = weight


def as_text(weights: Mapping[str, int]) -> str:
    return ",".join(f"{name}={weight}" for name, weight in sorted(weights.items()))


def from_text(text: str) -> dict[str, int]:
    return {name: int(weight) for name, weight in re.findall(r"([a-z0-9 ]+)=([1-9])", text)}


class Mistakes(Option[str]):
    """The hidden option that brings the kept mistakes into a new game."""

    def parse(self, raw: object) -> str:
        if not isinstance(raw, str) or len(raw) > 10_000:
            raise BadInput("the record of mistakes is damaged")
        return as_text({name: weight for name, weight in from_text(raw).items() if name in CASES})
