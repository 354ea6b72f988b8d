"""The screen and the keys."""

from collections.abc import Sequence
from functools import cached_property

from arcade_cards import art
from arcade_cards.art.card import Face, draw_place
from arcade_cards.art.hands import LONGEST_SLIDE_MS, Motion, fan
from arcade_cards.art.palette import BLUE, CHALK, GOLD
from arcade_cards.art.table import badge
from arcade_cards.cards import LIMIT, CardDealt, ranks_of
from arcade_cards.duel.components import Table, position, seats
from arcade_cards.duel.events import AskForTip, Hit, NextRound, Stand
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.screen import furniture, wording
from arcade_cards.duel.screen.layout import Layout, layout_for
from arcade_cards.duel.solver import CARDS, total
from arcade_ecs import (
    NIGHT,
    Area,
    Button,
    Canvas,
    Control,
    Outcome,
    Text,
    View,
    colour,
    draw_buttons,
    draw_lines,
    text_width,
    wrap,
)

NAME_COLOURS = ("cyan", "magenta")
TOTAL_COLOURS = (colour("#5fd7ff", 81), colour("#ff87ff", 213))
BUST_COLOUR = colour("#ff7a5f", 209)
CONFETTI_MS = 3000
MOST_PIPS = 7
"""A match up to this length shows a pip for each round to win."""

_AIM = f"Hit takes a card. The higher total wins, but over {LIMIT} loses."


