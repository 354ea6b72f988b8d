"""The screen and the keys."""

from collections.abc import Sequence
from functools import cached_property

from arcade_cards import art
from arcade_cards.art.card import Face, draw_place
from arcade_cards.art.chips import chip_width, chips_as_text, draw_pile
from arcade_cards.art.fan import fan
from arcade_cards.art.labels import Button, badge, draw_buttons, draw_lines
from arcade_cards.art.motion import Motion
from arcade_cards.art.palette import GOLD, GREEN, SILVER
from arcade_cards.art.shapes import Area
from arcade_cards.blackjack import furniture, wording
from arcade_cards.blackjack.coach import advise
from arcade_cards.blackjack.coaching import spot_at
from arcade_cards.blackjack.components import Coach, Dealer, Hand, Shoe, Stake, Table, dealers_hand
from arcade_cards.blackjack.events import AskForTip, ChangeBet, Choose, Deal
from arcade_cards.blackjack.layout import LABEL_LINES, Layout, layout_for
from arcade_cards.blackjack.legality import legal_plays
from arcade_cards.blackjack.options import BlackjackOptions, money
from arcade_cards.blackjack.systems import UNIT
from arcade_cards.cards import RANK_NAMES, Card, CardDealt
from arcade_ecs import NIGHT, Canvas, Control, Text, View, text_width, wrap

BET_COLUMNS = 48
"""What the buttons for a bet take, and so how far from the middle its chips stand."""


