"""The screens of the drills that deal no hand: counting down a deck, and the true count."""

from collections.abc import Mapping, Sequence

from arcade_cards.art.card import Face, draw_card, largest_card
from arcade_cards.art.palette import CHALK, GOLD, GREEN
from arcade_cards.art.table import badge, draw_felt, rail_lines
from arcade_cards.blackjack.components import Countdown, Quiz, Shoe, running_count
from arcade_cards.blackjack.rules.count_drills import LONGEST_MS, PACES, WARM_UP, seconds
from arcade_cards.blackjack.screen import wording
from arcade_cards.blackjack.screen.primer import LEGEND, WIDEST, draw_primer
from arcade_cards.blackjack.screen.tray import LABEL_COLUMNS, draw_discards, lines_a_deck
from arcade_cards.blackjack.screen.wording import signed
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_cards.cards import RANK_NAMES, Card
from arcade_ecs import Area, Button, Canvas, Outcome, Text, World, draw_buttons, draw_lines, wrap

SUMS_SHOWN = 3
"""In the warm-up, the count is kept for the player over this many cards."""
_ASK = "Type it, or use the arrows."


def draw_quiz(canvas: Canvas, world: World, keys: Mapping[str, str]) -> None:
    quiz, drill, rail = world.one(Quiz), world.options.drill, rail_lines(canvas.height)
    tall = 1 if canvas.height < 30 else 3
    foot = canvas.height - tall - (rail if canvas.height >= 20 else 0)
    if quiz.stage == "primer":
        canvas.cached(draw_primer, drill, canvas.height - foot)
    else:
        canvas.cached(draw_felt, GREEN)
        width = min(canvas.width - 6, WIDEST)
        felt = canvas.region((canvas.width - width) // 2, rail, width, foot - rail)
        (_draw_deck if drill == "deck" else _draw_tray)(felt, world)
    buttons = canvas.region(1, foot, canvas.width - 2, tall)
    buttons.cached(draw_buttons, _buttons(world, keys))


def _buttons(world: World, keys: Mapping[str, str]) -> list[Button]:
    quiz, deck = world.one(Quiz), world.one(Countdown)
    if quiz.stage == "counting":
        return [Button(keys["deal"], "next card" if PACES[deck.pace].step == 1 else "next pair")]
    if quiz.stage == "asking":
        return stepper(keys, f"It is {quiz.typed}_", "answer")
    if world.options.drill == "deck":
        return stepper(keys, PACES[deck.chosen].name.center(8), "start")
    return [Button(keys["deal"], "start" if quiz.stage == "primer" else "next")]


def stepper(keys: Mapping[str, str], value: str, go: str) -> list[Button]:
    return [
        Button(keys["lower"], "▾", shows_key=False),
        Button("", value),
        Button(keys["raise"], "▴", shows_key=False),
        Button(keys["deal"], go),
    ]


def _verdict(world: World) -> Text:
    right = world.result and world.result.outcome is Outcome.WON
    return [badge("Right", "green") if right else badge("Wrong", "red")]


def _wrapped(texts: Sequence[Text], width: int) -> list[Text]:
    return [line for text in texts for line in (wrap(text, width) if text else [[]])]


def _draw_middle(canvas: Canvas, lines: list[Text]) -> None:
    top = max(canvas.height - len(lines), 0) // 2
    canvas.region(0, top, canvas.width, len(lines)).cached(draw_lines, lines)


def _draw_deck(canvas: Canvas, world: World) -> None:
    quiz, deck = world.one(Quiz), world.one(Countdown)
    if quiz.stage == "counting":
        _draw_turned(canvas, world, deck)
    elif quiz.stage == "asking":
        _draw_middle(canvas, [[("What is the running count?", f"{GOLD} bold")], [(_ASK, CHALK)]])
    else:
        words = _wrapped([_verdict(world), _deck_marked(world, quiz, deck)], canvas.width)
        heading = [("Each card, and under it the count so far:", CHALK)]
        trail = _trail(world, deck.cards, canvas.width, 4 if canvas.height > 16 else 3)
        roomy = canvas.height >= len(words) + len(trail) + len(trail) // 2 + 2
        spaced = [one for n, line in enumerate(trail) for one in [""] * (n % 2 == 0) + [line]]
        _draw_middle(canvas, [*words, "", heading, *(spaced if roomy else trail)])


def _deck_marked(world: World, quiz: Quiz, deck: Countdown) -> str:
    pace, count = PACES[deck.pace], signed(quiz.running)
    if deck.took_ms >= LONGEST_MS:
        return f"Time is up. The count of all these cards is {count}."
    if world.result and world.result.outcome is not Outcome.WON:
        return f"The count is {count}, not {signed(int(quiz.typed))}."
    if pace == WARM_UP:
        return f"The count is {count}. Now try a deck against the clock."
    then = "Once this is easy, choose by pairs." if pace.step == 1 else "Try to beat that."
    return f"The count is {count}. You took {seconds(deck.took_ms)} for {pace.cards} cards. {then}"


def _trail(world: World, cards: list[int], width: int, cell: int) -> list[Text]:
    """Pairs of lines: the cards, and the count after each."""
    rows = -(-len(cards) // (width // cell))
    across, lines = -(-len(cards) // rows), list[Text]()
    for first in range(0, len(cards), across):
        places = range(first, min(first + across, len(cards)))
        names = (RANK_NAMES[world.get(cards[n], Card).rank] for n in places)
        counts = (signed(running_count(world, cards[: n + 1])) for n in places)
        lines.append([("".join(name.rjust(cell) for name in names), "bold")])
        lines.append([("".join(count.rjust(cell) for count in counts), "cyan")])
    return lines


def _draw_turned(canvas: Canvas, world: World, deck: Countdown) -> None:
    pace = PACES[deck.pace]
    showing = deck.cards[deck.turned - pace.step : deck.turned]
    size = largest_card(canvas.width // 2 - 2, canvas.height - 5)
    top = (canvas.height - size.height - 5) // 2 + 2
    left = (canvas.width - len(showing) * (size.width + 2) + 2) // 2
    for number, entity in enumerate(showing):
        card, x = world.get(entity, Card), left + number * (size.width + 2)
        face = Face(RANK_NAMES[card.rank], card.suit)
        spot = canvas.region(x, top, size.width + 1, size.height + 1)
        spot.cached(draw_card, size, face, GREEN.shadow, False)
    done = f"{deck.turned} of {pace.cards}"
    clock = "" if pace == WARM_UP else f"    {seconds(deck.took_ms)}"
    canvas.centre(top - 2, done + clock, "bold")
    help_ = "A low and a high card together count 0." if pace.step == 2 else ""
    if pace == WARM_UP:
        help_ = f"This card counts {signed(running_count(world, showing))}. "
        so_far = signed(running_count(world, deck.cards[: deck.turned]))
        help_ += (
            f"The count is now {so_far}."
            if deck.turned <= SUMS_SHOWN
            else "Keep the count in your head."
        )
    canvas.centre(top + size.height + 1, help_, f"{GOLD} bold" if pace == WARM_UP else CHALK)
    canvas.centre(top + size.height + 2, LEGEND)


def _draw_tray(canvas: Canvas, world: World) -> None:
    quiz, shoe, decks = world.one(Quiz), world.one(Shoe), world.options.decks
    height = int(-(-decks * lines_a_deck(decks, min(canvas.height - 2, 24)) // 1))
    tray = Area(1, (canvas.height - height - 1) // 2, max(height, 9) + 2 + LABEL_COLUMNS, height)
    canvas.region(*tray).cached(draw_discards, len(shoe.discards), decks)
    canvas.put(tray.x, tray.bottom, "decks played".center(tray.width - LABEL_COLUMNS), CHALK)
    beside = canvas.region(tray.right + 1, 0, canvas.width - tray.right - 1, canvas.height)
    texts: list[Text] = [
        f"The shoe began with {wording.decks(shoe.size)}.",
        [("The running count is ", ""), (signed(quiz.running), "cyan bold"), (".", "")],
        "",
    ]
    if quiz.stage == "asking":
        how = f"The decks left are {decks} minus those in the tray. "
        how += "Divide the running count by that, and round to a whole number."
        texts += [[("What is the true count?", f"{GOLD} bold")], [(_ASK, CHALK)]]
        texts += ["", [(how, CHALK)]] if quiz.right < 6 else []
    else:
        left, truth = len(shoe.cards), round(quiz.truth, 1)
        about = "" if truth == quiz.truth else "about "
        texts += [
            _verdict(world),
            f"The tray holds {wording.decks(len(shoe.discards))}, which leaves {left / DECK:g}.",
            f"{signed(quiz.running)} divided by {left / DECK:g} is {about}{truth:+g}.",
            [(f"You said {signed(int(quiz.typed))}.", CHALK)],
        ]
    _draw_middle(beside, _wrapped(texts, beside.width))
