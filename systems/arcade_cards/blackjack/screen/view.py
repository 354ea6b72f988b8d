"""The screen and the keys."""

from collections.abc import Sequence
from functools import cached_property

from arcade_cards import art
from arcade_cards.art.card import Face, draw_place
from arcade_cards.art.chips import chip_width, chips_as_text, draw_pile
from arcade_cards.art.hands import Motion, fan
from arcade_cards.art.palette import GOLD, GREEN, SILVER
from arcade_cards.art.table import badge
from arcade_cards.blackjack.components import (
    Coach,
    Count,
    Dealer,
    Hand,
    IndexDrill,
    Quiz,
    Ramp,
    Shoe,
    Stake,
    Table,
    active_hand,
    dealers_hand,
)
from arcade_cards.blackjack.events import (
    AskForTip,
    ChangeBet,
    Choose,
    Deal,
    Flip,
    HideCount,
    ShowChart,
    Type,
)
from arcade_cards.blackjack.options import QUIZZES, BlackjackOptions, money
from arcade_cards.blackjack.rules.betting import UNIT
from arcade_cards.blackjack.rules.coaching import spot_at
from arcade_cards.blackjack.rules.counting import count_to_play_by
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.screen import counting, furniture, teaching, wording
from arcade_cards.blackjack.screen.chart_panel import ChartPanel
from arcade_cards.blackjack.screen.layout import LABEL_LINES, Layout, layout_for
from arcade_cards.blackjack.screen.primer import draw_primer
from arcade_cards.blackjack.screen.quizzes import draw_quiz, stepper
from arcade_cards.blackjack.screen.tray import draw_discards
from arcade_cards.blackjack.solver.chart import UPS, Chart, chart_for, column_for, known_chart
from arcade_cards.blackjack.solver.coach import advise
from arcade_cards.blackjack.solver.indexes import Indexes, by_the_book, indexes_against, indexes_for
from arcade_cards.cards import RANK_NAMES, Card, CardDealt
from arcade_ecs import (
    NIGHT,
    Area,
    Button,
    Canvas,
    Control,
    Reply,
    Text,
    View,
    draw_buttons,
    draw_lines,
    text_width,
    wrap,
)

PRINT_COLUMNS = 72
BET_COLUMNS = 48
"""What the buttons for a bet take, and so how far from the middle its chips stand."""