class BlackjackView(View[BlackjackOptions]):
    size = art.SMALLEST
    window_colour = NIGHT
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
    tunes = {CardDealt: art.DEAL_TUNE}
    shows_result = True

    @cached_property
    def _motion(self) -> Motion:
        return Motion(self.options.deal_speed)

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        return art.whole_window(columns, lines)

    def at_stake(self) -> bool:
        return self.world.one(Table).phase != "betting"

    def hints(self) -> Sequence[str]:
        """The plays have buttons on the table."""
        table = self.world.one(Table)
        if table.phase == "betting":
            return ("raise", "lower") if table.bankroll >= UNIT else ()
        return ("tip",) if legal_plays(self.world) else ()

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
        layout = layout_for(canvas.width, canvas.height)
        table, shoe = self.world.one(Table), self.world.one(Shoe)
        self._motion.begin_frame(canvas)
        canvas.cached(furniture.draw_table, layout)
        canvas.region(*layout.shoe).cached(
            furniture.draw_shoe, layout.card, len(shoe.cards), shoe.size, self.options.cut_percent
        )
        if shoe.shuffled and self.world.result_count:
            above = canvas.region(*layout.shoe._replace(y=layout.shoe.y - 1))
            above.centre(0, [badge("shuffled", GOLD)])
        canvas.region(*layout.buttons).cached(draw_buttons, self._buttons(table))
        if table.phase == "betting" and table.bankroll >= UNIT:
            self._draw_next_bet(canvas, layout, table.bet)
        self._draw_dealer(canvas, layout)
        hands = self.world.query(Hand, Stake)
        for number, (_, (hand, stake)) in enumerate(hands):
            active = table.phase in ("playing", "drawing") and number == table.active
            self._draw_seat(canvas, layout, layout.seat(number, len(hands)), hand, stake, active)
        self._draw_words(canvas, layout, table)

    def _draw_words(self, canvas: Canvas, layout: Layout, table: Table) -> None:
        """A low table has one line for messages. Longer ones borrow the bets' line and the band."""
        area, lines = layout.messages, self._messages(layout.messages.width)[:3]
        headline = lines.pop(0) if len(lines) > area.height + 1 else wording.headline(self.world)
        if len(lines) > area.height:
            area = area._replace(y=area.y - 1, height=area.height + 1)
        canvas.region(*area).cached(draw_lines, lines)
        self._draw_band(canvas.region(*layout.band), table, headline)

    def _draw_band(self, canvas: Canvas, table: Table, headline: Text) -> None:
        sign, colour = "BLACKJACK", GREEN.marking
        if self.world.result:
            sign = "YOU WIN" if table.gain > 0 else "DEALER WINS" if table.gain else "EVEN"
            colour = GOLD if table.gain > 0 else SILVER
        lines = (headline,) if headline else furniture.house_rules(self.options.h17, canvas.height)
        canvas.cached(furniture.draw_band, sign, colour, lines)

    def _draw_cards(self, canvas: Canvas, layout: Layout, room: Area, hand: Hand) -> list[Area]:
        """Returns where they come to lie."""
        places = fan(room, len(hand.cards) or 1)
        if not hand.cards:
            canvas.region(*places[0]).cached(draw_place, GREEN.marking)
            return places
        hidden = hand is dealers_hand(self.world) and not self.world.one(Dealer).hole_shown
        cards = []
        for number, entity in enumerate(hand.cards):
            card = self.world.get(entity, Card)
            face = None if hidden and number == 1 else Face(RANK_NAMES[card.rank], card.suit)
            cards.append((entity, face))
        source = layout.shoe.x + 1, layout.shoe.y
        self._motion.draw_hand(canvas, cards, places, source, GREEN.shadow)
        return places

    def _draw_dealer(self, canvas: Canvas, layout: Layout) -> None:
        hand, plate = dealers_hand(self.world), [badge("Dealer", "dim")]
        if self.world.one(Dealer).hole_shown:
            plate = [(" Dealer", plate[0][1]), wording.total(hand)]
        canvas.cached(Canvas.centre, layout.dealer.y - 1, plate)
        self._draw_cards(canvas, layout, layout.dealer, hand)

    def _draw_seat(
        self, canvas: Canvas, layout: Layout, seat: Area, hand: Hand, stake: Stake, active: bool
    ) -> None:
        aside = chip_width(layout.card.height) + 2
        for_cards = layout.card.width + max(2 * layout.card.width, 4 * len(hand.cards))
        has_piles = seat.width >= for_cards + 2 * aside
        room = seat._replace(x=seat.x + aside, width=seat.width - 2 * aside) if has_piles else seat
        places = self._draw_cards(canvas, layout, room, hand)
        if not hand.cards:
            return
        wager = [wording.wager(stake, bool(self.world.result), seat.width)]
        if has_piles:
            self._draw_piles(canvas, layout, places, hand, stake)
        elif text_width(wager) + 4 <= seat.width:
            wager = [*chips_as_text(stake.bet, 3), (" ", ""), *wager]
        borrowed = len(self._messages(layout.messages.width)) > layout.messages.height
        lines = 1 if borrowed and layout.messages.y == seat.bottom + LABEL_LINES else LABEL_LINES
        labels = canvas.region(seat.x, seat.bottom, seat.width + 1, lines)
        labels.cached(draw_lines, ([wording.total(hand, active)], wager))

    def _draw_piles(
        self, canvas: Canvas, layout: Layout, places: Sequence[Area], hand: Hand, stake: Stake
    ) -> None:
        """The bet stands left of the cards. Winnings come from the tray, and losses go to it."""
        width, height, top = chip_width(layout.card.height), layout.card.height, layout.hands.y
        left, right = places[0].x - width - 2, max(place.right for place in places) + 2
        tray, gain = (layout.tray.x, 0), stake.gain if self.world.result else 0
        kept = stake.bet + min(gain, 0)
        piles = (
            ("bet", kept, (left, canvas.height - height), (left, top)),
            ("won", max(gain, 0), tray, (right, top)),
            ("lost", stake.bet - kept, (left, top), tray),
        )
        for name, cents, source, goal in piles:
            if cents:
                place = self._motion.slide(canvas, (name, hand.cards[0]), source, goal)
                if name != "lost" or place != tray:
                    canvas.region(*place, width, height).cached(draw_pile, cents)

    def _draw_next_bet(self, canvas: Canvas, layout: Layout, bet: int) -> None:
        width, height = chip_width(layout.card.height), layout.buttons.height + 2
        left = (canvas.width - BET_COLUMNS - len(str(bet))) // 2 - width
        if left > layout.hands.x:
            canvas.region(left, layout.buttons.y - 2, width, height).cached(draw_pile, bet)

    def _buttons(self, table: Table) -> list[Button]:
        keys = self.keys
        if table.phase != "betting":
            legal = legal_plays(self.world)
            return [Button(keys[c.name], c.name) for c in self.controls if c.name in legal]
        if table.bankroll < UNIT:
            return [Button(keys["deal"], "new bankroll")]
        return [
            Button(keys["lower"], "▾", shows_key=False),
            Button("", f"Your bet is {table.bet // UNIT}"),
            Button(keys["raise"], "▴", shows_key=False),
            Button(keys["deal"], "deal"),
        ]

    def _messages(self, width: int) -> list[Text]:
        tip, figures = self._coaching()
        texts = (wording.prompt(self.world, self.keys["deal"]) or tip, figures)
        return [line for text in texts if text for line in wrap(text, width)]

    def _coaching(self) -> tuple[Text, Text]:
        coach = self.world.one(Coach)
        if not coach.shows_tip:
            return "", wording.remark(*coach.last) if coach.last else ""
        advice = self.think(advise, spot_at(self.world))
        return ("Thinking...", "") if advice is None else wording.tip(advice)
