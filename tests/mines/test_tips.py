"""Every step of a tip is checked by trying all layouts, with none of the solver's code."""

import re
from itertools import product
from random import Random

import pytest

from arcade_mines.components import Cursor
from arcade_mines.files import parse_position
from arcade_mines.screen import palette, words
from arcade_mines.screen.teaching import advice, pages
from arcade_mines.solver import tutor
from arcade_mines.solver.grid import members
from arcade_mines.solver.odds import solve
from arcade_mines.solver.position import Position
from arcade_mines.solver.reasoning import Rule, Step
from arcade_mines.solver.reasons import Reason
from inside import play
from support import sampled


def random_case(seed):
    chance = Random(seed)
    width, height = chance.choice([(6, 2), (5, 3), (4, 4), (7, 2)])
    cells = list(product(range(width), range(height)))
    mines = {cell for cell in cells if chance.random() < 0.3}
    faces = ""
    for y, x in product(range(height), range(width)):
        count = sum(max(abs(x - a), abs(y - b)) == 1 for a, b in mines)
        shown = (x, y) not in mines and count and chance.random() < (0.9 if y == 1 else 0.25)
        faces += str(count) if shown else "H"
    flags = tuple(cell for cell in cells if chance.random() < 0.15)
    return Position.from_faces(width, height, len(mines), faces), flags


def fitting(position, step):
    """The layouts of the cells that a step speaks of, which agree with all that it relies on."""
    counts = step.rule in (Rule.COUNT, Rule.CASES_AND_COUNT)
    around = {n: set(members(position.grid.around(n) & position.hidden)) for n in step.numbers}
    cells = set(members(position.hidden)) if counts else set().union(*around.values())
    free = sorted((cells | step.mines | step.safe) - step.known_mines - step.known_safe)
    for bits in product((False, True), repeat=len(free)):
        mines = step.known_mines | {cell for cell, bit in zip(free, bits, strict=True) if bit}
        fits = all(len(mines & near) == position.number(n) for n, near in around.items())
        if fits and (not counts or len(mines) == position.mines):
            yield mines


def check(position, reason, given):
    mines, safe, supposed = set(given), set(), set()
    for step in reason.steps:
        assert step.known_mines <= mines
        assert step.known_safe <= safe
        layouts = [] if step.rule is Rule.SUPPOSE else list(fitting(position, step))
        if step.rule is Rule.SUPPOSE:
            supposed = step.mines
        elif step.rule is Rule.BROKEN:
            assert not layouts
            return set(), supposed
        else:
            assert layouts
            assert all(step.mines <= layout and not step.safe & layout for layout in layouts)
        mines |= step.mines
        safe |= step.safe
    assert not supposed
    return mines, safe


@pytest.mark.parametrize(
    ("seeds", "wanted_rules"), sampled([(100, set()), (900, set(Rule) - {Rule.CASES})], every=2)
)
def test_every_stated_reason_proves_its_claim(seeds, wanted_rules):
    rules = set()
    for seed in range(seeds):
        position, flags = random_case(seed)
        odds, cell = solve(position), tutor.recommend(position, (0, 0), flags)
        finding = tutor.explain(position, cell, flags)
        given = {position.grid.index(*flag) for flag in flags} & set(members(odds.mines))
        assert bool(finding.safe) == bool(odds.safe)
        if finding.safe:
            assert position.grid.index(*cell) in check(position, finding.safe, given)[1]
            rules |= {step.rule for step in finding.safe.steps}
        elif cell:
            assert finding.risk == pytest.approx(odds.lowest())
        if finding.mine:
            assert finding.mine.cell in check(position, finding.mine, given)[0] - given
        assert all(len(page.brief) <= 50 for page in pages(position, finding))
    assert rules >= wanted_rules


