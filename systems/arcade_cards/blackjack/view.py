"""The screen and the keys."""

from collections.abc import Sequence

from arcade_cards import art
from arcade_cards.blackjack.coach import advise
from arcade_cards.blackjack.coaching import spot_at
from arcade_cards.blackjack.components import (
    Coach,
    Dealer,
    Hand,
    Shoe,
    Stake,
    Table,
    active_hand,
    dealers_hand,
)
from arcade_cards.blackjack.events import AskForTip, ChangeBet, Choose, Deal, Grade, Play
from arcade_cards.blackjack.house import Refusal
from arcade_cards.blackjack.legality import legal_plays, refusal
from arcade_cards.blackjack.options import BlackjackOptions, money
from arcade_cards.blackjack.systems import UNIT
from arcade_cards.cards import LIMIT, RANK_NAMES, Card, CardDealt
from arcade_ecs import Canvas, Control, Text, View

DEALER_LINE, HANDS_LINE, MESSAGE_LINE = 0, 9, 17
SHOE_COLUMNS = 12
_REFUSALS = {
    Refusal.NO_SURRENDER: "This table has no surrender.",
    Refusal.NOT_FIRST_TWO: "You can {play} only on your first two cards.",
    Refusal.SPLIT_HAND: "A split hand cannot surrender.",
    Refusal.NOT_A_PAIR: "Only two cards of equal value can split.",
    Refusal.TOO_MANY_HANDS: "You can split to four hands at most.",
    Refusal.INSURANCE_FIRST: "First take or refuse insurance.",
    Refusal.NO_INSURANCE: "Insurance is offered only when the dealer turns up an ace.",
    Refusal.DEAL_FIRST: "Deal first.",
    Refusal.TOO_LITTLE: "You need {bet} more on the table to {play}, and have too little.",
}


