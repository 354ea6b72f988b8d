"""Puts a tip into words: where to look, why, the cell, and then each step behind it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from arcade_ecs import percent
from arcade_mines.screen.sentences import Wording, capitalised, pattern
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
    """A page of a tip: its words, and what it marks on the board."""

    sentence: str
    brief: str
    """The same in under three lines of 24 columns."""
    numbers: tuple[Place, ...] = ()
    cells: tuple[tuple[Place, str], ...] = ()
    """Hidden cells, each with its mark: `✓` safe, `?` where a mine may be, `●` a mine that this
    step finds, and `◆` or the flag `►` a mine that was known before."""

    def prefixed(self, words: str) -> "Page":
        return self._replace(sentence=words + self.sentence, brief=words + self.brief)

    def capitalised(self) -> "Page":
        return self._replace(sentence=capitalised(self.sentence), brief=capitalised(self.brief))

    def with_marks(self, marks: Mapping[Place, str]) -> "Page":
        """The page with more marks, which replace any that those cells have."""
        return self._replace(cells=tuple({**dict(self.cells), **marks}.items()))


class Advice(NamedTuple):
    """A whole tip."""

    lead_in: list[Page]
    """Where to look, and why. Neither page gives the cell away. A guess has none."""
    pages: list[Page]
    """The answer, and then the steps behind it."""


def advice(position: Position, finding: Finding, flags: Flags = ()) -> Advice:
    reason = finding.reason
    lead = lead_in(position, reason, flags) if reason and numbers_of(reason) else []
    return Advice(lead, pages(position, finding, flags))


def lead_in(position: Position, reason: Reason, flags: Flags) -> list[Page]:
    """The two pages before the answer: where to look, and why."""
    why = _headline(position, reason, flags, shows_answer=False).capitalised()
    digits = [str(position.number(number)) for number in numbers_of(reason)]
    look = f"Look at the marked {_listed(digits)}"
    uses_count = reason.steps[-1].rule in (Rule.COUNT, Rule.CASES_AND_COUNT)
    sentence = f"{look}, and at the mine count." if uses_count else f"{look}."
    return [Page(sentence, f"{look}.", why.numbers), why]


def _listed(digits: list[str]) -> str:
    """Such as `2`, `1s`, or `1, 2 and 1`."""
    *others, last = digits
    if not others:
        return last
    if set(others) == {last}:
        return f"{last}s"
    if len(digits) > 4:
        return "numbers"
    return f"{', '.join(others)} and {last}"


def pages(position: Position, finding: Finding, flags: Flags = ()) -> list[Page]:
    """The answer, and then the steps behind it."""
    reason = finding.reason
    if reason is None:
        return _pages_with_no_certain_cell(position, finding, flags)
    if not finding.safe:
        verdict = "A mine: "
    elif position.grid.point(reason.cell) in flags:
        verdict = "Safe, despite its flag: "
    else:
        verdict = "Safe: "
    answer = _headline(position, reason, flags, shows_answer=True).prefixed(verdict)
    found = [answer]
    if reason.steps[-1].rule is Rule.ROW:
        found.append(answer._replace(sentence=WHY_A_ROW, brief="It is 1-2 from each end."))
    found += walk(position, _steps_behind_headline(reason), flags)
    return found


def _pages_with_no_certain_cell(position: Position, finding: Finding, flags: Flags) -> list[Page]:
    if finding.risk is None:
        sentence = TANGLED if finding.tangled else "Every hidden cell is a mine, so it is clear."
        return [Page(sentence, sentence)]
    best = f"This is the best guess: {percent(finding.risk)} risk."
    guess = Page(f"No cell is certainly safe. {best}", f"None is safe. {best}")
    if not finding.mine:
        return [guess]
    guess = guess._replace(sentence=f"{guess.sentence} The ● is a certain mine.")
    guess = guess.with_marks({position.grid.point(finding.mine.cell): "●"})
    return [guess, *walk(position, finding.mine.steps, flags)]


def _headline_step(reason: Reason) -> Step:
    """The step that sums a reason up: its last, or one that stands for a whole supposition."""
    supposed = from_supposing(reason.steps)
    if not supposed:
        return reason.steps[-1]
    mines_used = NONE.union(*(step.known_mines for step in supposed))
    certain_mines = mines_used.difference(*(step.mines for step in supposed))
    return Step(Rule.CASES, numbers_of(reason), known_mines=certain_mines)


def _steps_behind_headline(reason: Reason) -> tuple[Step, ...]:
    if from_supposing(reason.steps):
        return reason.steps
    if reason.steps[-1].rule is Rule.COUNT:  # That would go through every mine on the board.
        return ()
    return reason.steps[:-1]


def _headline(position: Position, reason: Reason, flags: Flags, *, shows_answer: bool) -> Page:
    """The page that sums a reason up."""
    step = _headline_step(reason)
    page = page_of(position, step, flags, shows_answer=shows_answer)
    pairs = [earlier for earlier in reason.steps if earlier.rule is Rule.PAIR]
    if step.rule is Rule.MET and pairs:
        name = pattern(pairs[-1])
        source = f"a {name} pattern" if name else "a pair of numbers"
        page = page._replace(sentence=f"{page.sentence} It takes {source} to find a ◆ here.")

    is_mine = reason.cell in step.mines
    if shows_answer:
        return page.with_marks({position.grid.point(reason.cell): "●" if is_mine else "✓"})
    answers = set(map(position.grid.point, step.safe))
    if is_mine:
        answers.update(map(position.grid.point, step.mines))
        page = page._replace(sentence=page.sentence.replace(" (●)", ""))
    other_cells = tuple((place, mark) for place, mark in page.cells if place not in answers)
    return page._replace(cells=other_cells)


def walk(position: Position, steps: tuple[Step, ...], flags: Flags) -> Iterator[Page]:
    """A page for each step.

    What follows from a supposed mine stays on the board, and is never marked as known.
    """
    supposed = from_supposing(steps)
    supposed_marks: dict[Place, str] = {}
    for step in steps:
        is_supposed = step in supposed
        page = page_of(position, step, flags, supposed=is_supposed)
        if is_supposed:
            page = page.with_marks(supposed_marks)
            supposed_marks |= dict.fromkeys(map(position.grid.point, step.mines), "●")
            supposed_marks |= dict.fromkeys(map(position.grid.point, step.safe), "✓")
        if step.rule is Rule.SUPPOSE:
            yield page
        elif step.rule is Rule.BROKEN:
            yield page.prefixed("But then ")
        else:
            yield page.prefixed("Then " if is_supposed else "Certain: ")


def page_of(
    position: Position,
    step: Step,
    flags: Flags,
    *,
    supposed: bool = False,
    shows_answer: bool = True,
) -> Page:
    """The words and the marks for a step."""
    point = position.grid.point
    known_mark = "►" if all(point(cell) in flags for cell in step.known_mines) else "◆"
    marks = dict.fromkeys(step.shared, "?")
    marks |= dict.fromkeys(step.known_safe, "✓")
    marks |= dict.fromkeys(step.known_mines, known_mark)
    marks |= dict.fromkeys(step.mines, "●")
    if step.rule is not Rule.COUNT:  # The count may clear half the board.
        marks |= dict.fromkeys(step.safe, "✓")
    wording = Wording(position, step, known_mark, supposed=supposed, shows_answer=shows_answer)
    sentence, brief = wording.reason()
    cells = tuple((point(cell), mark) for cell, mark in marks.items())
    return Page(sentence, brief, tuple(map(point, step.numbers)), cells)
