"""The lines under a game that is over.

At first they hold only what is news, and four keys. The details add where the result stands, what
to aim for, the code and the other keys.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from arcade_ecs.contract.results import Medal
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.scores import medal_words
from arcade_ecs.session.session import Session
from arcade_ecs.storage.results import TOP, Row
from arcade_ecs.storage.score_pages import Placing
from arcade_ecs.terminal.routes import EndLines
from arcade_ecs.terminal.stage import Footer, Legend, Remark, hint_line, remark_text
from arcade_ecs.view.keymap import Hint
from arcade_ecs.view.text import Span, ordinal, text_width

LEAST_COLUMNS = 50
LEAST_LINES = 18
"""A smaller window has room for the keys alone."""
_GAP = ("   ", "")
_ANY_WIDTH = 1000

Phrase = list[Span]


def latest_row(session: Session, seat: int | None) -> Row:
    """The latest result with the present marks. The database may not have it yet, or ever."""
    assert session.world.result
    note = session.result_note(session.world.result_count - 1, session.world.result)
    return Row.of(structs.replace(session.header, seat=seat or 0), note)


def row_to_show(latest: Row, stored: Row | None) -> Row:
    """The latest result, as the scores keep it.

    A winner's game may come to count for less as it goes on. Then the stored win is the result,
    unless there is a better score, which is unranked.
    """
    if stored is None or latest.counts_as_much_as(stored):
        return latest
    if latest.score == stored.score:
        return stored
    return latest._replace(ranked=False)


class EndKeys(NamedTuple):
    """The hints of an end screen, by their part in it."""

    new_game: Hint
    next_step: Legend
    """The one other thing that is most worth doing now, if there is any."""
    commands: Legend
    """The game's own."""
    extras: Legend
    """What the arcade offers after every game, such as the replay."""
    details: Legend
    """The key that opens and closes the details, if one was free."""
    ways_out: Legend
    """To the menu, and then out of the arcade."""

    def most_wanted_first(self, *, with_details: bool) -> Legend:
        """For a window that has no room for a footer."""
        if with_details:
            return [self.new_game, *self.details, *self.commands, *self.ways_out, *self.extras]
        return [self.new_game, *self.details, *self.next_step, *self.ways_out[:1]]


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
        self._has_own_end_screen = context.view.shows_result
        self._row = row
        self._placing = placing
        self._added = added
        self._remark = remark

    def footers(
        self, columns: int, lines: int, keys: EndKeys, *, with_details: bool
    ) -> list[Footer]:
        """Footers from the tallest to the lowest, of which the stage takes the first that fits."""
        if columns < LEAST_COLUMNS or lines < LEAST_LINES:
            return []
        if with_details:
            return self._footers_with_details(columns, keys)
        return self._brief_footers(columns, keys)

    def _brief_footers(self, columns: int, keys: EndKeys) -> list[Footer]:
        """The line for news is there even if it is empty, so that late news moves nothing."""
        phrases = self._news(columns)
        if self._added.place:
            phrases.append([self._added.place])
        elif self._placing.is_best and not self._earlier_win():
            phrases.append([("★ Your best yet", "yellow bold")])
        if not (self._has_own_end_screen or self._placing.new_medals):  # There is room for it.
            phrases.append(self._aim())
        shown_keys = [keys.new_game, *keys.next_step, *keys.details, *keys.ways_out[:1]]
        key_line = hint_line(shown_keys, columns)
        return [[*_flowed(phrases, columns), key_line], [_fitting(phrases, columns), key_line]]

    def _footers_with_details(self, columns: int, keys: EndKeys) -> list[Footer]:
        """Only the tallest of these has room for what earned each medal."""
        aim = self._aim()
        phrases = self._standing(columns, room_for_medal=columns)
        standing = _fitting(self._standing(columns, room_for_medal=0), columns)
        other_medals = [[_medal_span([medal], columns)] for medal in self._placing.new_medals[:-1]]
        code = [("code ", "dim"), (self._row.code, "bold")] if self._row.code else []
        all_lines = [*_flowed([*phrases, *other_medals], columns), *_flowed([aim, code], columns)]
        aim_lines = [_fitting([aim, code], columns)]
        if code and code[1] not in aim_lines[0]:
            beside_standing = _with_code(standing, code, columns)
            if beside_standing:
                standing = beside_standing
                code = []
            else:
                aim_lines.append(code)
        key_lines = _key_lines(keys, columns)
        one_key_line = _one_key_line(keys, columns)
        return [
            [*all_lines, *key_lines],
            [standing, *aim_lines, *key_lines],
            [standing, aim_lines[-1], one_key_line],
            [_fitting([standing, code, aim], columns), one_key_line],
        ]

    def _news(self, room_for_medal: int) -> list[Phrase]:
        """What shows with the details or without them, the most telling first."""
        phrases: list[Phrase] = []
        if self._remark:
            phrases.append([(remark_text(self._remark), "dim")])
        earlier_win = self._earlier_win()
        if earlier_win:
            phrases.append([(f"Your ranked score stays {earlier_win.words}", "cyan")])
        if self._added.verdict:
            phrases.append([self._added.verdict])
        if self._placing.new_medals:
            phrases.append([_medal_span(self._placing.new_medals, room_for_medal)])
        return phrases

    def _standing(self, columns: int, *, room_for_medal: int) -> list[Phrase]:
        """The news, and the result's place among the player's others."""
        phrases = self._news(room_for_medal)
        if self._earlier_win():  # The place would be that win's.
            return phrases
        room = columns - sum(text_width([*phrase, _GAP]) for phrase in phrases)
        place = self._added.place or self._place(room)
        return [*phrases, [place]] if place else phrases

    def _earlier_win(self) -> Row | None:
        """The result that stands, if a winner played on in a game that came to count for less."""
        stored = self._placing.row
        if stored and stored.ranked and not self._row.ranked:
            return stored
        return None

    def _place(self, room: int) -> Span | None:
        placing = self._placing
        level = self._header.level
        if placing.standing_words and placing.is_best:
            return _shortened(f"★ {placing.standing_words}", room), "yellow bold"
        if placing.standing_words:
            return _shortened(placing.standing_words, room), "cyan"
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
        if placing.top and not self._is_fixed:  # The level `daily` mixes all days' games.
            return f"beat {placing.top[0].words}"
        return ""


