"""What is stored with each round, and the statistics and medals that are made from it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from arcade_cards.blackjack.components import (
    Coach,
    Count,
    Countdown,
    Drill,
    Hand,
    Ramp,
    Stake,
    Table,
    worth,
)
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.lessons import answers_in, note_answer
from arcade_cards.blackjack.mistakes import case_name
from arcade_cards.blackjack.options import QUIZZES, money
from arcade_cards.blackjack.rules.count_drills import PACES, WARM_UP, seconds
from arcade_cards.blackjack.solver.chart import Row, chart_for
from arcade_ecs import Medal, Outcome, Played, Statistics, World

DAYS_KEPT = 7
HANDS_SHOWN = 5
MOST_BARS = 32
"""The most points that the line of the bankroll keeps."""
DRILLS_IN_ORDER = {"hard": 20, "soft": 20, "pairs": 20, "deck": 5, "true-count": 10, "indexes": 20}
"""The drills in the order to learn them, and how many of the last answers judge each."""
PASS_MARK = 0.9
_PRACTICE = "practice bankroll"
_BAR_GLYPHS = "▁▂▃▄▅▆▇█"
_TIMED_PACES = [pace.name for pace in PACES if pace != WARM_UP]


class StoredDecision(NamedTuple):
    """A graded decision. A result's details hold it as a list of these fields."""

    kind: str
    number: int
    up: int
    best: str
    right: bool
    cost_cents: float


def _stored_decisions(details: Mapping[str, Any]) -> list[StoredDecision]:
    return [StoredDecision(*fields) for fields in details.get("decisions", ())]


def details_of(world: World) -> dict[str, object]:
    """What is stored with a round's result. Amounts are in money, and not in cents."""
    table = world.one(Table)
    stakes = [stake.bet for _, stake in world.query(Stake)]
    staked = 0 if world.options.drills else sum(stakes) + table.insurance
    details: dict[str, object] = {
        "staked": staked / 100,
        "gain": table.gain / 100,
        "bankroll": worth(world) / 100,
        "hands": len(stakes),
    }
    if world.options.drills:
        details |= _drill_details(world)
    elif not world.over:
        details |= _bet_details(world)
    details |= _decision_details(world)
    count = world.one(Count)
    if count.answer and not count.peeked:
        given, truth = count.answer
        details["count_right"] = given == truth
    return details


def _drill_details(world: World) -> dict[str, object]:
    drill = world.one(Drill).name
    if drill not in QUIZZES or world.over:
        return {}
    if drill != "deck":
        return {"drill": drill}
    deck = world.one(Countdown)
    return {"drill": drill, "pace": PACES[deck.pace].name, "took_ms": deck.took_ms}


def _bet_details(world: World) -> dict[str, object]:
    """The bet, with a counter's edge, or else the rules by which to look up the chart's edge."""
    options = world.options
    details: dict[str, object] = {"bet": world.one(Table).opening_bet / 100}
    if options.coach:
        details["coached"] = True
    if how := _how_the_bet_grew(world):
        details["how"] = how
    placed = world.one(Ramp).placed
    if not placed:
        details["rules"] = list(options.rules)
        return details
    if placed.own and options.coach and options.spreads:
        details["bet_right"] = placed.right
    details["edge"] = round(placed.edge, 6)
    return details


def _how_the_bet_grew(world: World) -> str:
    """What let a round win more than its bet, such as `2 hands, doubled`."""
    hands = [hand for _, (hand, _) in world.query(Hand, Stake)]
    doubles = sum(stake.closed_by == "double" for _, stake in world.query(Stake))
    ways = []
    if hands[0].blackjack:
        ways.append("blackjack")
    if len(hands) > 1:
        ways.append(f"{len(hands)} hands")
    if doubles:
        ways.append("doubled" if doubles == 1 else f"{doubles} doubled")
    return ", ".join(ways)