class DuelView(View[DuelOptions]):
    size = art.SMALLEST
    window_colour = NIGHT
    controls = (
        Control("hit", "h", Hit(), repeats=False),
        Control("stand", "s", Stand(), repeats=False),
        Control("tip", "t", AskForTip(), repeats=False),
        Control("next", "enter", NextRound(), "next round", repeats=False),
    )
    help = (
        "There are 13 cards, one of each number. On your turn, hit to take a card, or stand. "
        "Over 21 loses at once. Standing is final, and when both have stood the higher total "
        "takes the round. Cards that would take you over 21 are underlined in red.\n\n"
        "A tip gives each move's chances of winning, drawing and losing."
    )
    tunes = {CardDealt: art.DEAL_TUNE}
    shows_result = True

    @cached_property
    def _motion(self) -> Motion:
        return Motion(self.options.deal_speed)

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        return art.whole_window(columns, lines)

    def at_stake(self) -> bool:
        return not self.world.result and bool(self.world.one(Table).moves)

    def hints(self) -> Sequence[str]:
        """The keys to name under the table. Hit and stand have buttons instead."""
        if self.world.result:
            return ("new",) if self.seat is None else ()
        return ("tip",) if self._moves_here() else ()

    def status(self, width: int) -> Text:
        table = self.world.one(Table)
        names = self.options.names
        first, second = seats(self.world)
        score = f"{first.wins} – {second.wins}"
        touches_digits = names[0][-1].isdigit() or names[1][0].isdigit()
        return [
            (f"Round {table.round}   ", "dim"),
            (names[0], NAME_COLOURS[0]),
            (f" ({score}) " if touches_digits else f" {score} ", "bold"),
            (names[1], NAME_COLOURS[1]),
            (f"   first to {self.options.first_to}" if self.options.first_to else "", "dim"),
            (f"   {table.draws} drawn" if table.draws else "", "dim"),
        ]

    def draw(self, canvas: Canvas) -> None:
        layout = layout_for(canvas.width, canvas.height)
        self._motion.begin_frame(canvas)
        canvas.cached(furniture.draw_table, layout)
        hands = [self._face_up_ranks(canvas, seat_number) for seat_number in (0, 1)]
        cards_dealt = sum(len(seat.cards) for seat in seats(self.world))
        is_turning = sum(map(len, hands)) < cards_dealt
        if self.world.over and not is_turning:
            self._draw_winner(canvas, layout)
        else:
            self._draw_remaining(canvas.region(*layout.remaining), hands)
        for seat_number in (0, 1):
            self._draw_cards(canvas, layout, seat_number)
            points = total(hands[seat_number], self.options.scoring)
            self._draw_seat(canvas, layout, seat_number, points)
        if not (is_turning and self.world.result):
            canvas.region(*layout.buttons).cached(draw_buttons, self._buttons())
            self._draw_messages(canvas, layout.messages)

    def _face_up_ranks(self, canvas: Canvas, seat_number: int) -> tuple[int, ...]:
        """A hand without the card that is still turning over, which nothing may give away."""
        ranks = ranks_of(self.world, seats(self.world)[seat_number].cards)
        key = ("face up", self.world.one(Table).round, seat_number, len(ranks))
        half_a_turn_ms = min(self.options.deal_speed, LONGEST_SLIDE_MS) // 2 + 1
        if ranks and canvas.progress(key, half_a_turn_ms) < 1:
            return ranks[:-1]
        return ranks

    def _draw_messages(self, canvas: Canvas, area: Area) -> None:
        first, *rest = self._messages()
        lines = [line for text in (first, *rest) for line in wrap(text, area.width)]
        if len(lines) > area.height:  # Long names leave room only for a running paragraph.
            paragraph = [part for text in rest for part in (*text, " ")]
            lines = [*wrap(first, area.width), *wrap(paragraph[:-1], area.width)]
        if len(lines) < area.height:
            area = area._replace(y=area.y + 1)
        canvas.region(*area).cached(draw_lines, lines)
        canvas.put(area.x + (area.width - text_width(lines[0])) // 2, area.y, "", "cursor")

    def _draw_winner(self, canvas: Canvas, layout: Layout) -> None:
        """Draw the final score beside the last cards. A player who lost gets no confetti."""
        wins = [seat.wins for seat in seats(self.world)]
        winner = wins.index(max(wins))
        has_lost_here = self._is_computer(winner) or self.seat == 1 - winner
        if not has_lost_here:
            progress = canvas.progress("confetti", CONFETTI_MS)
            furniture.draw_confetti(canvas, progress, (GOLD, TOTAL_COLOURS[winner]))
        sign = canvas.region(*layout.champion)
        sign.cached(furniture.draw_final_score, max(wins), min(wins))

    def _total(self, seat_number: int) -> int:
        ranks = ranks_of(self.world, seats(self.world)[seat_number].cards)
        return total(ranks, self.options.scoring)

    def _to_move(self, seat_number: int) -> bool:
        table = self.world.one(Table)
        return table.turn == seat_number and table.phase != "over"

    def _moves_here(self) -> bool:
        """Whether the player to move sits at this screen."""
        turn = self.world.one(Table).turn
        return self.seat in (None, turn) and not self._is_computer(turn)

    def _is_computer(self, seat_number: int) -> bool:
        return self.options.vs_computer and seat_number == 1

    def _draw_seat(self, canvas: Canvas, layout: Layout, seat_number: int, points: int) -> None:
        """Draw a player's name over their cards, and their total under them."""
        name_area = layout.names[seat_number]
        name_line = self._name_line(seat_number, name_area.width)
        canvas.region(*name_area).cached(Canvas.centre, 0, name_line)
        total_colour = TOTAL_COLOURS[seat_number]
        if points > LIMIT:
            label = badge(f"Total {points}  bust", "red")
            total_colour = BUST_COLOUR
        elif seats(self.world)[seat_number].stood:
            label = badge(f"Total {points}  stands", "")
        else:
            label = badge(f"Total {points}", "")
        region = canvas.region(*layout.totals[seat_number])
        region.cached(furniture.draw_total, label, points, total_colour)

    def _draw_cards(self, canvas: Canvas, layout: Layout, seat_number: int) -> None:
        table = self.world.one(Table)
        seat = seats(self.world)[seat_number]
        faces: list[Face | None] = [Face(str(rank)) for rank in ranks_of(self.world, seat.cards)]
        if self._to_move(seat_number) and table.phase == "dealing" and not seat.stood:
            faces.append(None)  # The card that is on its way, still face down.
        places = fan(layout.hands[seat_number], len(faces) or 1)
        if not faces:
            canvas.region(*places[0]).cached(draw_place, BLUE.marking)
            return
        cards = [((table.round, seat_number, place), face) for place, face in enumerate(faces)]
        self._motion.draw_hand(canvas, cards, places, (layout.deck.x, layout.deck.y), BLUE.shadow)

    def _name_line(self, seat_number: int, width: int) -> Text:
        """A player's name, and in a short match a pip for each round to win."""
        name = self.options.names[seat_number]
        words, style = badge(name, NAME_COLOURS[seat_number])
        if self._to_move(seat_number):
            words = f"▸ {name} ◂"
            style += " reverse"
        line = [(words, style)]
        needed = self.options.first_to
        if 0 < needed <= MOST_PIPS and text_width(line) + 2 * needed < width:
            wins = seats(self.world)[seat_number].wins
            line += [(" ●" * wins, GOLD), (" ·" * (needed - wins), CHALK)]
        return line

    def _draw_remaining(self, canvas: Canvas, hands: Sequence[tuple[int, ...]]) -> None:
        scoring = self.options.scoring
        remaining = frozenset(CARDS).difference(*hands)
        busting = set()
        if not self.world.result:
            hand = hands[self.world.one(Table).turn]
            busting = {rank for rank in remaining if total((*hand, rank), scoring) > LIMIT}
        canvas.cached(furniture.draw_remaining, remaining, busting, scoring)

    def _buttons(self) -> list[Button]:
        """A spectator has no buttons, and after a match the arcade names the keys."""
        if self.seat not in (None, 0, 1) or self.world.over:
            return []
        if self.world.result:
            return [Button(self.keys["next"], "next round")]
        if not self._moves_here():
            return []
        return [Button(self.keys[play], play) for play in ("hit", "stand")]

    def _messages(self) -> list[Text]:
        """Whose turn it is, with a tip if one was asked for, or how the round ended."""
        table = self.world.one(Table)
        names = self.options.names
        if result := self.world.result:
            if self.world.over and not self.shows_details:
                return [self._verdict(result.outcome)]
            moves = tuple(move for move in table.moves if not self._is_computer(move.seat))
            review = self.think(wording.review, moves, names) or []
            return [self._verdict(result.outcome), *review]
        turn: Text = [badge(f"{names[table.turn]}'s turn", NAME_COLOURS[table.turn])]
        if table.shows_tip and self._moves_here():
            tip = self.think(wording.tip, position(self.world)) or ["Thinking..."]
            return [turn, *tip]
        return [turn, _AIM] if table.round == 1 else [turn]

    def _verdict(self, outcome: Outcome) -> Text:
        names = self.options.names
        totals = (self._total(0), self._total(1))
        if outcome is Outcome.DRAW:
            return [badge("DRAW", GOLD), f" Both have {totals[0]}."]
        winner = 0 if outcome is Outcome.WON else 1
        loser = 1 - winner
        reason = f"{totals[winner]} beats {totals[loser]}."
        if totals[loser] > LIMIT:
            reason = f"{names[loser]} is bust: {totals[loser]} is over {LIMIT}."
        verdict = f"{names[winner].upper()} WINS"
        if self.world.over:
            verdict += " THE MATCH"
            reason = f"Last round: {reason}"
        return [badge(verdict, NAME_COLOURS[winner]), f" {reason}"]
