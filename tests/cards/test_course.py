"""Learn Blackjack, through its keys and its screen."""

import re

import pytest

from arcade_cards.blackjack.components import IndexDrill, Quiz, active_hand, up_card
from arcade_cards.blackjack.course.components import Course, Exercise
from arcade_cards.blackjack.course.pages import PAGES
from arcade_cards.blackjack.course.screen.view import SMALLEST
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.lessons import COURSE, SYLLABUS
from arcade_cards.blackjack.solver.chart import ROWS, UPS, Row, chart_for
from arcade_cards.blackjack.solver.hi_lo import average_round
from arcade_cards.blackjack.solver.indexes import indexes_for
from arcade_ecs.testing import check, play
from released_3 import copy_of

KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "x", "surrender": "u"}
KEYS |= {"insure": "y", "decline": "n"}
ANSWER_MS = 400
"""Long enough for a deal or a grade, and too short for the next hand to come by itself."""


def mark_of(pilot, title):
    """The tick, dot or faint point before a lesson in the list."""
    return re.search(rf"^ *(\S) [ ▸]{title}", pilot.text, re.MULTILINE)[1]


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await pilot.wait(ANSWER_MS)


async def read_the_example(pilot):
    await press(pilot, *["enter"] * len(PAGES[pilot.world.one(Course).lesson]))


def charts_key(world):
    best, *_ = chart_for(Rules()).plays(active_hand(world).values, up_card(world))
    return KEYS[best]


async def answer_rightly(pilot, lesson):
    world = pilot.world
    if lesson == "cards":
        await press(pilot, *str(world.one(Exercise).hand.total), "enter")
    elif lesson == "plays":
        await press(pilot, KEYS[world.one(Exercise).wanted])
    elif lesson in ("count", "true-count"):
        while world.one(Quiz).stage != "asking":
            await pilot.press("enter")
        await press(pilot, *str(round(world.one(Quiz).truth)), "enter")
    elif lesson == "indexes":
        posed = world.one(IndexDrill).posed
        above, index, below = posed.index
        await press(pilot, KEYS[above if posed.true >= index else below])
    else:
        await press(pilot, charts_key(world))


async def miss_a_soft_hand(pilot):
    await press(pilot, "u")  # No soft hand is ever surrendered.


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [(80, 24), (SMALLEST[0], SMALLEST[1] + 2)])
async def test_every_page_shows_all_its_words_and_cards(size):
    async with play(COURSE, size=size, ascii=True, no_scenery=True) as pilot:
        for lesson in SYLLABUS.lessons:
            for number, page in enumerate(PAGES[lesson.name]):
                if number:
                    await press(pilot, "enter")
                groups = [group for row in page.rows for group in row]
                cards = [card[:-1] for group in groups for card in group.cards.split()]
                wanted = [lesson.title, "[enter: ", *re.sub(r"\{\w+\}", "", page.words).split()]
                wanted += [group.caption for group in groups]
                wanted += [card for card in cards if not card.startswith("?")]
                wanted += [cell for line in page.printed for cell in line]
                assert [words for words in wanted if words not in pilot.text] == [], pilot.text
                assert pilot.text.isascii()
            await press(pilot, "n")


@pytest.mark.exhaustive
@pytest.mark.parametrize("lesson", SYLLABUS.lessons[:-1], ids=SYLLABUS.names[:-1])
async def test_right_answers_in_a_row_tick_a_lesson_and_lead_to_the_next(lesson, tmp_path):
    following = SYLLABUS.after(lesson.name, 1)
    async with play(COURSE, lesson=lesson.name, folder=tmp_path) as pilot:
        await read_the_example(pilot)
        for streak in range(lesson.to_pass):
            if streak:
                await press(pilot, "enter")
            assert f"Right in a row {streak}/{lesson.to_pass}" in pilot.text
            await answer_rightly(pilot, lesson.name)
            assert not re.search("Bankroll|ranked|YOU WIN", pilot.text)
        await pilot.wait(5000)
        assert "Lesson passed" in pilot.text
        assert f"next: {following.title}" in pilot.text
    async with play(COURSE, folder=tmp_path) as pilot:
        assert mark_of(pilot, lesson.title) == "✓"
        await press(pilot, "enter")
        assert f"▸{following.title}" in pilot.text


async def test_the_course_ends_on_how_little_counting_earns():
    async with play(COURSE, lesson="earnings") as pilot:
        await press(pilot, "enter", "enter")
        assert "Counting earns very little" in re.sub(r"\s+", " ", pilot.text)
        await press(pilot, "enter")
        assert mark_of(pilot, "What counting earns") == "✓"