def _decision_details(world: World) -> dict[str, object]:
    lessons = world.one(Coach).lessons
    if not lessons:
        return {}
    decisions = []
    for lesson in lessons:
        row, up = lesson.case
        grade = lesson.grade
        best = grade.chart or grade.best
        cost_cents = 0 if world.options.drills else grade.cost_cents
        decisions.append(
            list(StoredDecision(row.kind, row.number, up, best, lesson.right, cost_cents))
        )
    by_index = [lesson.grade.index is not None for lesson in lessons]
    if any(by_index):
        return {"decisions": decisions, "by_index": by_index}
    return {"decisions": decisions}


class BlackjackStatistics(Statistics):
    """The bankroll over time, luck, accuracy, the skills to practise and the lessons passed."""

    revision = 4
    by_level = False

    def add(self, played: Played) -> None:
        details = played.details
        day = played.finished_at[:10]
        decisions = _stored_decisions(details)
        by_index = details.get("by_index", [False] * len(decisions))
        for decision, went_by_index in zip(decisions, by_index, strict=True):
            self._add_decision(day, decision)
            drill = "indexes" if went_by_index else decision.kind
            if drill in DRILLS_IN_ORDER:
                self._add_answer(drill, right=decision.right)
        for skill in ("count", "bet"):
            right = details.get(f"{skill}_right")
            if right is not None:
                asked, answered_right = self.summary.get(skill, (0, 0))
                self.summary[skill] = [asked + 1, answered_right + int(right)]
        if "count_right" in details:
            self._add_answer("deck", right=details["count_right"])
        if details.get("drill") in DRILLS_IN_ORDER and details.get("pace") != WARM_UP.name:
            self._add_quiz(details, right=played.outcome is Outcome.WON)
        for lesson, right in answers_in(details, won=played.outcome is Outcome.WON):
            note_answer(self.summary.setdefault("streaks", {}), lesson, right=right)
        if details.get("staked"):
            name = _PRACTICE if played.practice else "bankroll"
            self._add_bankroll(name, round(100 * details["bankroll"]), round(100 * details["gain"]))
        if "bet" in details:
            self._add_luck(details)

    def _add_decision(self, day: str, decision: StoredDecision) -> None:
        days = self.summary.setdefault("days", {})
        overall = self.summary.setdefault("all", [0, 0, 0])
        today = days.setdefault(day, [0, 0, 0])
        for sums in (overall, today):
            graded, right, cost_cents = sums
            sums[:] = [graded + 1, right + int(decision.right), cost_cents + decision.cost_cents]
        if len(days) > DAYS_KEPT:
            del days[min(days)]
        if not decision.right:
            hands = self.summary.setdefault("hands", {})
            name = case_name((Row(decision.kind, decision.number), decision.up))
            cost_cents, times, _best = hands.get(name, (0, 0, ""))
            hands[name] = [cost_cents + decision.cost_cents, times + 1, decision.best]

    def _add_answer(self, drill: str, *, right: bool) -> None:
        """Keep a drill's last answers as text, with 1 for right and 0 for wrong."""
        answers = self.summary.setdefault("answers", {})
        marks = answers.get(drill, "") + ("1" if right else "0")
        answers[drill] = marks[-DRILLS_IN_ORDER[drill] :]

    def _add_quiz(self, details: Mapping[str, Any], *, right: bool) -> None:
        self._add_answer(details["drill"], right=right)
        if right and "pace" in details:
            best_times = self.summary.setdefault("times", {})
            pace = details["pace"]
            took_ms = int(details["took_ms"])
            best_times[pace] = min(best_times.get(pace, took_ms), took_ms)

    def _add_bankroll(self, name: str, cents: int, gain: int) -> None:
        """Extend the bankroll's line. To stay short, it drops every second point when full."""
        first = cents - gain
        fresh = {"line": [first], "every": 1, "rounds": 0, "low": first, "high": first}
        history = self.summary.setdefault(name, fresh)
        history["rounds"] += 1
        history["last"] = cents
        history["low"] = min(history["low"], cents)
        history["high"] = max(history["high"], cents)
        if history["rounds"] % history["every"] == 0:
            history["line"].append(cents)
        if len(history["line"]) > MOST_BARS:
            history["line"] = history["line"][::2]
            history["every"] *= 2

    def _add_luck(self, details: Mapping[str, Any]) -> None:
        """A round deserves its bet times the player's edge, less what its mistakes cost.

        Where the edge is the chart's, the bet is filed under the table's rules, and the chart is
        only worked out when the statistics are shown.
        """
        bet = round(100 * details["bet"])
        gain = round(100 * details["gain"])
        cost = sum(decision.cost_cents for decision in _stored_decisions(details))
        deserved = bet * details.get("edge", 0) - cost
        rules = msgspec.convert(details["rules"], Rules) if "rules" in details else None
        fresh = {"rounds": 0, "gain": 0, "deserved": 0.0, "bets": {}}
        luck = self.summary.setdefault("luck", {})
        sums = luck.setdefault("coached" if details.get("coached") else "alone", fresh)
        sums["rounds"] += 1
        sums["gain"] += gain
        sums["deserved"] += deserved
        if rules:
            key = msgspec.json.encode(rules).decode()
            sums["bets"][key] = sums["bets"].get(key, 0) + bet

    def next_drill(self) -> str:
        """The weakest drill that falls short, or else the first that has too few answers."""
        answers = self.summary.get("answers", {})
        shares = {drill: marks.count("1") / len(marks) for drill, marks in answers.items()}
        failing = [drill for drill in DRILLS_IN_ORDER if shares.get(drill, 1) < PASS_MARK]
        if failing:
            return min(failing, key=shares.__getitem__)
        for drill, needed in DRILLS_IN_ORDER.items():
            if len(answers.get(drill, "")) < needed:
                return drill
        return "mistakes"

    def lead(self) -> str:
        cents = self.kept.get("bankroll")
        return f"bankroll {money(max(cents, 0))}" if isinstance(cents, int) else ""

    def figures(self) -> Mapping[str, str]:
        figures = {}
        if "all" in self.summary:
            graded, right, cents = self.summary["all"]
            figures["accuracy"] = _share(right, graded)
            figures["mistakes cost"] = money(round(cents))
        for skill in ("count", "bet"):
            if skill in self.summary:
                asked, right = self.summary[skill]
                figures[f"{skill} accuracy"] = _share(right, asked)
        figures["next drill"] = self.next_drill()
        return figures

    def tables(self) -> Sequence[Sequence[Sequence[str]]]:
        """The tables that have a row under their heading."""
        tables = [
            list(self._bankroll_rows()),
            list(self._luck_rows()),
            list(self._hand_rows()),
            list(self._drill_rows()),
            list(self._day_rows()),
        ]
        return [rows for rows in tables if len(rows) > 1]

    def _bankroll_rows(self) -> Iterator[Sequence[str]]:
        """The practice tables' bankroll stands in until the player's own has a round."""
        name = "bankroll" if "bankroll" in self.summary else _PRACTICE
        history = self.summary.get(name)
        if not history:
            return
        line = list(history["line"])
        if history["rounds"] % history["every"]:
            line.append(history["last"])
        low = history["low"]
        span = max(history["high"] - low, 1)
        tallest = len(_BAR_GLYPHS) - 1
        bars = "".join(_BAR_GLYPHS[round((cents - low) / span * tallest)] for cents in line)
        rounds = "1 round" if history["rounds"] == 1 else f"{history['rounds']:,} rounds"
        yield f"{name} over {rounds}", "last", "first", "lowest", "highest"
        yield bars, money(history["last"]), money(line[0]), money(low), money(history["high"])

    def _luck_rows(self) -> Iterator[Sequence[str]]:
        """Without the coach no mistake is known, so that row takes the play to be right."""
        yield "play", "result", "deserved", "luck", "rounds"
        for key, name in (("coached", "with the coach"), ("alone", "no coach, if played right")):
            sums = self.summary.get("luck", {}).get(key)
            if not sums:
                continue
            houses_share = sum(
                bets * chart_for(msgspec.json.decode(rules, type=Rules)).edge_percent / 100
                for rules, bets in sums["bets"].items()
            )
            gain = sums["gain"]
            deserved = round(sums["deserved"] - houses_share)
            luck = gain - deserved
            yield (
                name,
                money(gain, "+"),
                money(deserved, "+"),
                money(luck, "+"),
                str(sums["rounds"]),
            )

    def _hand_rows(self) -> Iterator[Sequence[str]]:
        yield "costliest hands", "cost", "times", "better"
        hands = self.summary.get("hands", {})
        costliest_first = sorted(hands, key=hands.get)[::-1]
        for name in costliest_first[:HANDS_SHOWN]:
            cents, times, best = hands[name]
            cost = money(round(cents)) if cents else "-"
            yield name, cost, str(times), best

    def _drill_rows(self) -> Iterator[Sequence[str]]:
        yield "drill", "right lately", ""
        answers = self.summary.get("answers", {})
        times = self.summary.get("times", {})
        best_times = ", ".join(f"{seconds(times[pace])} {pace}" for pace in sorted(times))
        for drill in DRILLS_IN_ORDER:
            if drill in answers:
                marks = answers[drill]
                note = f"best {best_times}" if drill == "deck" and best_times else ""
                yield drill, f"{marks.count('1')}/{len(marks)}", note

    def _day_rows(self) -> Iterator[Sequence[str]]:
        yield "day", "accuracy", "decisions", ""
        for day, (graded, right, _cost) in sorted(self.summary.get("days", {}).items()):
            bar = "█" * round(10 * right / graded)
            yield day, f"{right / graded:.0%}", str(graded), bar


