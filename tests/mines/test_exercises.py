"""Each position of the course is checked by trying all layouts, with none of the solver's code."""

import pickle
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, product
from math import comb

import pytest

from arcade_mines.course.rules import pose
from arcade_mines.solver.exercises import HEIGHT, WIDTH
from arcade_mines.solver.ideas import IDEAS, Idea
from support import sampled

SEEDS = range(12)
CELLS = range(WIDTH * HEIGHT)
ROWS = {Idea.ONE_TWO_ONE: [1, 2, 1], Idea.ONE_TWO_TWO_ONE: [1, 2, 2, 1]}


def around(cell):
    y, x = divmod(cell, WIDTH)
    near = product(range(y - 1, y + 2), range(x - 1, x + 2))
    return {b * WIDTH + a for b, a in near if 0 <= a < WIDTH and 0 <= b < HEIGHT} - {cell}


class Case:
    def __init__(self, posed):
        self.posed, self.mines, self.flags = posed, set(posed.mines), set(posed.flags)
        self.hidden = set(CELLS) - set(posed.opened)
        self.unknown = self.hidden - self.flags
        self.numbers = [cell for cell in posed.opened if around(cell) & self.unknown]
        self.answers = [set(answer) for answer in posed.answers]

    def shown(self, number):
        return len(around(number) & self.mines)

    def need(self, number):
        return self.shown(number) - len(around(number) & self.flags)

    def layouts(self, numbers):
        """Of the cells that these numbers touch."""
        found, seen = [set()], set()
        for number in numbers:
            new = around(number) & self.unknown - seen
            found = [
                layout | set(more)
                for layout in found
                if (lacks := self.need(number) - len(layout & around(number))) >= 0
                for more in combinations(new, lacks)
            ]
            seen |= new
        return found, seen

    def forced(self, numbers):
        found, cells = self.layouts(numbers)
        return {cell for cell in cells if len({cell in layout for layout in found}) == 1}

    def forced_by_any(self, count):
        return set().union(*map(self.forced, combinations(self.numbers, count)))

    def risks(self):
        found, frontier = self.layouts(self.numbers)
        rest, left = self.unknown - frontier, len(self.mines - self.flags)
        risks, total = dict.fromkeys(self.unknown, Fraction(0)), 0
        for layout in (layout for layout in found if len(layout) <= left):
            total += (ways := comb(len(rest), left - len(layout)))
            for cell in layout:
                risks[cell] += ways
            for cell in rest:
                risks[cell] += Fraction(ways * (left - len(layout)), len(rest))
        return {cell: weight / total for cell, weight in risks.items()}


@cache
def cases(idea):
    return [Case(pose(idea, seed, 0)[0]) for seed in SEEDS]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("idea", sampled(IDEAS[:-1], every=4))
def test_every_answer_is_forced_and_every_certain_cell_is_accepted(idea):
    for case in cases(idea):
        certain = {cell for cell, risk in case.risks().items() if risk in (0, 1)}
        assert set(case.posed.certain) - case.flags == certain
        assert all(answer and answer <= certain for answer in case.answers)


@pytest.mark.parametrize("idea", sampled(IDEAS, every=4))
def test_positions_are_fresh_and_one_number_gives_each_of_their_flags_away(idea):
    assert len({(case.posed.mines, case.posed.opened) for case in cases(idea)}) == len(SEEDS)
    for case in cases(idea):
        full = [n for n in case.posed.opened if case.shown(n) == len(around(n) & case.hidden)]
        assert case.flags <= set().union(*map(around, full))


@pytest.mark.parametrize("idea", IDEAS[:3])
def test_the_first_lessons_take_one_number_and_accept_any(idea):
    for case in cases(idea):
        by_one = [cells for number in case.numbers if (cells := case.forced([number]))]
        assert case.answers == by_one
        for answer in case.answers:
            assert answer <= case.mines if idea is Idea.NUMBERS else not answer & case.mines
            assert len(answer) > (idea is Idea.CHORD)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("idea", IDEAS[3:])
def test_after_the_first_lessons_no_single_number_settles_a_cell(idea):
    assert not any(case.forced_by_any(1) for case in cases(idea))


@pytest.mark.parametrize("idea", [Idea.ONE_ONE, Idea.ONE_TWO, Idea.SUBTRACTION])
def test_every_pair_that_settles_a_cell_is_the_pattern_of_the_lesson(idea):
    for case in cases(idea):
        pairs = [pair for pair in combinations(case.numbers, 2) if case.forced(pair)]
        assert pairs
        for pair in pairs:
            shown, needs = sorted(map(case.shown, pair)), sorted(map(case.need, pair))
            if idea is Idea.SUBTRACTION:
                assert needs in ([1, 1], [1, 2])
            else:
                assert shown == needs == [int(number) for number in idea.split("-")]


def test_subtraction_is_needed_for_every_answer_of_its_lesson():
    for case in cases(Idea.SUBTRACTION):
        plain = [number for number in case.numbers if case.need(number) == case.shown(number)]
        assert not any(a <= case.forced(p) for a in case.answers for p in combinations(plain, 2))


@pytest.mark.parametrize("idea", ROWS)
def test_a_long_pattern_takes_its_whole_row_and_no_pair_gives_its_answer(idea):
    for case in cases(idea):
        rows = [
            row
            for first, step in product(case.numbers, (1, WIDTH))
            if set(row := [first + step * n for n in range(len(ROWS[idea]))]) <= set(case.numbers)
            and list(map(case.shown, row)) == list(map(case.need, row)) == ROWS[idea]
        ]
        for answer in case.answers:
            assert any(case.forced(row) == answer for row in rows)
            assert not any(answer <= case.forced(pair) for pair in combinations(case.numbers, 2))
        assert case.forced_by_any(2) <= set().union(*case.answers)


@pytest.mark.parametrize("idea", [Idea.WHAT_IF, Idea.COUNT, Idea.GUESS])
def test_in_the_last_lessons_no_pair_settles_a_cell(idea):
    assert not any(case.forced_by_any(2) for case in cases(idea))


def test_what_if_needs_no_mine_count_and_the_mine_count_is_needed_in_its_own_lesson():
    for case in cases(Idea.WHAT_IF):
        assert set().union(*case.answers) <= case.forced(case.numbers)
    assert not any(case.forced(case.numbers) for case in cases(Idea.COUNT))


def test_a_best_guess_is_forced_and_clearly_safer_than_all_other_cells():
    for case in cases(Idea.GUESS):
        risks, best = case.risks(), set().union(*case.answers)
        least = min(risks.values())
        assert 0 < least < max(risks.values()) < 1
        assert all(risk == least if c in best else risk > least + 0.07 for c, risk in risks.items())


def test_a_position_can_be_found_in_another_process():
    question = partial(pose, Idea.ONE_TWO, 1, 0)
    assert pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(question))())) == question()
