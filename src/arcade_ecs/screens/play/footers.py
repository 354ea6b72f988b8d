"""The lines under a game that is over: where the result stands, what to aim for, and the keys."""

from collections.abc import Sequence

from msgspec import structs

from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.scores import medal_words
from arcade_ecs.session.session import Session
from arcade_ecs.storage.results import TOP, Row
from arcade_ecs.storage.score_pages import Placing
from arcade_ecs.terminal.routes import EndLines
from arcade_ecs.terminal.stage import Footer, Legend, Remark, hint_line, remark_text
from arcade_ecs.view.text import Span, ordinal, text_width

LEAST_COLUMNS = 50
LEAST_LINES = 18
"""A smaller window has room for the keys alone."""
_GAP = ("   ", "")
_ANY_WIDTH = 1000

Phrase = list[Span]


def latest_row(session: Session, seat: int | None) -> Row:
    """The latest result as it will be stored. The database may not have it yet, or ever."""
    assert session.world.result
    note = session.note(0, session.world.result)
    return Row.of(structs.replace(session.header, seat=seat or 0), note)


class FooterWriter:
    """Puts one result into words, and fits the words to a window."""

    def __init__(
        self,
        context: PlayContext,
        row: Row,
        placing: Placing,
        added: EndLines,
        remark: Remark | None,
    ) -> None:
        self._header = context.session.header
        self._is_fixed = context.app.arcade.policy.is_fixed(self._header)
        self._row = row
        self._placing = placing
        self._added = added
        self._remark = remark

    def footers(self, columns: int, lines: int, keys: Legend, more: Legend) -> list[Footer]:
        """Footers from the tallest to the lowest, of which the stage takes the first that fits.

        `keys` begins with the key for a new game, and `more` ends with the two ways out.
        """
        if columns < LEAST_COLUMNS or lines < LEAST_LINES:
            return []
        aim = self._aim()
        standing = self._standing_line(columns)
        code = [("code ", "dim"), (self._row.code, "bold")] if self._row.code else []
        aim_lines = [_fitting([aim, code], columns)]
        if code and code[1] not in aim_lines[0]:
            beside_standing = _with_code(standing, code, columns)
            if beside_standing:
                standing = beside_standing
                code = []
            else:
                aim_lines.append(code)
        commands = more[:-2]
        ways_out = more[-2:]
        brief_keys = hint_line([keys[0], *commands[:2], *keys[1:], *ways_out], columns)
        return [
            [standing, *aim_lines, *_key_lines(keys, more, columns)],
            [standing, aim_lines[-1], brief_keys],
            [_fitting([standing, code, aim], columns), brief_keys],
        ]

    def _standing_line(self, columns: int) -> Phrase:
        """The most telling phrases come first."""
        phrases: list[Phrase] = []
        earlier_win = self._earlier_win()
        if self._remark:
            phrases.append([(remark_text(self._remark), "orange")])
        if earlier_win:
            phrases.append([(f"Your ranked score stays {earlier_win.words}", "cyan")])
        if self._placing.new_medals:
            phrases.append([(medal_words(self._placing.new_medals), "yellow bold")])
        room = columns - sum(text_width([*phrase, _GAP]) for phrase in phrases)
        if self._added.verdict:
            phrases.append([self._added.verdict])
        if not earlier_win:  # The place would be that win's.
            place = self._added.place or self._place(room)
            if place:
                phrases.append([place])
        return _fitting(phrases, columns)

    def _earlier_win(self) -> Row | None:
        """The result that stands, if a winner played on in a game that came to count for less."""
        stored = self._placing.row
        if stored and stored.score != self._row.score and not self._row.shared:
            return stored
        return None

    def _place(self, room: int) -> Span | None:
        placing = self._placing
        level = self._header.level
        if placing.standing and placing.is_best:
            return _shortened(f"★ {placing.standing}", room), "yellow bold"
        if placing.standing:
            return _shortened(placing.standing, room), "cyan"
        if placing.is_best:
            return f"★ Your best yet on {level}", "yellow bold"
        if placing.place and len(placing.top) > 1:
            return f"Your {ordinal(placing.place)} best on {level}", "cyan"
        if placing.place:
            return f"Your first score on {level}", "cyan"
        if placing.top and not self._is_fixed:
            return f"Your best on {level} is {placing.top[0].words}", "cyan"
        return None

    def _aim(self) -> Phrase:
        aim = self._usual_aim() if self._added.aim is None else self._added.aim
        return [("Next: ", "dim"), (aim, "")] if aim else []

    def _usual_aim(self) -> str:
        placing = self._placing
        own_place = placing.place or TOP + 1
        above = placing.top[: own_place - 1]
        if above and self._row.ranked and self._row.score is not None:
            return f"beat {above[-1].words} for {ordinal(len(above))} place"
        if self._header.autopilot:
            return ""
        if placing.open_medals:
            return f"{placing.open_medals[0].feat}, for a medal"
        if placing.top:
            return f"beat {placing.top[0].words}"
        return ""


def _key_lines(keys: Legend, more: Legend, columns: int) -> list[Phrase]:
    one_line = hint_line([*keys, *more], _ANY_WIDTH)
    if text_width(one_line) <= columns:
        return [one_line]
    return [hint_line(keys, columns), hint_line(more, columns)]


def _with_code(line: Phrase, code: Phrase, columns: int) -> Phrase | None:
    """The line and the code, without the code's caption if need be. None if neither fits."""
    spare = columns - text_width([*line, _GAP])
    for form in (code, code[1:]):
        if text_width(form) <= spare:
            return _fitting([line, form], columns)
    return None


def _shortened(words: str, room: int) -> str:
    """Drop clauses from the end until the rest fits."""
    while text_width(words) > room and ", " in words:
        words = words.rpartition(", ")[0]
    return words


def _fitting(phrases: Sequence[Phrase], columns: int) -> Phrase:
    """A line that takes each phrase in turn, if it still fits."""
    line: Phrase = []
    for phrase in filter(None, phrases):
        longer = [*line, _GAP, *phrase] if line else phrase
        if text_width(longer) <= columns:
            line = longer
    return line
