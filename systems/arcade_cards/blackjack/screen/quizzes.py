"""The screens of the drills that deal no hand: counting down a deck, and the true count."""

from collections.abc import Sequence
from math import ceil

from arcade_cards.art.card import Face, draw_card, largest_card
from arcade_cards.art.palette import CHALK, GOLD, GREEN
from arcade_cards.art.table import button_lines, draw_felt, lines_under_buttons, rail_lines
from arcade_cards.blackjack.components import Countdown, Drill, Quiz, Shoe, running_count
from arcade_cards.blackjack.rules.count_drills import LONGEST_MS, PACES, WARM_UP, seconds
from arcade_cards.blackjack.screen import wording
from arcade_cards.blackjack.screen.furniture import (
    LABEL_COLUMNS,
    draw_discards,
    tray_lines,
)
from arcade_cards.blackjack.screen.primer import LEGEND, WIDEST_TEXT, draw_primer
from arcade_cards.blackjack.screen.wording import signed
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_cards.cards import RANK_NAMES, Card
from arcade_ecs import Area, Button, Canvas, Outcome, Text, World, draw_buttons, draw_lines, wrap

SUMS_SHOWN = 3
"""In the warm-up, the count is kept for the player over this many cards."""
_ASK = "Type it, or use the arrows."


