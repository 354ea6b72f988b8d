"""The screen and the keys."""

from collections.abc import Sequence

from arcade_cards import art
from arcade_cards.cards import LIMIT, CardDealt, ranks_of
from arcade_cards.duel.components import Deck, Table, position, seats
from arcade_cards.duel.events import AskForTip, Hit, NextRound, Stand
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.solver import CARDS, mistakes, total, values
from arcade_ecs import Canvas, Control, Outcome, Text, View, wrap

SEAT_COLUMNS, SEAT_LINES = 38, 10
COLOURS = ("cyan", "magenta")


class DuelView(View[DuelOptions]):
    size = (2 * SEAT_COLUMNS + 2, 20)
    controls = (
        Control("hit", "h", Hit(), repeats=False),
        Control("stand", "s", Stand(), repeats=False),
        Control("tip", "t", AskForTip(), repeats=False),
        Control("next", "enter", NextRound(), "next round", repeats=False),
    )
    help = (
        "There are 13 cards, one of each number. Take turns to take a card or to stand. Over 21 "
        "loses at once. Standing is final, and when both have stood the higher total takes the "
        "round. Cards that would take you over 21 show in red.\n\n"
        "A tip gives each move's chance of a win less its chance of a loss."
    )
    picture = art.picture_of(("13", "♠"), ("8", "♠"), None, ("12", "♠"), ("7", "♠"))
    tunes = {CardDealt: art.DEAL_TUNE}
    shows_result = True

    def at_stake(self) -> bool:
        return not self.world.result and bool(self.world.one(Table).moves)

    def hints(self) -> Sequence[str]:
        return ("next", "new") if self.world.result else ("hit", "stand", "tip")

    def status(self, width: int) -> Text:
        table, names = self.world.one(Table), self.options.players
        first, second = seats(self.world)
        return [
            (f"Round {table.round}   ", "dim"),
            (names[0], COLOURS[0]),
            (f" {first.wins} – {second.wins} ", "bold"),
            (names[1], COLOURS[1]),
            (f"   {table.draws} level" * (table.draws > 0), "dim"),
        ]

    def draw(self, canvas: Canvas) -> None:
        for number in (0, 1):
            seat = canvas.region(number * (SEAT_COLUMNS + 2), 0, SEAT_COLUMNS, SEAT_LINES)
            self._draw_seat(seat, number)
        self._draw_deck(canvas.region(0, SEAT_LINES + 1, canvas.width, 3))
        lines = [line for text in self._messages() for line in wrap(text, canvas.width - 2)]
        for y, line in enumerate(lines, SEAT_LINES + 5):
            canvas.centre(y, line)

    def _total(self, number: int) -> int:
        return total(ranks_of(self.world, seats(self.world)[number].cards), self.options.scoring)

    def _draw_seat(self, canvas: Canvas, number: int) -> None:
        table, seat = self.world.one(Table), seats(self.world)[number]
        to_move = table.turn == number and table.phase != "over"
        colour, points = COLOURS[number], self._total(number)
        canvas.box(0, 0, canvas.width, canvas.height, f"{colour} bold" if to_move else "faint")
        name = self.options.players[number]
        canvas.centre(
            0, f" ▸ {name} ◂ " if to_move else f" {name} ", f"{colour} bold" + " reverse" * to_move
        )
        faces: list[art.Face] = [(str(rank), "♠") for rank in ranks_of(self.world, seat.cards)]
        if to_move and table.phase == "dealing" and not seat.stood:
            faces.append(None)
        canvas.region(2, 2, canvas.width - 4, art.HEIGHT).cached(art.draw_hand, faces)
        state = ("  bust", "red bold") if points > LIMIT else ("  stands" * seat.stood, "yellow")
        canvas.centre(art.HEIGHT + 3, [("Total ", "dim"), (str(points), "bold"), state])

    def _draw_deck(self, canvas: Canvas) -> None:
        world, scoring = self.world, self.options.scoring
        left, mine = ranks_of(world, world.one(Deck).cards), position(world).mine
        note = "" if scoring == "face" else " (1 counts 1 or 11, and 11 to 13 count 10)"
        canvas.centre(0, f"Still in the deck{note}", "dim")
        tiles: list[tuple[str, str]] = []
        for rank in CARDS:
            busts = not world.result and total((*mine, rank), scoring) > LIMIT
            ink = "red-ink underline" if busts else "ink"
            tile = (f"{rank:^4}", f"{ink} on-paper bold") if rank in left else (" ·  ", "faint")
            tiles += [(" ", ""), tile]
        canvas.centre(2, tiles[1:])

    def _messages(self) -> list[Text]:
        table, result = self.world.one(Table), self.world.result
        if result:
            return [*self._verdict(result.outcome), self._review()]
        turn: Text = [(f"{self.options.players[table.turn]}'s turn", f"{COLOURS[table.turn]} bold")]
        if not table.shows_tip:
            return [turn]
        found = self.think(values, position(self.world))
        if found is None:
            return [turn, "", [("Thinking...", "dim")]]
        best = "either" if found.hit == found.stand else "hit" if found.should_hit else "stand"
        odds = f"Win less loss: hit {float(found.hit):+.1%}, stand {float(found.stand):+.1%}"
        return [turn, "", [(f"Tip: {best}. ", "yellow bold"), odds]]

    def _verdict(self, outcome: Outcome) -> list[Text]:
        names, totals = self.options.players, (self._total(0), self._total(1))
        if outcome is Outcome.DRAW:
            return [[("DRAW", "yellow bold")], f"Both have {totals[0]}."]
        winner = int(outcome is Outcome.LOST)
        reason = f"{totals[winner]} beats {totals[1 - winner]}."
        if totals[1 - winner] > LIMIT:
            reason = f"{names[1 - winner]} is bust: {totals[1 - winner]} is over {LIMIT}."
        return [[(f"{names[winner].upper()} WINS", f"{COLOURS[winner]} bold")], reason]

    def _review(self) -> Text:
        found = self.think(mistakes, tuple(self.world.one(Table).moves))
        if not found:
            return [("" if found is None else "No mistakes: both played perfectly.", "dim")]
        _, move = found[0]
        worse, best = sorted(map(float, values(move.position)))
        did, better = ("hit", "standing") if move.hit else ("stood", "hitting")
        mine, theirs = (total(hand, self.options.scoring) for hand in move.position[:2])
        return [
            ("Costliest mistake: ", "yellow"),
            f"{self.options.players[move.seat]} {did} on {mine} against {theirs}. ",
            f"Win less loss: {worse:+.1%}, and {best:+.1%} by {better}.",
        ]