@pytest.mark.exhaustive
async def test_a_wrong_answer_breaks_the_streak_and_one_with_help_does_not_count():
    async with play(COURSE, lesson="soft") as pilot:
        await read_the_example(pilot)
        await answer_rightly(pilot, "soft")
        await press(pilot, "enter", "t")
        await answer_rightly(pilot, "soft")
        assert "Right in a row 1/10" in pilot.text
        await press(pilot, "enter")
        await miss_a_soft_hand(pilot)
        assert "Right in a row 0/10" in pilot.text


async def test_answers_under_the_last_release_tick_or_begin_their_lessons(tmp_path):
    async with play(COURSE, folder=copy_of("player", tmp_path / "player")) as pilot:
        titles = ("The count", "Hard totals", "The true count", "The indexes", "Pairs")
        assert [mark_of(pilot, title) for title in titles] == ["✓", "•", "•", "•", "·"]


@pytest.mark.exhaustive
async def test_a_streak_from_a_drill_goes_on_in_the_course_and_a_tick_stays(tmp_path):
    async with play("blackjack", drill="soft", folder=tmp_path) as pilot:
        for _ in range(9):
            await press(pilot, "enter")
            await answer_rightly(pilot, "soft")
    async with play(COURSE, lesson="soft", folder=tmp_path) as pilot:
        await read_the_example(pilot)
        await answer_rightly(pilot, "soft")
        assert "Lesson passed" in pilot.text
    async with play("blackjack", drill="soft", folder=tmp_path) as pilot:
        await press(pilot, "enter")
        await miss_a_soft_hand(pilot)
    async with play(COURSE, folder=tmp_path) as pilot:
        assert mark_of(pilot, "Soft totals") == "✓"


@pytest.mark.exhaustive
async def test_the_courses_answers_are_blackjacks_and_its_bankroll_is_untouched(tmp_path):
    async with play("blackjack", bankroll=77, folder=tmp_path):
        pass
    async with play(COURSE, lesson="soft", folder=tmp_path) as pilot:
        await read_the_example(pilot)
        await miss_a_soft_hand(pilot)
        missed = re.search(r"Soft \d+ against (an ace|\d+)", pilot.text)[0]
    async with play("blackjack", drill="mistakes", folder=tmp_path) as pilot:
        await pilot.wait(ANSWER_MS)
        await miss_a_soft_hand(pilot)
        assert missed in pilot.text
    async with play("blackjack", folder=tmp_path) as pilot:
        assert "Bankroll 77.00" in pilot.text
    async with play(folder=tmp_path, size=(120, 50)) as pilot:
        await pilot.click(*pilot.find("Scores"))
        while "accuracy" not in pilot.text:
            before = pilot.text
            await pilot.press("enter")
            assert pilot.text != before, before
        assert "0/2 0%" in pilot.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("options", "keys", "title"),
    [
        ({"coach": True, "shoe": "10,10,6,8"}, "enter s", "Hard totals"),
        ({"coach": True, "shoe": "8,6,8,10,2,3"}, "enter h", "Pairs"),
        ({"coach": True, "shoe": "10,A,9,5"}, "enter y", "The five plays"),
        ({"drill": "soft"}, "enter u", "Soft totals"),
        ({"drill": "true-count"}, "enter 9 9 enter", "The true count"),
        ({"ask_count": 1, "shoe": "10,10,10,8"}, "enter s 9 enter", "The count"),
    ],
)
async def test_a_mistake_leads_to_its_lesson_and_esc_comes_back(options, keys, title):
    async with play("blackjack", deal_speed=10, **options) as pilot:
        assert "e lesson" not in pilot.text
        await press(pilot, *keys.split())
        assert "e lesson" in pilot.text
        table = pilot.world
        await press(pilot, "e")
        assert f"▸{title}" in pilot.text
        await press(pilot, "esc")
        assert pilot.world is table


@pytest.mark.exhaustive
async def test_a_table_says_that_the_course_has_changed_its_mistakes():
    async with play("blackjack", drill="soft") as pilot:
        await press(pilot, "enter", "u", "e")
        await read_the_example(pilot)
        await miss_a_soft_hand(pilot)
        await press(pilot, "esc", "enter")
        assert "Another window" not in pilot.text
        assert "Learn Blackjack has changed your mistakes" in pilot.text


async def test_a_lesson_is_taken_by_mouse_alone():
    async with play(COURSE) as pilot:
        await pilot.click(*pilot.find("The five plays"))
        while "[enter: next]" in pilot.text:
            await pilot.click(*pilot.find("[enter: next]"))
        await pilot.click(*pilot.find("[enter: let me try]"))
        wanted = pilot.world.one(Exercise).wanted
        await pilot.click(*pilot.find(f"{KEYS[wanted]} {wanted}"))
        assert "Right!" in pilot.text