def draw_quiz(canvas: Canvas, world: World, buttons: list[Button]) -> None:
    drill = world.one(Drill).name
    buttons_height = button_lines(canvas.height)
    buttons_top = canvas.height - buttons_height - lines_under_buttons(canvas.height)
    if world.one(Quiz).stage == "primer":
        canvas.cached(draw_primer, drill, canvas.height - buttons_top)
    else:
        canvas.cached(draw_felt, GREEN)
        rail = rail_lines(canvas.height)
        width = min(canvas.width - 6, WIDEST_TEXT)
        felt = canvas.region((canvas.width - width) // 2, rail, width, buttons_top - rail)
        if drill == "deck":
            _draw_deck(felt, world)
        else:
            _draw_tray(felt, world)
    canvas.region(1, buttons_top, canvas.width - 2, buttons_height).cached(draw_buttons, buttons)


def _wrapped(texts: Sequence[Text], width: int) -> list[Text]:
    """The texts as lines of that width. An empty text stays as a blank line."""
    lines: list[Text] = []
    for text in texts:
        if text:
            lines += wrap(text, width)
        else:
            lines.append("")
    return lines


def _draw_middle(canvas: Canvas, lines: list[Text]) -> None:
    top = max(canvas.height - len(lines), 0) // 2
    canvas.region(0, top, canvas.width, len(lines)).cached(draw_lines, lines)


def _draw_deck(canvas: Canvas, world: World) -> None:
    quiz = world.one(Quiz)
    deck = world.one(Countdown)
    if quiz.stage == "counting":
        _draw_turned(canvas, world, deck)
    elif quiz.stage == "asking":
        _draw_middle(canvas, [[("What is the running count?", f"{GOLD} bold")], [(_ASK, CHALK)]])
    else:
        _draw_marked_deck(canvas, world, quiz, deck)


def _deck_marked(world: World, quiz: Quiz, deck: Countdown) -> str:
    """What is said when a countdown has been marked."""
    pace = PACES[deck.pace]
    count = signed(quiz.running)
    if deck.took_ms >= LONGEST_MS:
        return f"Time is up. The count of all these cards is {count}."
    if world.result and world.result.outcome is not Outcome.WON:
        return f"The count is {count}, not {signed(int(quiz.typed))}."
    if pace == WARM_UP:
        return f"The count is {count}. Now try a deck against the clock."
    then = "Once this is easy, choose by pairs." if pace.step == 1 else "Try to beat that."
    return f"The count is {count}. You took {seconds(deck.took_ms)} for {pace.cards} cards. {then}"


def _draw_marked_deck(canvas: Canvas, world: World, quiz: Quiz, deck: Countdown) -> None:
    """Draw the mark, and every card with its count, so that a slip can be found."""
    lines = _wrapped([wording.verdict(world), _deck_marked(world, quiz, deck)], canvas.width)
    lines += ["", [("Each card, and under it the count so far:", CHALK)]]
    rows = _trail(world, deck.cards, canvas.width, cell=4 if canvas.height > 16 else 3)
    has_room_for_gaps = canvas.height >= len(lines) + 3 * len(rows)
    for names, counts in rows:
        if has_room_for_gaps:
            lines.append("")
        lines += [[(names, "bold")], [(counts, "cyan")]]
    _draw_middle(canvas, lines)


def _trail(world: World, cards: list[int], width: int, cell: int) -> list[tuple[str, str]]:
    """The cards in rows of equal length: for each row, their names and the count after each."""
    row_count = ceil(len(cards) / (width // cell))
    across = ceil(len(cards) / row_count)
    rows = []
    for first in range(0, len(cards), across):
        names = ""
        counts = ""
        for place in range(first, min(first + across, len(cards))):
            names += RANK_NAMES[world.get(cards[place], Card).rank].rjust(cell)
            counts += signed(running_count(world, cards[: place + 1])).rjust(cell)
        rows.append((names, counts))
    return rows


def _draw_turned(canvas: Canvas, world: World, deck: Countdown) -> None:
    """Draw the card or the pair that was turned last, with the clock and some help."""
    pace = PACES[deck.pace]
    showing = deck.cards[deck.turned - pace.step : deck.turned]
    size = largest_card(canvas.width // 2 - 2, canvas.height - 5)
    top = (canvas.height - size.height - 5) // 2 + 2
    left = (canvas.width - len(showing) * (size.width + 2) + 2) // 2
    for number, entity in enumerate(showing):
        card = world.get(entity, Card)
        face = Face(RANK_NAMES[card.rank], card.suit)
        x = left + number * (size.width + 2)
        region = canvas.region(x, top, size.width + 1, size.height + 1)
        region.cached(draw_card, size, face, GREEN.shadow)
    progress = f"{deck.turned} of {pace.cards}"
    under_cards = top + size.height + 1
    if pace == WARM_UP:
        canvas.centre(top - 2, progress, "bold")
        canvas.centre(under_cards, _warm_up_help(world, deck, showing), f"{GOLD} bold")
    else:
        canvas.centre(top - 2, f"{progress}    {seconds(deck.took_ms)}", "bold")
        if pace.step == 2:
            canvas.centre(under_cards, "A low and a high card together count 0.", CHALK)
    canvas.centre(under_cards + 1, LEGEND)


def _warm_up_help(world: World, deck: Countdown, showing: list[int]) -> str:
    this_card = f"This card counts {signed(running_count(world, showing))}."
    if deck.turned > SUMS_SHOWN:
        return f"{this_card} Keep the count in your head."
    so_far = running_count(world, deck.cards[: deck.turned])
    return f"{this_card} The count is now {signed(so_far)}."


def _draw_tray(canvas: Canvas, world: World) -> None:
    """Draw the discard tray, with the question or its answer beside it."""
    decks = world.options.decks
    height = tray_lines(decks, min(canvas.height - 2, 24))
    tray = Area(1, (canvas.height - height - 1) // 2, max(height, 9) + 2 + LABEL_COLUMNS, height)
    canvas.region(*tray).cached(draw_discards, len(world.one(Shoe).discards), decks)
    canvas.put(tray.x, tray.bottom, "decks played".center(tray.width - LABEL_COLUMNS), CHALK)
    beside = canvas.region(tray.right + 1, 0, canvas.width - tray.right - 1, canvas.height)
    _draw_middle(beside, _wrapped(_true_count_texts(world), beside.width))


def _true_count_texts(world: World) -> list[Text]:
    quiz = world.one(Quiz)
    shoe = world.one(Shoe)
    texts: list[Text] = [
        f"The shoe began with {wording.decks(shoe.size)}.",
        [("The running count is ", ""), (signed(quiz.running), "cyan bold"), (".", "")],
        "",
    ]
    if quiz.stage == "asking":
        texts += [[("What is the true count?", f"{GOLD} bold")], [(_ASK, CHALK)]]
        if quiz.right < 6:
            how = f"The decks left are {world.options.decks} minus those in the tray. "
            how += "Divide the running count by that, and round to a whole number."
            texts += ["", [(how, CHALK)]]
        return texts
    decks_left = len(shoe.cards) / DECK
    truth = round(quiz.truth, 1)
    about = "" if truth == quiz.truth else "about "
    return [
        *texts,
        wording.verdict(world),
        f"The tray holds {wording.decks(len(shoe.discards))}, which leaves {decks_left:g}.",
        f"{signed(quiz.running)} divided by {decks_left:g} is {about}{truth:+g}.",
        [(f"You said {signed(int(quiz.typed))}.", CHALK)],
    ]
