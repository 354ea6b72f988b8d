"""Puts a tip into words: where to look, why, the cell, and then each step behind it."""

from collections.abc import Iterator
from typing import NamedTuple

from arcade_ecs import percent
from arcade_mines.screen.sentences import Wording, pattern
from arcade_mines.solver.grid import Place
from arcade_mines.solver.position import Position
from arcade_mines.solver.reasoning import NONE, Rule, Step
from arcade_mines.solver.reasons import Reason, from_supposing
from arcade_mines.solver.tutor import TANGLED, Finding, Flags, numbers_of

WHY_A_ROW = (
    "It is a 1-2 pattern from each end: an outer number allows only 1 mine in the cells that it "
    "shares with the next, whose other mine must lie beyond them."
)


class Page(NamedTuple):
    sentence: str
    brief: str
    """The same in under three lines of 24 columns."""
    numbers: tuple[Place, ...] = ()
    cells: tuple[tuple[Place, str], ...] = ()
    """Hidden cells, each with its mark: `✓` safe, `?` where a mine may be, `●` a mine that this
    step finds, and `◆` or the flag `►` one that was known before."""

    def after(self, words: str) -> "Page":
        return self._replace(sentence=words + self.sentence, brief=words + self.brief)

    def capitalised(self) -> "Page":
        sentence, brief = (text[0].upper() + text[1:] for text in (self.sentence, self.brief))
        return self._replace(sentence=sentence, brief=brief)


class Advice(NamedTuple):
    lead_in: list[Page]
    """Where to look, and why. Neither gives the cell away. A guess has none."""
    pages: list[Page]
    """The answer, and then the steps behind it."""


def advice(position: Position, finding: Finding, flags: Flags = ()) -> Advice:
    reason = finding.reason
    lead = lead_in(position, reason, flags) if reason and numbers_of(reason) else []
    return Advice(lead, pages(position, finding, flags))


def lead_in(position: Position, reason: Reason, flags: Flags) -> list[Page]:
    why = _headline(position, reason, flags, tells=False)[0].capitalised()
    shown = [str(position.number(number)) for number in numbers_of(reason)]
    *most, last = shown
    which = "numbers" if len(shown) > 4 else f"{', '.join(most)} and {last}" if most else last
    look = f"Look at the marked {f'{last}s' if most and {*most} == {last} else which}"
    counts = reason.steps[-1].rule in (Rule.COUNT, Rule.CASES_AND_COUNT)
    return [Page(f"{look}{', and at the mine count' * counts}.", f"{look}.", why.numbers), why]


def pages(position: Position, finding: Finding, flags: Flags = ()) -> list[Page]:
    if reason := finding.reason:
        flagged = position.grid.point(reason.cell) in flags
        verdict = "Safe, despite its flag: " if flagged else "Safe: "
        first, steps = _headline(position, reason, flags)
        first = first.after(verdict if finding.safe else "A mine: ")
        why = [first._replace(sentence=WHY_A_ROW, brief="It is 1-2 from each end.")]
        is_row = reason.steps[-1].rule is Rule.ROW
        return [first, *(why if is_row else ()), *walk(position, steps, flags)]
    if finding.risk is None:
        sentence = TANGLED if finding.tangled else "Every hidden cell is a mine, so it is clear."
        return [Page(sentence, sentence)]
    brief = f"the best guess: {percent(finding.risk)} risk."
    guess = Page(f"No cell is certainly safe. This is {brief}", f"None is safe. This is {brief}")
    if not finding.mine:
        return [guess]
    cells = ((position.grid.point(finding.mine.cell), "●"),)
    guess = guess._replace(sentence=f"{guess.sentence} The ● is a certain mine.", cells=cells)
    return [guess, *walk(position, finding.mine.steps, flags)]


def _headline(
    position: Position, reason: Reason, flags: Flags, tells: bool = True
) -> tuple[Page, tuple[Step, ...]]:
    """The first page, and the steps that follow it. Unless it `tells`, it leaves out the answer."""
    *before, last = reason.steps
    if supposed := from_supposing(reason.steps):
        known = NONE.union(*(step.known_mines for step in supposed))
        certain = known.difference(*(step.mines for step in supposed))
        last, before = Step(Rule.CASES, numbers_of(reason), known_mines=certain), [*reason.steps]
    page = page_of(position, last, flags, tells=tells)
    if last.rule is Rule.MET and (hard := [s for s in before if s.rule is Rule.PAIR]):
        source = f"a {pattern(hard[-1])} pattern" if pattern(hard[-1]) else "a pair of numbers"
        page = page._replace(sentence=f"{page.sentence} It takes {source} to find a ◆ here.")
    marks, point = dict(page.cells), position.grid.point
    is_mine = reason.cell in last.mines
    if tells:
        marks[point(reason.cell)] = "●" if is_mine else "✓"
    else:
        for cell in last.safe | (last.mines if is_mine else NONE):
            marks.pop(point(cell), None)
        if is_mine:
            page = page._replace(sentence=page.sentence.replace(" (●)", ""))
    steps = () if last.rule is Rule.COUNT else tuple(before)
    return page._replace(cells=tuple(marks.items())), steps


def walk(position: Position, steps: tuple[Step, ...], flags: Flags) -> Iterator[Page]:
    """What follows from a supposed mine stays on the board, and is never marked as known."""
    supposed, tried = from_supposing(steps), dict[Place, str]()
    for step in steps:
        lead = "Then " if step in supposed else "Certain: "
        lead = {Rule.SUPPOSE: "", Rule.BROKEN: "But then "}.get(step.rule, lead)
        page = page_of(position, step, flags, supposed=step in supposed)
        if step in supposed:
            page = page._replace(cells=tuple((dict(page.cells) | tried).items()))
            for cells, mark in ((step.mines, "●"), (step.safe, "✓")):
                tried |= dict.fromkeys(map(position.grid.point, cells), mark)
        yield page.after(lead)


def page_of(
    position: Position, step: Step, flags: Flags, supposed: bool = False, tells: bool = True
) -> Page:
    point = position.grid.point
    known = "►" if all(point(cell) in flags for cell in step.known_mines) else "◆"
    marks = dict.fromkeys(step.shared, "?") | dict.fromkeys(step.known_safe, "✓")
    marks |= dict.fromkeys(step.known_mines, known) | dict.fromkeys(step.mines, "●")
    if step.rule is not Rule.COUNT:  # That may clear half the board.
        marks |= dict.fromkeys(step.safe, "✓")
    sentence, brief = Wording(position, step, known, supposed, tells).reason()
    cells = tuple((point(cell), mark) for cell, mark in marks.items())
    return Page(sentence, brief, tuple(map(point, step.numbers)), cells)