class BlackjackView(View[BlackjackOptions]):
    size = (78, 20)
    controls = (
        Control("deal", "enter", Deal(), repeats=False),
        Control("raise", "up", ChangeBet(1), "bet"),
        Control("lower", "down", ChangeBet(-1), "bet"),
        Control("one-less", "left", ChangeBet(-1, by_one=True), "bet by 1"),
        Control("one-more", "right", ChangeBet(1, by_one=True), "bet by 1"),
        Control("hit", "h", Choose("hit"), repeats=False),
        Control("stand", "s", Choose("stand"), repeats=False),
        Control("double", "d", Choose("double"), repeats=False),
        Control("split", "x", Choose("split"), repeats=False),
        Control("surrender", "u", Choose("surrender"), repeats=False),
        Control("insure", "y", Choose("insure"), repeats=False),
        Control("decline", "n", Choose("decline"), repeats=False),
        Control("tip", "t", AskForTip(), repeats=False),
    )
    help = (
        "Get closer to 21 than the dealer, without going over. An ace counts 1 or 11, and "
        "pictures 10. A double takes exactly one more card. A surrender returns half the bet.\n\n"
        "A tip gives each play's expected gain per unit bet, for the cards that remain."
    )
    picture = art.picture_of(("A", "♠"), ("K", "♥"), ("9", "♦"), None)
    tunes = {CardDealt: art.DEAL_TUNE}
    shows_result = True

    def at_stake(self) -> bool:
        return self.world.one(Table).phase != "betting"

    def hints(self) -> Sequence[str]:
        table = self.world.one(Table)
        if table.phase == "betting":
            return ("deal", "raise", "lower") if table.bankroll >= UNIT else ()
        legal = legal_plays(self.world)
        return [c.name for c in self.controls if c.name in legal] + ["tip"] * bool(legal)

    def status(self, width: int) -> Text:
        table, coach = self.world.one(Table), self.world.one(Coach)
        status = [("Bankroll ", "dim"), (money(table.bankroll), "yellow bold")]
        status += [("   Bet ", "dim"), (str(table.bet // UNIT), "bold")]
        if coach.graded:
            score = f"{coach.correct}/{coach.graded} {coach.correct / coach.graded:.0%}"
            status += [("   Accuracy ", "dim"), (score, "bold")]
            status += [(f", cost {money(round(coach.lost_cents))}", "dim")]
        return status

    def draw(self, canvas: Canvas) -> None:
        table = self.world.one(Table)
        self._draw_shoe(canvas.region(canvas.width - SHOE_COLUMNS - 1, 0, SHOE_COLUMNS, 6))
        margin = SHOE_COLUMNS + 2
        self._draw_dealer(canvas.region(margin, DEALER_LINE, canvas.width - 2 * margin, 6), table)
        rule = "hits soft 17" if self.options.h17 else "stands on 17"
        felt = f" Blackjack pays 3:2 · the dealer {rule} "
        canvas.cached(Canvas.centre, HANDS_LINE - 2, felt.center(canvas.width - 4, "─"), "green")
        hands = self.world.query(Hand, Stake)
        width = (canvas.width + 1) // len(hands)
        for number, (_, (hand, stake)) in enumerate(hands):
            active = table.phase in ("playing", "drawing") and number == table.active
            self._draw_hand(
                canvas.region(number * width, HANDS_LINE, width - 1, 7), hand, stake, active
            )
        tip, figures = self._coaching()
        for y, line in enumerate((self._headline(table), self._prompt(table) or tip, figures)):
            canvas.centre(MESSAGE_LINE + y, line)

    def _faces(self, hand: Hand) -> list[art.Face]:
        cards = (self.world.get(entity, Card) for entity in hand.cards)
        return [(RANK_NAMES[card.rank], card.suit) for card in cards]

    def _draw_shoe(self, canvas: Canvas) -> None:
        shoe = self.world.one(Shoe)
        filled = -(-len(shoe.cards) * canvas.width // shoe.size)
        canvas.centre(1, "Shoe", "dim")
        canvas.put(0, 2, [("━" * filled, "blue bold"), ("─" * (canvas.width - filled), "faint")])
        canvas.put(canvas.width * (100 - self.options.cut_percent) // 100, 2, "┃", "red")
        canvas.centre(3, f"{len(shoe.cards)} of {shoe.size}", "dim")
        if shoe.shuffled and self.world.result_count:
            canvas.centre(4, "shuffled", "yellow")

    def _draw_dealer(self, canvas: Canvas, table: Table) -> None:
        faces = self._faces(dealers_hand(self.world))
        if not self.world.one(Dealer).hole_shown and faces[1:]:
            faces[1] = None
        canvas.centre(
            0,
            [
                ("Dealer ", "dim"),
                _total(dealers_hand(self.world)) if self.world.one(Dealer).hole_shown else "",
            ],
        )
        canvas.region(0, 1, canvas.width, art.HEIGHT).cached(art.draw_hand, faces)

    def _draw_hand(self, canvas: Canvas, hand: Hand, stake: Stake, active: bool) -> None:
        canvas.region(0, 0, canvas.width, art.HEIGHT).cached(art.draw_hand, self._faces(hand))
        if not hand.cards:
            return
        marks = [("▸ " * active, "cyan bold"), _total(hand), (" ◂" * active, "cyan bold")]
        canvas.centre(art.HEIGHT, marks)
        if not self.world.result:
            doubled = ", doubled" * (stake.closed_by == "double")
            canvas.centre(art.HEIGHT + 1, f"bet {stake.bet // UNIT}{doubled}", "dim")
        elif stake.gain:
            word = (
                "won" if stake.gain > 0 else "gave up" if stake.closed_by == "surrender" else "lost"
            )
            canvas.centre(art.HEIGHT + 1, f"{word} {money(abs(stake.gain))}", _colour(stake.gain))
        else:
            canvas.centre(art.HEIGHT + 1, "push", _colour(0))

    def _headline(self, table: Table) -> Text:
        if table.phase == "insurance":
            return [(f"Insurance for {money(table.bet // 2)}? It pays 2:1.", "yellow bold")]
        if not self.world.result:
            return [
                ("The dealer has no blackjack, so the insurance is lost." * self._lapsed, "dim")
            ]
        gain = table.gain
        even = (
            "You break even" if any(stake.gain for _, stake in self.world.query(Stake)) else "Push"
        )
        words = f"You {'win' if gain > 0 else 'lose'} {money(abs(gain))}" if gain else even
        if table.insurance:
            words += (
                f", with the insurance {'paid' if dealers_hand(self.world).blackjack else 'lost'}"
            )
        return [(words, f"{_colour(gain)} bold")]

    @property
    def _lapsed(self) -> bool:
        table = self.world.one(Table)
        return table.insurance > 0 and table.phase in ("playing", "drawing")

    def _prompt(self, table: Table) -> Text:
        match table.refused:
            case "bet":
                return [("Finish this round first.", "orange")]
            case "offer":
                return [("You have too little left for insurance.", "orange")]
            case str(play) if reason := refusal(self.world, play):
                bet = active_hand(self.world)[1].bet if reason is Refusal.TOO_LITTLE else 0
                return [(_REFUSALS[reason].format(play=play, bet=money(bet)), "orange")]
        if table.phase != "betting":
            return ""
        deal = self.keys["deal"]
        if table.bankroll < UNIT:
            fresh = self.options.fresh_bankroll
            return [
                (
                    f"You are out of money. Press {deal} for a new bankroll of {fresh}.",
                    f"bold @{deal}",
                )
            ]
        return [
            (" ▾ ", f"cyan bold @{self.keys['lower']}"),
            f"Your bet is {table.bet // UNIT}",
            (" ▴ ", f"cyan bold @{self.keys['raise']}"),
        ]

    def _coaching(self) -> tuple[Text, Text]:
        coach = self.world.one(Coach)
        if not coach.shows_tip:
            return "", _remark(*coach.last) if coach.last else ""
        advice = self.think(advise, spot_at(self.world))
        if advice is None:
            return [("Thinking...", "dim")], ""
        figures = []
        for play, gain in sorted(advice.gains.items(), key=lambda entry: -entry[1]):
            about = "~" if len(advice.estimated) > 1 else "about "
            figure = f"{about}{gain:+.2f}" if play in advice.estimated else f"{gain:+.3f}"
            figures += [("  ", ""), (f"{play} ", "dim"), (figure, "bold" * (play == advice.best))]
        heading = [(f"Tip: {advice.best}. ", "yellow bold"), ("Expected gain per unit bet:", "")]
        return heading, figures[1:]


def _remark(play: Play, grade: Grade) -> Text:
    if not grade.cost_cents:
        return [(f"Right: best was to {play}.", "green")]
    cents = round(grade.cost_cents)
    cost = f"{'about ' * grade.estimated}{money(cents)}" if cents else "under 0.01"
    return [(f"A mistake: best was to {grade.best}. To {play} cost {cost} on average.", "orange")]


def _total(hand: Hand) -> tuple[str, str]:
    if hand.blackjack:
        return "BLACKJACK", "yellow bold"
    if hand.total > LIMIT:
        return f"{hand.total} bust", "red bold"
    return f"{'soft ' * (hand.soft and hand.total < LIMIT)}{hand.total}", "bold"


def _colour(gain: int) -> str:
    return "green" if gain > 0 else "red" if gain else "yellow"