@pytest.mark.parametrize(
    ("text", "cell", "words", "marks"),
    [
        ("3x1x1\n0HH", (1, 0), "marked 0", "✓"),
        ("4x2x2\nHHHH\n11HH", (2, 0), "a 1-1 pattern.", "??✓✓"),
        ("5x2x2\nHHHHH\n11211", (0, 0), "a 1-2-1 pattern.", "●●✓✓✓"),
        ("4x2x2\nHHHH\n1221", (0, 0), "a 1-2-2-1 pattern.", "●●✓✓"),
        ("5x1x1\nH1HHH", (3, 0), "by the mine count", "??✓"),
        ("5x1x2\n1H1HH", (3, 0), "already touches its mine", "◆✓"),
        ("2x2x1\nHH\n11", (0, 0), "best guess: 50% risk", ""),
        ("4x1x2\n1HHH", (2, 0), "The ● is a certain mine", "●"),
    ],
)
def test_the_tutor_says_why_and_marks_what_it_relies_on(text, cell, words, marks):
    position = parse_position(text)
    assert tutor.recommend(position, (0, 0)) == cell
    page = pages(position, tutor.explain(position, cell))[0]
    assert words in page.sentence
    assert sorted(mark for _, mark in page.cells) == sorted(marks)


def test_a_hard_proof_is_walked_from_a_supposed_mine_to_a_broken_number():
    for seed in range(900):
        position, _ = random_case(seed)
        finding = tutor.explain(position, tutor.recommend(position, (0, 0)))
        if finding.safe and finding.safe.steps[-1].rule is Rule.BROKEN:
            break
    first, second, *middle, last = (page.sentence for page in pages(position, finding))
    assert first.startswith("Safe: if ✓ were a mine")
    assert second.startswith("Suppose that ● is a mine")
    assert all(sentence.startswith("Then") for sentence in middle)
    assert last.startswith("But then")


@pytest.mark.exhaustive
def test_a_hard_proof_explains_its_certain_mines_and_calls_nothing_supposed_safe():
    explained = 0
    for seed in range(900):
        position, _ = random_case(seed)
        finding = tutor.explain(position, tutor.recommend(position, (0, 0)))
        if finding.safe and finding.safe.steps[-1].rule is Rule.BROKEN:
            first, *steps = pages(position, finding)
            certain = {c for page in steps if "Certain" in page.sentence for c in page.cells}
            known = {(cell, "●") for cell, mark in first.cells if mark == "◆"}
            assert known <= certain
            assert [mark for _, mark in first.cells if mark != "◆"] == ["✓"]
            explained += len(known)
            for page in steps:
                assert ("would be" in page.sentence) == page.sentence.startswith("Then")
    assert explained


@pytest.mark.exhaustive
def test_what_follows_from_a_supposed_mine_stays_on_the_board_until_a_number_breaks():
    walked = 0
    for seed in range(900):
        position, _ = random_case(seed)
        finding = tutor.explain(position, tutor.recommend(position, (0, 0)))
        if finding.safe and finding.safe.steps[-1].rule is Rule.BROKEN:
            first, *steps = pages(position, finding)
            (tried,) = (cell for cell, mark in first.cells if mark == "✓")
            supposed = [page for page in steps if not page.sentence.startswith("Certain")]
            assert all((tried, "●") in page.cells for page in supposed)
            walked += len(supposed) > 2
    assert walked


def test_a_reduced_pair_asks_for_more_mines():
    position = parse_position("6x2x3\nHHHHHH\nH22HHH")
    step = Step(Rule.PAIR, (position.grid.index(2, 1), position.grid.index(1, 1)), (1, 1))
    assert "needs 1 more mine" in pages(position, tutor.Finding(Reason(0, (step,))))[0].sentence