def _share(right: int, total: int) -> str:
    return f"{right}/{total} {right / total:.0%}"


def bets_won(total: int, rounds: int) -> str:
    """A total of scores in words. A round's score is in hundredths of its bet."""
    return f"{total / 100:+,.1f} bets in {rounds:,}"


def _played_right(played: Played, *, by_index: bool) -> bool | None:
    """Whether a hand was played right. None if it had no graded decision of that kind."""
    decisions = _stored_decisions(played.details)
    if not decisions or ("by_index" in played.details) != by_index:
        return None
    return all(decision.right for decision in decisions)


def _followed_the_chart(played: Played) -> bool | None:
    return _played_right(played, by_index=False)


def _followed_an_index(played: Played) -> bool | None:
    return _played_right(played, by_index=True)


def _counted_deck_within(seconds: int, played: Played) -> bool | None:
    if played.details.get("pace") not in _TIMED_PACES:
        return None
    return played.outcome is Outcome.WON and played.details["took_ms"] < 1000 * seconds


def _gave_true_count(played: Played) -> bool | None:
    if played.details.get("drill") != "true-count":
        return None
    return played.outcome is Outcome.WON


def _gave_hidden_count(played: Played) -> bool | None:
    return played.details.get("count_right")


_medal = partial(Medal, practice=True)
"""A medal that drills and coached rounds can earn, though they are not ranked.

The medals are for right answers, since the money won is mostly luck.
"""

MEDALS = (
    _medal("By the book", "play 20 graded hands right in a row", _followed_the_chart, 20),
    _medal("Counter", "count down a deck in 60 s", partial(_counted_deck_within, 60)),
    _medal("Tray reader", "give 10 true counts right in a row", _gave_true_count, 10),
    _medal("Cool head", "give a hidden count 10 times running", _gave_hidden_count, 10),
    _medal("Illustrious", "make 18 index plays right in a row", _followed_an_index, 18),
    _medal("Quick count", "count down a deck in 25 s", partial(_counted_deck_within, 25)),
)
