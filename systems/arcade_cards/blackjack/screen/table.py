"""Draws the table in a round: the shoe, the hands, the chips and the words on the felt."""

from collections.abc import Sequence

from arcade_cards.art.card import Face, draw_place
from arcade_cards.art.chips import chip_width, chips_as_text, draw_pile
from arcade_cards.art.hands import Motion, Point, fan
from arcade_cards.art.palette import GOLD, GREEN, SILVER
from arcade_cards.art.table import badge
from arcade_cards.blackjack.components import (
    Count,
    Dealer,
    Drill,
    Hand,
    Shoe,
    Stake,
    Table,
    dealers_hand,
)
from arcade_cards.blackjack.screen import furniture, wording
from arcade_cards.blackjack.screen.controls import can_bet
from arcade_cards.blackjack.screen.furniture import draw_discards
from arcade_cards.blackjack.screen.layout import LABEL_LINES, Layout
from arcade_cards.blackjack.solver.chart import Chart
from arcade_cards.cards import RANK_NAMES, Card
from arcade_ecs import Area, Button, Canvas, Text, World, draw_buttons, draw_lines, text_width

WIDEST_HOUSE_RULES = 72
BET_COLUMNS = 48
"""What the buttons for a bet take, and so how far from the middle its chips stand."""


class TablePicture:
    """A single frame of the table. Only `motion` remembers anything between frames."""

    def __init__(
        self, canvas: Canvas, layout: Layout, world: World, motion: Motion, messages: list[Text]
    ) -> None:
        self._canvas = canvas
        self._layout = layout
        self._world = world
        self._motion = motion
        self._messages = messages

    def draw(self, buttons: list[Button], chart: Chart) -> None:
        """Draw everything, from the felt up. The chart gives the house edge for the print."""
        self._motion.begin_frame(self._canvas)
        self._draw_felt_and_tray()
        self._draw_shoe()
        self._canvas.region(*self._layout.buttons).cached(draw_buttons, buttons)
        if can_bet(self._world):
            self._draw_next_bet()
        self._draw_dealer()
        self._draw_players_hands()
        self._draw_words(chart)

    def _draw_felt_and_tray(self) -> None:
        """At a table that counts, the discard tray takes the place of the house's chips."""
        canvas = self._canvas
        layout = self._layout
        options = self._world.options
        has_chips = not options.counts
        canvas.cached(furniture.draw_table, layout, has_chips)
        if options.counts:
            tray = canvas.region(*layout.tray._replace(height=layout.card.height))
            tray.cached(draw_discards, len(self._world.one(Shoe).discards), options.decks)
            canvas.put(layout.tray.x, layout.tray.y - 1, [badge("decks played", "dim")])

    def _draw_shoe(self) -> None:
        world = self._world
        shoe = world.one(Shoe)
        area = self._layout.shoe
        numbered = not (world.one(Count).hidden or world.one(Drill).name == "indexes")
        self._canvas.region(*area).cached(
            furniture.draw_shoe,
            self._layout.card,
            len(shoe.cards),
            shoe.size,
            world.options.cut_percent,
            numbered,
        )
        if shoe.shuffled and world.result_count:
            above = self._canvas.region(*area._replace(y=area.y - 1))
            above.centre(0, [badge("shuffled", GOLD)])

    def _draw_next_bet(self) -> None:
        """Draw the bet's chips beside its buttons, if they keep clear of the messages."""
        canvas = self._canvas
        layout = self._layout
        bet = self._world.one(Table).bet
        width = chip_width(layout.card.height)
        left = (canvas.width - BET_COLUMNS - len(str(bet))) // 2 - width
        widest_message = max(map(text_width, self._messages), default=0)
        messages_left = (canvas.width - widest_message) // 2
        if left > layout.hands.x and left + width < messages_left:
            pile = canvas.region(left, layout.buttons.y - 2, width, layout.buttons.height + 2)
            pile.cached(draw_pile, bet)

    def _draw_dealer(self) -> None:
        hand = dealers_hand(self._world)
        hole_shown = self._world.one(Dealer).hole_shown
        name, style = badge("Dealer", "dim")
        label = [(name, style)]
        if hole_shown:
            label = [(name.rstrip(), style), wording.total(hand)]
        self._canvas.cached(Canvas.centre, self._layout.dealer.y - 1, label)
        self._draw_cards(self._layout.dealer, hand, hides_second=not hole_shown)

    def _draw_cards(self, room: Area, hand: Hand, *, hides_second: bool = False) -> list[Area]:
        """Draw a hand's cards, or an outline if it has none, and return their places."""
        places = fan(room, len(hand.cards) or 1)
        if not hand.cards:
            self._canvas.region(*places[0]).cached(draw_place, GREEN.marking)
            return places
        cards = []
        for number, entity in enumerate(hand.cards):
            card = self._world.get(entity, Card)
            face = None if hides_second and number == 1 else Face(RANK_NAMES[card.rank], card.suit)
            cards.append((entity, face))
        shoe = (self._layout.shoe.x + 1, self._layout.shoe.y)
        self._motion.draw_hand(self._canvas, cards, places, shoe, GREEN.shadow)
        return places

    def _draw_players_hands(self) -> None:
        table = self._world.one(Table)
        hands = self._world.query(Hand, Stake)
        for number, (_, (hand, stake)) in enumerate(hands):
            active = table.phase in ("playing", "drawing") and number == table.active
            self._draw_seat(self._layout.seat(number, len(hands)), hand, stake, active=active)

    def _draw_seat(self, seat: Area, hand: Hand, stake: Stake, *, active: bool) -> None:
        """Draw one of the player's hands, with its chips in piles where there is room."""
        card = self._layout.card
        pile_columns = chip_width(card.height) + 2
        card_columns = card.width + max(2 * card.width, 4 * len(hand.cards))
        has_piles = seat.width >= card_columns + 2 * pile_columns
        room = seat
        if has_piles:
            room = seat._replace(x=seat.x + pile_columns, width=seat.width - 2 * pile_columns)
        places = self._draw_cards(room, hand)
        if not hand.cards:
            return
        wager = []
        if not self._world.options.drills:
            wager = [wording.wager(stake, seat.width, settled=bool(self._world.result))]
            if has_piles:
                self._draw_piles(places, hand, stake)
            elif text_width(wager) + 4 <= seat.width:
                wager = [*chips_as_text(stake.bet, most=3), (" ", ""), *wager]
        labels = self._canvas.region(seat.x, seat.bottom, seat.width + 1, self._label_lines(seat))
        labels.cached(draw_lines, ([wording.total(hand, active=active)], wager))

    def _label_lines(self, seat: Area) -> int:
        """The lines under a hand. Messages that overflow their area may take the bet's line."""
        area = self._layout.messages
        messages_overflow = len(self._messages) > area.height
        if messages_overflow and area.y == seat.bottom + LABEL_LINES:
            return 1
        return LABEL_LINES

    def _draw_piles(self, places: Sequence[Area], hand: Hand, stake: Stake) -> None:
        """Draw the bet left of the cards. Winnings come from the tray, and losses go to it."""
        canvas = self._canvas
        layout = self._layout
        width = chip_width(layout.card.height)
        height = layout.card.height
        left_of_cards = (places[0].x - width - 2, layout.hands.y)
        right_of_cards = (max(place.right for place in places) + 2, layout.hands.y)
        player = (left_of_cards[0], canvas.height - height)
        tray = (layout.tray.x, 0)
        gain = stake.gain if self._world.result else 0
        won = max(gain, 0)
        lost = max(-gain, 0)
        piles: list[tuple[str, int, Point, Point]] = [
            ("bet", stake.bet - lost, player, left_of_cards),
            ("won", won, tray, right_of_cards),
            ("lost", lost, left_of_cards, tray),
        ]
        for name, cents, source, goal in piles:
            if not cents:
                continue
            place = self._motion.slide(canvas, (name, hand.cards[0]), source, goal)
            is_back_in_tray = name == "lost" and place == tray
            if not is_back_in_tray:
                canvas.region(*place, width, height).cached(draw_pile, cents)

    def _draw_words(self, chart: Chart) -> None:
        """Draw up to three lines of messages, and the band in the middle of the felt.

        Messages that overflow their area take the bets' line over it, and then the band too.
        """
        area = self._layout.messages
        lines = self._messages[:3]
        if len(lines) > area.height + 1:
            headline = lines[0]
            lines = lines[1:]
        else:
            headline = wording.headline(self._world)
        if len(lines) > area.height:
            area = area._replace(y=area.y - 1, height=area.height + 1)
        self._canvas.region(*area).cached(draw_lines, lines)
        self._draw_band(headline, chart)

    def _draw_band(self, headline: Text, chart: Chart) -> None:
        """Draw the headline, or where there is none, the house rules."""
        band = self._canvas.region(*self._layout.band)
        options = self._world.options
        lines: tuple[Text, ...] = (headline,)
        if not headline:
            edge = chart.edge_percent if chart.complete else None
            rules = wording.house_rules(options.rules, edge, options.cut_percent)
            width = min(band.width - 8, WIDEST_HOUSE_RULES)
            lines = furniture.printed(rules, width, lines=min(band.height, 2))
        sign, colour = self._sign()
        band.cached(furniture.draw_band, sign, colour, lines)

    def _sign(self) -> tuple[str, str]:
        """The word that a tall table shows in large letters, and its colour."""
        if self._world.options.drills:
            return "DRILL", GREEN.marking
        if not self._world.result:
            return "BLACKJACK", GREEN.marking
        gain = self._world.one(Table).gain
        if gain > 0:
            return "YOU WIN", GOLD
        if gain < 0:
            return "DEALER WINS", SILVER
        return "EVEN", SILVER
