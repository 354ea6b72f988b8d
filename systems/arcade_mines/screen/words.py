"""The lines under the board."""

import re
from collections.abc import Iterable, Mapping, Sequence

from arcade_ecs import Text, percent, text_width, wrap
from arcade_mines.screen.palette import SHADES, Shade
from arcade_mines.screen.sentences import capitalised
from arcade_mines.screen.stamps import Span
from arcade_mines.screen.teaching import Page
from arcade_mines.solver.odds import Odds

WIDE = 70
"""From this many columns, messages are given in full."""
ROOMY = 48
"""From this many columns, the status line has room for captions."""
NARROW = 40
"""Below this many columns, the arcade's own hints are cut short."""


def joined(parts: Iterable[Sequence[Span]], gap: str) -> list[Span]:
    """A line made of the parts, with the gap between them."""
    line: list[Span] = []
    for part in parts:
        if line:
            line.append((gap, ""))
        line += part
    return line


def in_parts(pages: Sequence[Page], key: str, width: int, height: int) -> list[Page]:
    """A tip's pages. A reason too long for the window shows in brief, and then a part at a time."""
    first, *steps = pages
    whole = _lines(first.sentence, _prompt(0, len(pages), key), width)
    if len(whole) <= height or not first.numbers:  # A guess has no reason to spell out.
        return list(pages)
    without_verdict = first.sentence.split(": ", 1)[-1]
    parts = _split_to_fit(without_verdict, key, width, height)
    parts[0] = capitalised(parts[0])
    return [first, *(first._replace(sentence=part, brief=part) for part in parts), *steps]


def _split_to_fit(text: str, key: str, width: int, height: int) -> list[str]:
    """Split at each full stop, at a comma where needed, and between words as a last resort."""
    longest_prompt = _prompt(10, 99, key)

    def fits(part: str) -> bool:
        return len(_lines(part, longest_prompt, width)) <= height

    parts: list[str] = []
    for clause in re.split(r"(?<=[,.]) ", text):
        pieces = [clause] if fits(clause) else clause.split()
        for piece in pieces:
            if parts and not parts[-1].endswith(".") and fits(f"{parts[-1]} {piece}"):
                parts[-1] += f" {piece}"
            else:
                parts.append(piece)
    return parts


def tip(pages: Sequence[Page], number: int, key: str, width: int, height: int) -> list[Text]:
    """A page of a tip, and how to get the next."""
    return _fitting(pages[number], _prompt(number, len(pages), key), width, height)


def lead_in(page: Page, number: int, key: str, width: int, height: int) -> list[Text]:
    """A page before the answer: -2 says where to look, and -1 says why."""
    next_page = "which cell" if number == -1 else "why"
    return _fitting(page, f" [{key}: {next_page}]", width, height)


def _fitting(page: Page, prompt: str, width: int, height: int) -> list[Text]:
    """The page in full if that fits, and otherwise in brief."""
    lines = _lines(page.sentence, prompt, width)
    if len(lines) > height:
        lines = _lines(page.brief, prompt, width)
    return list(lines)


def _lines(text: str, prompt: str, width: int) -> list[list[Span]]:
    """The wrapped text, and after it the prompt, which is never split."""
    *lines, last = wrap([(text, "cyan")], width)
    if text_width(last) + text_width(prompt) <= width:
        return [*lines, [*last, (prompt, "dim")]]
    return [*lines, last, [(prompt.strip(), "dim")]]


def _prompt(number: int, count: int, key: str) -> str:
    """Which page this is, and the key for the next one if there is one."""
    prompt = f" {number}/{count - 1}" if number else ""
    if number + 1 < count:
        caption = "next" if number else "more"
        prompt += f" [{key}: {caption}]"
    return prompt


def buttons(captions: Mapping[str, str], style: str = "cyan") -> list[Span]:
    """A line of buttons from captions by key. A control with no key gets no button."""
    parts = [[(f"[{key}: {text}]", f"{style} @{key}")] for key, text in captions.items() if key]
    return joined(parts, " ")


def seconds(time_ms: int, width: int) -> str:
    """A time, as exactly as there is room for."""
    hundredths = f"{time_ms / 1000:.2f}"
    tenths = hundredths[:-1]
    whole = hundredths[:-3]
    forms = (f"{hundredths} s", f"{hundredths}s", f"{tenths}s", tenths, f"{whole}s")
    return next((form for form in forms if len(form) <= width), "")


def risk(chance: float | None) -> list[Span]:
    return [] if chance is None else [(f"risk {percent(chance)}", "yellow bold")]


def legend(
    chance: float | None, odds: Odds | None, width: int, *, tiles_show_figures: bool
) -> list[Text]:
    """The risk under the cursor and what each shade means, with no entry split between lines."""
    is_wide = width >= WIDE
    entries: list[list[Span]] = []
    if not is_wide:  # The risk has no line of its own, so its room is kept for it.
        text, style = ("", "") if chance is None else risk(chance)[0]
        entries.append([(text.ljust(9), style)])
    for shade in SHADES:
        entries.append(_shade_entry(shade, is_wide=is_wide, tiles_show_figures=tiles_show_figures))
    if odds and odds.interior:
        caption = "the rest " if is_wide else "rest "
        entries.append([(caption, "dim"), (percent(odds.elsewhere), "bold")])

    lines = [entries[0]]
    for entry in entries[1:]:
        if text_width(lines[-1]) + 2 + text_width(entry) <= width:
            lines[-1] = joined([lines[-1], entry], "  ")
        else:
            lines.append(entry)
    if is_wide:
        lines.append(risk(chance))
    return list(lines)


def _shade_entry(shade: Shade, *, is_wide: bool, tiles_show_figures: bool) -> list[Span]:
    style = f"{shade.ink} bold on-{shade.surface.face}"
    if is_wide and tiles_show_figures:  # Then only a certain cell shows its glyph.
        mark = "" if 0 < shade.up_to < 1 else f"{shade.glyph} "
        return [(f" {mark}{shade.words} ", style)]
    swatch = f" {shade.glyph} " if is_wide else shade.glyph
    return [(swatch, style), (f" {shade.words}", "dim")]