class BlackjackView(View[BlackjackOptions]):
    size = art.SMALLEST
    window_colour = NIGHT
    controls = (
        Control("deal", "enter", Deal(), repeats=False),
        Control("flip", "space", Flip(), "next card", repeats=False, gives_way=True),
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
        Control("chart", "c", None, gives_way=True),
        Control("count", "k", HideCount(), "count on/off", repeats=False, gives_way=True),
        *(Control(f"type-{key}", key, Type(key), "type", gives_way=True) for key in "0123456789"),
        Control("minus", "-", Type("-"), "type", gives_way=True),
        Control("erase", "backspace", Type("erase"), gives_way=True),
    )
    help = (
        "Get closer to 21 than the dealer, without going over. An ace counts 1 or 11, and "
        "pictures 10. A hand is soft while an ace counts 11, and otherwise hard. An ace and a "
        "10 or a picture are a blackjack. A tie is a push, and you keep your bet.\n\n"
        "Hit takes a card, and stand ends your turn. Double doubles the bet for exactly one more "
        "card. Split makes two hands of a pair, each with a bet. Surrender gives up half the bet."
        "\n\n"
        "A tip gives what each play gains on average, for the cards that remain. The chart gives "
        "the best play for each hand at this table. You can type a bet. The money is play money."
        "\n\n"
        "The Hi-Lo count adds 1 for a 2 to 6, and subtracts 1 for a ten, a picture or an ace. "
        "Divided by the decks left, it is the true count. An index is the true count from which "
        "a play changes."
    )
    tunes = {CardDealt: art.DEAL_TUNE}
    shows_result = True
    _known: Chart | None = None
    _known_indexes = Indexes(())

    @cached_property
    def _panel(self) -> ChartPanel:
        return ChartPanel(self.world, self.keys["chart"])

    @cached_property
    def _motion(self) -> Motion:
        return Motion(self.options.deal_speed)

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        return art.whole_window(columns, lines)

    def at_stake(self) -> bool:
        return self.world.one(Table).phase != "betting" and not self.options.drills

    def command(self, name: str) -> Sequence[Reply]:
        if name == "chart":
            self._panel.turn()
        return [ShowChart(self._panel.stays)] if name == "chart" and self.options.grades else ()

    def hints(self) -> Sequence[str]:
        """The plays have buttons on the table."""
        if self.options.drill in QUIZZES:
            return ["flip"] if self.world.one(Quiz).stage == "counting" else []
        table, always = self.world.one(Table), ["chart", "count"][: 1 + self.options.counts]
        if self._bets(table):
            return ("raise", "lower", *always)
        return ("tip", *always) if legal_plays(self.world) else always

    def _bets(self, table: Table) -> bool:
        asked = self.world.one(Count).typed is not None
        return (
            table.phase == "betting"
            and table.bankroll >= UNIT
            and not (asked or self.options.drills)
        )

    def status(self, width: int) -> Text:
        table, coach, options = self.world.one(Table), self.world.one(Coach), self.options
        bankroll = table.bankroll - options.credit * UNIT
        parts = [[("Bankroll ", "dim"), (money(bankroll), "yellow bold")]]
        parts += [counting.count_status(self.world, width)] if options.counts else []
        parts.append([("   Bet ", "dim"), (str(table.bet // UNIT), "bold")])
        if options.drills:
            name = (
                "all hands" if options.drill == "mistakes" and not coach.mistakes else options.drill
            )
            parts = [[("Drill ", "dim"), (name, "cyan bold")]]  # It is for no money.
        quiz = self.world.one(Quiz)
        if asked := coach.graded + quiz.asked:
            right = coach.correct + quiz.right
            score = f"{right}/{asked} {right / asked:.0%}"
            parts.append([("   Accuracy ", "dim"), (score, "bold")])
        if coach.graded and not options.drills:
            parts.append([(f", cost {money(round(coach.lost_cents))}", "dim")])
        while parts[1:] and sum(map(text_width, parts)) > width:
            parts.pop()
        return [span for part in parts for span in part]

    def _chart(self) -> Chart:
        """Each column that is worked out brings a redraw, and so shows the progress."""
        rules = self.options.rules
        chart = self._known or known_chart(rules)
        while not chart.complete and (more := self.think(chart_for, rules, len(chart.columns) + 1)):
            chart = self._known = more
        return chart

    def _indexes(self) -> Indexes | None:
        """Where they are in play, as far as they are worked out. The chart comes first."""
        if not (self.options.counts or self.options.drill == "indexes"):
            return None
        known, rules = self._known_indexes, self.options.rules
        while self._chart().complete and not known.complete:
            if (more := self.think(indexes_for, rules, len(known.columns) + 1)) is None:
                break
            known = self._known_indexes = more
        return known

    def _working(self) -> Text:
        """What the solver has yet to do for the coach, the drill or the suggested bet."""
        chart, indexes = self._chart(), self._indexes()
        done = len(chart.columns) + (len(indexes.columns) if indexes else 0)
        share = done / (len(UPS) * (2 if indexes else 1))
        if share == 1 or not (indexes or self.options.grades):
            return ""
        what = "indexes" if chart.complete else "chart"
        return [(f"Working out the {what} for this table: {share:.0%}", "cyan")]

    def _prepare_for_grades(self) -> None:
        """A grade needs the open card's columns, so they are worked out as the player thinks."""
        dealt = dealers_hand(self.world).values
        if self.options.grades and dealt and self._working():
            self.think(column_for, self.options.rules, dealt[0])
            if self.options.counts:
                self.think(indexes_against, self.options.rules, dealt[0])

    def draw(self, canvas: Canvas) -> None:
        if self.options.drill in QUIZZES:
            draw_quiz(canvas, self.world, self.keys)
        elif columns := self._panel.draw(canvas, self._chart(), self._indexes(), self.bot_plays):
            table = canvas.region(0, 0, columns, canvas.height)
            if self.options.drill == "indexes" and not self.world.one(IndexDrill).posed:
                self._draw_primer(table)
            else:
                self._draw_table(table)

    def _draw_primer(self, canvas: Canvas) -> None:
        place = layout_for(canvas.width, canvas.height).buttons
        canvas.cached(draw_primer, "indexes", canvas.height - place.y)
        if self.world.one(IndexDrill).waiting:
            canvas.centre(place.y + place.height // 2, self._working() or "Dealing...")
        else:
            canvas.region(*place).cached(draw_buttons, [Button(self.keys["deal"], "start")])

    def _draw_table(self, canvas: Canvas) -> None:
        self._prepare_for_grades()
        layout = layout_for(canvas.width, canvas.height)
        table, shoe = self.world.one(Table), self.world.one(Shoe)
        messages = self._messages(layout.messages.width)
        self._motion.begin_frame(canvas)
        counts, cut = self.options.counts, self.options.cut_percent
        canvas.cached(furniture.draw_table, layout, not counts)
        if counts:
            tray = canvas.region(*layout.tray._replace(height=layout.card.height))
            tray.cached(draw_discards, len(shoe.discards), self.options.decks)
            canvas.put(layout.tray.x, layout.tray.y - 1, [badge("decks played", "dim")])
        numbered = not (self.world.one(Count).hidden or self.options.drill == "indexes")
        canvas.region(*layout.shoe).cached(
            furniture.draw_shoe, layout.card, len(shoe.cards), shoe.size, cut, numbered
        )
        if shoe.shuffled and self.world.result_count:
            above = canvas.region(*layout.shoe._replace(y=layout.shoe.y - 1))
            above.centre(0, [badge("shuffled", GOLD)])
        canvas.region(*layout.buttons).cached(draw_buttons, self._buttons(table))
        if self._bets(table):
            self._draw_next_bet(canvas, layout, table.bet, messages)
        self._draw_dealer(canvas, layout)
        hands = self.world.query(Hand, Stake)
        for number, (_, (hand, stake)) in enumerate(hands):
            active = table.phase in ("playing", "drawing") and number == table.active
            seat = layout.seat(number, len(hands))
            self._draw_seat(canvas, layout, seat, hand, stake, active, messages)
        self._draw_words(canvas, layout, table, messages)

    def _draw_words(
        self, canvas: Canvas, layout: Layout, table: Table, messages: list[Text]
    ) -> None:
        """A low table has one line for messages. Longer ones borrow the bets' line and the band."""
        area, lines = layout.messages, messages[:3]
        headline = lines.pop(0) if len(lines) > area.height + 1 else wording.headline(self.world)
        if len(lines) > area.height:
            area = area._replace(y=area.y - 1, height=area.height + 1)
        canvas.region(*area).cached(draw_lines, lines)
        self._draw_band(canvas.region(*layout.band), table, headline)

    def _draw_band(self, canvas: Canvas, table: Table, headline: Text) -> None:
        sign, colour = "BLACKJACK", GREEN.marking
        if self.options.drills:
            sign = "DRILL"
        elif self.world.result:
            sign = "YOU WIN" if table.gain > 0 else "DEALER WINS" if table.gain else "EVEN"
            colour = GOLD if table.gain > 0 else SILVER
        chart = self._chart()
        edge = chart.edge_percent if chart.complete else None
        rules = wording.house_rules(self.options.rules, edge, self.options.cut_percent)
        room = min(canvas.width - 8, PRINT_COLUMNS), min(canvas.height, 2)
        lines = (headline,) if headline else furniture.printed(rules, *room)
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
        self,
        canvas: Canvas,
        layout: Layout,
        seat: Area,
        hand: Hand,
        stake: Stake,
        active: bool,
        messages: list[Text],
    ) -> None:
        aside = chip_width(layout.card.height) + 2
        for_cards = layout.card.width + max(2 * layout.card.width, 4 * len(hand.cards))
        has_piles = seat.width >= for_cards + 2 * aside
        room = seat._replace(x=seat.x + aside, width=seat.width - 2 * aside) if has_piles else seat
        places = self._draw_cards(canvas, layout, room, hand)
        if not hand.cards:
            return
        wager = [wording.wager(stake, bool(self.world.result), seat.width)]
        if self.options.drills:
            wager = []
        elif has_piles:
            self._draw_piles(canvas, layout, places, hand, stake)
        elif text_width(wager) + 4 <= seat.width:
            wager = [*chips_as_text(stake.bet, 3), (" ", ""), *wager]
        borrowed = len(messages) > layout.messages.height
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

    def _draw_next_bet(
        self, canvas: Canvas, layout: Layout, bet: int, messages: list[Text]
    ) -> None:
        width, height = chip_width(layout.card.height), layout.buttons.height + 2
        left = (canvas.width - BET_COLUMNS - len(str(bet))) // 2 - width
        words = max(map(text_width, messages), default=0)
        if layout.hands.x < left < (canvas.width - words) // 2 - width:
            canvas.region(left, layout.buttons.y - 2, width, height).cached(draw_pile, bet)

    def _buttons(self, table: Table) -> list[Button]:
        keys = self.keys
        if table.phase != "betting":
            legal = legal_plays(self.world)
            return [Button(keys[c.name], c.name) for c in self.controls if c.name in legal]
        typed = self.world.one(Count).typed
        if self.options.drills:
            return [Button(keys["deal"], "next hand")]
        if table.bankroll < UNIT and typed is None:
            return [Button(keys["deal"], "new bankroll")]
        if typed is None:
            return stepper(keys, f"Your bet is {table.bet // UNIT}", "deal")
        return stepper(keys, f"It is {typed}_", "answer")

    def _messages(self, width: int) -> list[Text]:
        first, *others = self._coaching(width)
        texts = (wording.prompt(self.world, self.keys["deal"]) or first, *others)
        return [line for text in texts if text for line in wrap(text, width)]

    def _coaching(self, width: int) -> Sequence[Text]:
        world, coach = self.world, self.world.one(Coach)
        if posed := world.one(IndexDrill).posed:
            if world.result and coach.lessons:
                return teaching.posed_remark(coach.lessons[-1], posed)
            tip = f"Tip: {teaching.whole_rule(posed.index)}." if coach.shows_tip else ""
            return teaching.posed_note(posed, self.options.rules), tip
        if coach.shows_tip:
            return self._tip(width)
        counted = counting.count_line(world) if self.options.counts else ""
        return counted or wording.insurance_note(world), self._remark() or self._working()

    def _tip(self, width: int) -> Sequence[Text]:
        world, spot = self.world, spot_at(self.world)
        if (advice := self.think(advise, spot)) is None:
            return ["Thinking..."]
        lines = teaching.tip(advice, active_hand(world)[1].bet, width)
        if self.options.counts:
            asked = spot.rules, spot.hand, spot.up, spot.plays, count_to_play_by(world)
            if book := self.think(by_the_book, *asked):
                lines += teaching.other_right_play(book.play, advice.best)
        return lines

    def _remark(self) -> Text:
        """A mistake comes before a right play, and one in play before one in the bet."""
        world, coach = self.world, self.world.one(Coach)
        if coach.ungraded:
            return ""
        on_the_bet, placed = counting.bet_remark(world), world.one(Ramp).placed
        if not coach.lessons:
            return on_the_bet
        lesson = teaching.lesson_to_show(world)
        if on_the_bet and world.result and lesson.right and placed and not placed.right:
            return on_the_bet
        return teaching.remark(lesson, self.options.drills, world.one(Count).hidden)
