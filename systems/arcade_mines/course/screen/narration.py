"""What goes on the board and under it, for the moment that the player is at."""

from collections.abc import Mapping
from typing import NamedTuple

from arcade_course.screen import Paragraph
from arcade_ecs import World, percent
from arcade_mines.components import Board, indexes_with, position
from arcade_mines.course.components import Attempt, Cleared, Course, done_cells
from arcade_mines.course.screen.lessons import WORDINGS
from arcade_mines.course.screen.worked import Worked, odds_for_each_cell, worked
from arcade_mines.screen.sentences import counted
from arcade_mines.screen.teaching import Page
from arcade_mines.screen.tiles import Notes
from arcade_mines.solver.exercises import Exercise
from arcade_mines.solver.grid import cells_of
from arcade_mines.solver.ideas import Idea

_NOTES = {
    "aside": "That is right too, but the task is not done yet.",
    "given": "That flag is right, so it stays.",
    "use chord": "That cell is safe, but try a chord: press {open} on the number next to it.",
    "no chord": "Nothing opens here. A chord needs a number with all its flags, and cells to open.",
    "no cell": "That cell is already open. Move to a hidden one first.",
}
_AFTER_A_TIP = {
    Idea.CHORD: "Now press {open} on the marked number.",
    Idea.GUESS: "Now open a cell with that risk.",
}
_TIP_STEPS = ("tip", "why", "the answer")


class Narration(NamedTuple):
    notes: Notes = Notes()
    paragraphs: tuple[Paragraph, ...] = ()
    offers: Mapping[str, str] = {}
    """What to press next: captions by the names of their controls."""


def narrate(world: World, keys: Mapping[str, str]) -> Narration:
    course = world.one(Course)
    if course.stage == "dealing":
        return Narration(paragraphs=(("Finding a board...", "dim"),))
    narrator = _Narrator(world, keys)
    match course.stage:
        case "example":
            return narrator.example()
        case "task":
            return narrator.task()
        case "right":
            return narrator.right()
        case "wrong":
            return narrator.wrong()


def _what_to_do(answer: Page) -> str:
    marks = {mark for _, mark in answer.cells}
    moves = [
        f"{verb} each {mark}" for verb, mark in (("flag", "●"), ("open", "✓")) if mark in marks
    ]
    return f"Now {' and '.join(moves)}."


class _Narrator:
    """Has a method for each stage of an exercise."""

    def __init__(self, world: World, keys: Mapping[str, str]) -> None:
        self._world = world
        self._keys = {**keys, "open": keys["open"].capitalize()}
        self._board = world.one(Board)
        self._course = world.one(Course)
        self._attempt = world.one(Attempt)
        self._lesson = WORDINGS[self._course.idea]
        assert self._attempt.posed
        self._posed = self._attempt.posed
        seen = position(world)
        flags = (seen.grid.index(*self._board.point(index)) for index in self._posed.flags)
        self._exercise = Exercise(seen, cells_of(flags))
        solutions = worked(self._course.idea, self._exercise)
        if self._attempt.answer < len(solutions):
            self._worked = solutions[self._attempt.answer]
        else:  # A recording may hold a position that today's solver would not have set.
            self._worked = Worked(steps=[Page("", "")], tips=[Page("", "")])

    def _notes(self, page: Page | None, *, is_answer: bool) -> Notes:
        """The page's marks with the player's own moves, or for a guess's answer the odds."""
        marked = page.numbers if page else ()
        marks = dict(page.cells) if page else {}
        if is_answer and self._course.idea is Idea.GUESS:
            odds = odds_for_each_cell(self._exercise)
            return Notes(odds=(odds, self._exercise.position), marked=marked, marks=marks)
        for index in indexes_with(self._world, Cleared):
            marks[self._board.point(index)] = "✓"
        if self._course.stage == "wrong" and self._attempt.cell is not None:
            marks.setdefault(self._board.point(self._attempt.cell), "✗")
        return Notes(marked=marked, marks=marks)

    def example(self) -> Narration:
        steps = self._worked.steps
        number = self._attempt.page
        if number == 0:
            return Narration(Notes(), ((self._lesson.idea, ""),), {"open": "show me"})
        if number > self._posed.steps:
            advice = self._lesson.advice.format_map(self._keys)
            notes = self._notes(steps[-1], is_answer=True)
            return Narration(notes, ((advice, ""),), {"open": "let me try"})
        page = steps[min(number, len(steps)) - 1]
        notes = self._notes(page, is_answer=page is steps[-1])
        return Narration(notes, ((page.sentence, "cyan"),), {"open": "next"})

    def task(self) -> Narration:
        tips = self._worked.tips
        asked = min(self._attempt.page, len(tips))
        page = tips[asked - 1] if asked else None
        note = self._attempt.note
        paragraphs = [(page.sentence, "cyan") if page else (self._lesson.task, "")]
        if note == "more":
            left = set(self._posed.answers[self._attempt.answer]) - done_cells(self._world)
            paragraphs.append((f"Good. {counted(len(left), 'cell')} to go.", "green"))
        elif note in _NOTES:
            paragraphs.append((_NOTES[note], "yellow"))
        elif page is tips[-1]:
            paragraphs.append((_AFTER_A_TIP.get(self._course.idea) or _what_to_do(page), ""))
        filled = tuple((text.format_map(self._keys), style) for text, style in paragraphs)
        offers = {"tip": _TIP_STEPS[asked]} if asked < len(tips) else {}
        return Narration(self._notes(page, is_answer=page is tips[-1]), filled, offers)

    def right(self) -> Narration:
        next_lesson = self._course.next_lesson()
        offers = {"open": "next board"}
        if self._attempt.page:
            verdict = "Right. Now try one without a tip."
        elif not self._course.has_just_passed:
            verdict = "Right!"
        elif next_lesson:
            verdict = "Right! Lesson passed."
            offers = {"open": f"next: {next_lesson.title}"}
        else:
            verdict = "Right! You have passed every lesson."
            offers = {"play": "play a real board", "open": "practise more"}
        return self._with_answer(verdict, "green bold", offers)

    def wrong(self) -> Narration:
        return self._with_answer(self._fault(), "orange bold", {"open": "try another"})

    def _with_answer(self, verdict: str, style: str, offers: Mapping[str, str]) -> Narration:
        answer = self._worked.steps[-1]
        paragraphs = ((verdict, style), (answer.sentence, "cyan"))
        return Narration(self._notes(answer, is_answer=True), paragraphs, offers)

    def _fault(self) -> str:
        assert self._attempt.cell is not None
        cell = self._exercise.position.grid.index(*self._board.point(self._attempt.cell))
        chance = odds_for_each_cell(self._exercise).chance(cell)
        if self._attempt.note == "flagged":
            if chance == 0:
                return "No: the cell that you flagged is safe."
            return "No: the cell that you flagged may be safe."
        if chance == 1:
            return "No: the cell that you opened is a mine."
        if self._course.idea is Idea.GUESS:
            return f"No: your cell had a risk of {percent(chance)}."
        return "No: the cell that you opened may be a mine."