def _medal_span(medals: Sequence[Medal], room: int) -> Span:
    """In too little room, the medal goes without its reason."""
    words = medal_words(medals)
    if text_width(words) > room:
        words = words.partition(" (")[0]
    return words, "yellow bold"


def _key_lines(keys: EndKeys, columns: int) -> list[Phrase]:
    first = [keys.new_game, *keys.extras]
    second = [*keys.commands, *keys.ways_out]
    one_line = hint_line([*first, *second, *keys.details], _ANY_WIDTH)
    if text_width(one_line) <= columns:
        return [one_line]
    return [hint_line([*first, *keys.details], columns), hint_line(second, columns)]


def _one_key_line(keys: EndKeys, columns: int) -> Phrase:
    """As many keys as fit, and always the one that closes the details."""
    closing = [("  ", ""), *hint_line(keys.details, columns)]
    others = [keys.new_game, *keys.commands[:2], *keys.extras, *keys.ways_out]
    return [*hint_line(others, columns - text_width(closing)), *closing]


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


def _flowed(phrases: Sequence[Phrase], columns: int) -> list[Phrase]:
    """At least one line. A phrase that does not fit on a line begins the next."""
    lines: list[Phrase] = [[]]
    for phrase in filter(None, phrases):
        if not lines[-1]:
            lines[-1] = phrase
        elif text_width([*lines[-1], _GAP, *phrase]) <= columns:
            lines[-1] = [*lines[-1], _GAP, *phrase]
        else:
            lines.append(phrase)
    return lines