@pytest.mark.exhaustive
async def test_a_visit_goes_on_at_the_same_hand(tmp_path):
    async with play(COURSE, lesson="pairs", folder=tmp_path) as pilot:
        await read_the_example(pilot)
        await answer_rightly(pilot, "pairs")
        await press(pilot, "enter")
        left = pilot.text
    async with play(COURSE, folder=tmp_path) as pilot:
        await pilot.wait(ANSWER_MS)
        assert pilot.text.split("\n")[1:-1] == left.split("\n")[1:-1]


@pytest.mark.exhaustive
async def test_the_true_count_is_read_from_a_whole_shoe_after_a_hand_was_left_on_the_table():
    async with play(COURSE, lesson="hard") as pilot:
        await read_the_example(pilot)
        await pilot.click(*pilot.find("The true count"))
        await read_the_example(pilot)
        await answer_rightly(pilot, "true-count")
        assert re.search(r"divided by \d is", pilot.text)


async def test_the_charts_legend_names_the_keys_that_work():
    async with play("blackjack") as pilot:
        await press(pilot, "c")
        assert "P split (press x)" in pilot.text
        assert "R surrender (press u)" in pilot.text


def dealers_cards(words):
    """`against 2 to 9, but not 7` and the like, as a set of values."""
    words, _, but_not = words.replace("ace", "1").partition("but not")
    if "always" in words:
        return set(UPS)
    return numbers_in(words) - numbers_in(but_not)


def numbers_in(words):
    if span := re.search(r"(\d+) to (\d+)", words):
        return set(range(int(span[1]), int(span[2]) + 1))
    numbers = {int(number) for number in re.findall(r"\d+", words)}
    return set(range(min(numbers), 22)) if "or more" in words else numbers


@pytest.mark.parametrize("kind", ["hard", "soft"])
def test_the_printed_rules_for_totals_are_the_chart(kind):
    _heading, *rules = PAGES[kind][-1].printed
    letters = {"double": "D", "stand": "S", "surrender": "R"}
    for total in ROWS[kind]:
        for up in UPS:
            taught = "H"
            for totals, rule in rules:
                if total in numbers_in(totals) and up in dealers_cards(rule):
                    taught = next(letter for play, letter in letters.items() if play in rule)
            assert taught == chart_for(Rules()).letter(Row(kind, total), up), (total, up)


def test_the_printed_rules_for_pairs_are_the_chart():
    _heading, *rules = PAGES["pairs"][-1].printed
    taught = set()
    for pairs, rule in rules:
        for value in numbers_in(pairs.replace("aces", "1").replace("tens", "10")):
            taught |= {(value, up) for up in dealers_cards(rule)}
    chart = chart_for(Rules())
    cells = [(value, up) for value in ROWS["pairs"] for up in UPS]
    assert taught == {cell for cell in cells if chart.letter(Row("pairs", cell[0]), cell[1]) == "P"}


def test_the_printed_indexes_are_the_most_valuable():
    _heading, *printed = PAGES["indexes"][-1].printed
    computed = []
    for index in indexes_for(Rules()).most_valuable_first[: len(printed)]:
        hand = f"{index.row.number} against {'ace' if index.up == 1 else index.up}"
        rule = f"{index.play} from {index.true:+}".replace("+0", "0")
        computed.append(("insurance" if index.play == "insure" else hand, rule))
    assert [(hand, rule.partition(",")[0]) for hand, rule in printed] == computed


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("line", "rules", "most_units"),
    [
        (1, Rules(), 1),
        (2, Rules(), 4),
        (3, Rules(), 12),
        pytest.param(4, Rules(8, h17=True, payout_percent=120), 12, marks=pytest.mark.exhaustive),
    ],
)
def test_the_printed_earnings_are_the_computed_ones(line, rules, most_units):
    _bet, gain = average_round(indexes_for(rules).model, (1, most_units), rules.decks, 75)
    _bets, figure = PAGES["earnings"][1].printed[line]
    assert figure == f"{1000 * gain:+.1f}"


@pytest.mark.exhaustive
@pytest.mark.parametrize("lesson", ["cards", "soft", "true-count"])
async def test_random_play_finds_no_fault(lesson):
    assert await check(COURSE, lesson=lesson, steps=60) is None


@pytest.mark.exhaustive
async def test_check_goes_on_when_a_key_leads_to_another_game():
    steps = [("press", "g"), ("press", "enter"), ("quit", False), ("press", "enter")]
    assert await check(COURSE, steps=steps) is None
