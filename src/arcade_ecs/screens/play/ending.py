"""The lines under a game that is over: where the result stands, what to aim for, and the keys."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

from msgspec import structs

from arcade_ecs.contract.results import Medal
from arcade_ecs.engine.events import Outcome
from arcade_ecs.session.session import Session
from arcade_ecs.sharing import days
from arcade_ecs.sharing.codes import Challenge
from arcade_ecs.sharing.shared_games import Day
from arcade_ecs.sharing.sharing_text import sharing_text
from arcade_ecs.storage.results import TOP, Row
from arcade_ecs.storage.score_pages import Placing
from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.text import Span, Text, ordinal, text_width

LEAST_WINDOW = (50, 18)
"""A smaller one has room for the keys alone."""
_GAP = ("   ", "")
_VERBS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.DRAW: "drew"}


def to_beat(challenge: Challenge, session: Session) -> str:
    """For the time of play."""
    if challenge.score is None:
        return f"they {_VERBS[challenge.outcome]}"
    return f"to beat {_result_words(challenge, session)}"


def _result_words(challenge: Challenge, session: Session) -> str:
    assert session.game.sharing
    if challenge.score is None:
        return {Outcome.WON: "a win", Outcome.LOST: "a loss"}.get(challenge.outcome, "a draw")
    return session.game.sharing.score_text(challenge.score)


def medal_words(medals: Sequence[Medal]) -> str:
    return f"New medal{'s' * (len(medals) > 1)}: {', '.join(medal.name for medal in medals)}"


def _merit(outcome: Outcome, score: int | None) -> tuple[float, int]:
    order = Outcome.LOST, Outcome.DRAW, Outcome.WON
    return -inf if score is None else score, order.index(outcome)


class Ending:
    def __init__(self, session: Session, seat: int | None, challenge: Challenge | None) -> None:
        self._session, self._seat, self._challenge = session, seat, challenge
        self.placing = Placing()
        self.today: Day | None = None
        """For a first try, the player's daily games, once they have been read."""

    @property
    def streak(self) -> int:
        """Up to the day of this game, which need not be today."""
        day = self._session.header.daily
        return days.streak(self.today.finished, days.read_day(day)) if self.today and day else 0

    @cached_property
    def _row(self) -> Row:
        """For a game that is over, whose result no longer changes."""
        return self._latest_row()

    def _latest_row(self) -> Row:
        """As it will be stored. The database may not have it yet, or ever."""
        session, world = self._session, self._session.world
        assert world.result
        note = session.note(0, world.result)
        return Row.of(structs.replace(session.header, seat=self._seat or 0), note)

    def text(self) -> str:
        game, header = self._session.game, self._session.header
        return sharing_text(
            self._latest_row(),
            game,
            self.streak,
            by_bot=header.autopilot,
            is_a_servers=days.is_a_servers(header),
        )

    def feet(
        self, size: tuple[int, int], remark: tuple[str, str] | None, keys: Legend, more: Legend
    ) -> list[list[Text]]:
        """For `Stage.feet`. `more` is the keys that get a second line, if all do not fit one."""
        width, height = size
        if width < LEAST_WINDOW[0] or height < LEAST_WINDOW[1]:
            return []
        hints: list[Text] = [hint_line([*keys, *more], 10**3)]
        if text_width(hints[0]) > width:
            hints = [hint_line(keys, width), hint_line(more, width)]
        code = [[("code ", "dim"), (self._row.code, "bold")]] if self._row.code else []
        marked = [[(": ".join(filter(None, remark)), "orange")]] if remark else []
        if earlier := self._earlier_win():
            marked.append([(f"Your ranked score stays {earlier.words}", "cyan")])
        new = self.placing.new_medals
        medals = [[(f"★ {medal_words(new)}", "yellow bold")]] if new else []
        room = width - sum(text_width([*part, _GAP]) for part in (*marked, *medals))
        standing = _fitting([*marked, *medals, *self._standing(room)], width)
        aim = [_fitting([*self._aim(), *code], width)]
        if code and code[0][1] not in aim[0]:  # It goes wherever it has room.
            spare = width - text_width([*standing, _GAP])
            without_caption = code[0][1:]
            if forms := [form for form in (code[0], without_caption) if text_width(form) <= spare]:
                standing = _fitting([standing, forms[0]], width)
                code = []
            else:
                aim += code
        brief = hint_line([keys[0], *more[:-2][:2], *keys[1:], *more[-2:]], width)
        together = _fitting([*filter(None, [standing]), *code, *self._aim()], width)
        return [[standing, *aim, *hints], [standing, aim[-1], brief], [together, brief]]

    def _earlier_win(self) -> Row | None:
        """The result that stands, if a winner played on in a game that came to count for less."""
        stored = self.placing.row
        is_other = stored and stored.score != self._row.score
        return stored if is_other and not self._row.shared else None

    def _standing(self, room: int) -> list[list[Span]]:
        """The most telling first."""
        header, placing, parts = self._session.header, self.placing, []
        if self._challenge:
            parts.append([self._comparison(self._challenge)])
        if self._earlier_win():  # The place would be that result's.
            return parts
        if header.first_try and self.streak:
            days_in_a_row = f"{self.streak} day{'s' * (self.streak > 1)} in a row"
            parts.append([(f"Daily {header.daily}: {days_in_a_row}", "cyan bold")])
        elif placing.standing:
            words = "★ " * placing.is_best + placing.standing
            while text_width(words) > room and ", " in words:
                words = words.rpartition(", ")[0]
            parts.append([(words, "yellow bold" if placing.is_best else "cyan")])
        elif placing.is_best:
            parts.append([(f"★ Your best yet on {header.level}", "yellow bold")])
        elif placing.place and len(placing.top) > 1:
            parts.append([(f"Your {ordinal(placing.place)} best on {header.level}", "cyan")])
        elif placing.place:
            parts.append([(f"Your first score on {header.level}", "cyan")])
        elif placing.top and not (self._challenge or header.daily):
            parts.append([(f"Your best on {header.level} is {placing.top[0].words}", "cyan")])
        return parts

    def _beats(self, theirs: Challenge) -> int:
        own, other = _merit(self._row.outcome, self._row.score), _merit(*theirs[1:3])
        return (own > other) - (own < other)

    def _comparison(self, theirs: Challenge) -> Span:
        session, row = self._session, self._row
        own = _result_words(theirs._replace(outcome=row.outcome, score=row.score), session)
        other = _result_words(theirs, session) + " (aided)" * theirs.aided
        if not (lead := self._beats(theirs)):
            both = _VERBS[row.outcome] if row.score is None else f"have {own}"
            return f"A tie: you both {both}", "yellow bold"
        if lead > 0:
            return f"You beat it: {own} against {other}", "green bold"
        return f"Not beaten: {own} against {other}", "red bold"

    def _answer_to(self, theirs: Challenge) -> str:
        if self._beats(theirs) <= 0 and theirs.score is not None:
            return f"beat {_result_words(theirs, self._session)}"
        if self._beats(theirs) <= 0 and self._row.outcome is not Outcome.WON:
            return "win it"
        return "send your own code back"

    def _aim(self) -> list[list[Span]]:
        placing, header, aim = self.placing, self._session.header, ""
        above = placing.top[: (placing.place or TOP + 1) - 1]
        if header.first_try:
            aim = _next_daily_games(self.today.as_of_today()) if self.today else ""
        elif self._challenge:
            aim = self._answer_to(self._challenge)
        elif above and self._row.ranked and self._row.score is not None:
            aim = f"beat {above[-1].words} for {ordinal(len(above))} place"
        elif placing.open_medals and not header.autopilot:
            aim = f"{placing.open_medals[0].feat}, for a medal"
        elif placing.top and not header.autopilot:
            aim = f"beat {placing.top[0].words}"
        return [[("Next: ", "dim"), (aim, "")]] if aim else []


def _next_daily_games(today: Day) -> str:
    if not today.to_play:
        return f"tomorrow's games, {days.time_left()}"
    if not today.tries:
        return "today's new games"
    return f"today's {' and '.join(today.to_play)}"


def _fitting(parts: Sequence[list[Span]], width: int) -> list[Span]:
    """Each part in turn, if it still fits."""
    line: list[Span] = []
    for part in parts:
        longer = [*line, _GAP, *part] if line else part
        line = longer if text_width(longer) <= width else line
    return line