@pytest.mark.parametrize("size", [(24, 12), (80, 24)])
async def test_a_tip_says_where_to_look_then_why_then_the_cell_and_then_the_steps_behind(size):
    async with play("mines", board="S*...*\n", size=size) as pilot:

        async def step():
            await pilot.press("t")
            await pilot.wait(10)
            return pilot.world.one(Cursor).x, "✓" in pilot.text

        await pilot.press("space", "right", "right", "space", "right", "right")
        assert await step() == (2, False)
        assert all(part in pilot.text for part in ("Look at the marked 1", "[t: why]"))
        await pilot.press("left")
        assert await step() == (1, False)
        assert all(part in pilot.text for part in ("its mine", "◆", "[t: which cell]"))
        assert await step() == (3, True)
        assert all(part in pilot.text for part in ("Safe:", "[t: more]"))
        await step()
        assert all(part in pilot.text for part in ("Certain:", "1/1"))
        assert await step() == (3, True)


@pytest.mark.exhaustive
def test_no_step_before_the_answer_marks_its_cell():
    stepped = 0
    for seed in range(300):
        position, flags = random_case(seed)
        for hidden in members(position.hidden)[:3]:
            cell, finding = tutor.look_back(position, (position.grid.point(hidden),), flags)
            lead_in, (answer, *_) = advice(position, finding, flags)
            assert all(cell not in dict(page.cells) for page in lead_in)
            assert not finding.reason or dict(answer.cells)[cell] == "✓●"[not finding.safe]
            stepped += bool(lead_in)
    assert stepped > 300


@pytest.mark.exhaustive
def test_every_reason_for_a_mine_proves_its_claim():
    for seed in range(300):
        position, _ = random_case(seed)
        for mine in members(solve(position).mines):
            finding = tutor.look_back(position, (position.grid.point(mine),), ())[1]
            assert mine in check(position, finding.mine, ())[0]


@pytest.mark.exhaustive
async def test_a_tip_shows_its_subtraction_and_tells_known_mines_from_deduced_ones():
    async with play("mines", level="expert", seed=1) as pilot:
        await pilot.press("space")
        while "1-2-1" not in pilot.text:
            await pilot.press("space")
            for _ in range(3):
                await pilot.press("t")
                await pilot.wait(1)
        said = " ".join(pilot.text.split())
        sums = re.search(r"known mines \(◆\): (.)−(.)=1, (.)−(.)=2, (.)−(.)=1\.", said)
        lit = pilot.app.scene._view._tiles
        shown = [tile.glyph for row in lit for tile in row if tile.surface is palette.MARKED]
        assert list(sums.groups()[::2]) == shown != ["1", "2", "1"]
        assert sum(tile.glyph == "●" for row in lit for tile in row) == 2


async def test_the_smallest_window_spells_out_a_pattern_a_part_at_a_time():
    async with play("mines", seed=3, size=(24, 12)) as pilot:
        await pilot.press("space")
        assert "t tip" in pilot.text
        for _ in range(3):
            await pilot.press("t")
            await pilot.wait(10)
        assert all(part in pilot.text for part in ("1-2 pattern", "[t: more]"))
        read = []
        for _ in range(12):
            await pilot.press("t")
            read += " ".join(pilot.text.splitlines()[-3:]).split()
        assert all(part in " ".join(read) for part in ("allows only 1 mine", "✓ is safe."))


@pytest.mark.exhaustive
def test_no_word_of_a_reason_is_lost_or_overflows_the_smallest_window():
    for seed in range(300):
        position, _ = random_case(seed)
        whole = pages(position, tutor.explain(position, tutor.recommend(position, (0, 0))))
        parted = words.in_parts(whole, "t", 24, 3)
        if parts := parted[1 : 1 + len(parted) - len(whole)]:
            assert whole[0].sentence.endswith(" ".join(part.sentence for part in parts)[1:])
        assert all(len(words.tip(parted, n, "t", 24, 3)) <= 3 for n in range(len(parted)))


def test_a_long_pattern_says_why_it_holds():
    position = parse_position("5x2x2\nHHHHH\n11211")
    row = tuple(position.grid.index(x, 1) for x in (1, 2, 3))
    finding = tutor.Finding(Reason(0, (Step(Rule.ROW, row, (1, 2, 1)),)))
    assert "1-2 pattern from each end" in pages(position, finding)[1].sentence
