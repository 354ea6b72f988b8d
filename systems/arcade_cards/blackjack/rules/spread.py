"""A counter's bets: what the true count is worth at this table, in the player's own unit."""

from functools import partial

from arcade_cards.blackjack.components import Count, PlacedBet, Ramp, Shoe, Table
from arcade_cards.blackjack.events import ChangeBet, Edges, HideCount, RoundBegan, Type
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.betting import CENTS, allowed_bet, set_bet
from arcade_cards.blackjack.rules.counting import reading
from arcade_cards.blackjack.rules.rounds import cut_card_is_out
from arcade_cards.blackjack.solver.hi_lo import COUNTS, EdgeModel, units_at
from arcade_cards.blackjack.solver.indexes import indexes_against, indexes_for, missing_columns
from arcade_ecs import Action, Event, Finished, Question, System, World, on


def _edges(rules: Rules) -> list[Action]:
    """Work out the player's edge at each count, one column of the indexes to a job.

    A grade or a tip then need not queue behind all ten columns. There is no answer until the last,
    and so the question is asked again.
    """
    if missing := missing_columns(rules):
        indexes_against(rules, missing[0])
    if len(missing) > 1:
        return []
    model = indexes_for(rules).model
    gains = tuple(round(edge, 6) for edge in model.edges)
    return [Edges(gains, tuple(round(gain, 8) for gain in model.depth_gains))]


def units(world: World, true: float) -> int:
    """The units to bet at a true count. Until the solver has answered, that is the least."""
    edges = world.one(Ramp).edges
    spread = world.options.units
    return units_at(edges, spread, true) if edges else int(spread[0])


def suggested_bet(world: World) -> int:
    """The bet that the count calls for in the next round, in whole money."""
    true = 0 if cut_card_is_out(world.one(Shoe), world.options) else reading(world).true
    return allowed_bet(units(world, true) * world.one(Ramp).unit, world.one(Table).bankroll)


class SizeBets(System[BlackjackOptions]):
    """Judges each bet by the count. With a spread, it also sets the bet for the player."""

    def start(self) -> None:
        self.world.spawn(Ramp(self.options.bet))
        self.set_suggested_bet()

    def is_needed(self) -> bool:
        return self.options.counts

    def question(self) -> Question | None:
        """Ask for the edges, but not in a coached round, whose grades would have to wait."""
        if self.world.one(Ramp).edges:
            return None
        if self.options.coach and self.world.one(Table).phase != "betting":
            return None
        return partial(_edges, self.options.rules)

    @on(Edges)
    def keep_edges(self, answer: Edges) -> None:
        depth_gains = answer.depth_gains or (0.0,) * len(COUNTS)
        if len(answer.gains) == len(depth_gains) == len(COUNTS):
            ramp = self.world.one(Ramp)
            ramp.edges = answer.gains
            ramp.depth_gains = depth_gains
            self.set_suggested_bet()

    @on(Finished, HideCount)
    def follow_the_count(self, _: Event) -> None:
        self.set_suggested_bet()

    def set_suggested_bet(self) -> None:
        """Set the bet, unless the player has changed it or it would give away a hidden count."""
        world = self.world
        table = world.one(Table)
        if not self.options.spreads or table.phase != "betting":
            return
        count_is_secret = world.one(Count).hidden and world.result_count > 0
        if not (count_is_secret or world.one(Ramp).changed):
            set_bet(table, suggested_bet(world))

    @on(ChangeBet, Type)
    def note_changed_bet(self, _: Event) -> None:
        if self.world.one(Table).phase == "betting" and self.world.one(Count).typed is None:
            self.world.one(Ramp).changed = True

    @on(RoundBegan)
    def judge_bet(self, _: Event) -> None:
        """Compare the bet that was placed with the bet that the count called for.

        A bet that the player picks where the count asks for the least becomes the new unit.
        """
        world = self.world
        ramp = world.one(Ramp)
        table = world.one(Table)
        true = reading(world).true
        bet = table.bet // CENTS
        least_units, _most = self.options.units
        due_units = units(world, true)
        if ramp.changed and due_units == least_units and not self.unit_is_fixed():
            ramp.unit = max(bet // least_units, 1)
        own = world.result_count > 0 and (ramp.changed or world.one(Count).hidden)
        ramp.changed = False
        ramp.placed = None
        if ramp.edges:
            wanted = allowed_bet(due_units * ramp.unit, table.bankroll + table.bet)
            # A raised bet may be one unit out. The least bet may only differ by rounding.
            tolerance = ramp.unit if due_units > least_units else least_units - 1
            right = abs(bet - wanted) <= tolerance
            model = EdgeModel(ramp.edges, ramp.depth_gains)
            edge = model.edge(true, self.options.decks, unseen=len(world.one(Shoe).cards))
            ramp.placed = PlacedBet(true, bet, wanted, right, own, edge)

    def unit_is_fixed(self) -> bool:
        """Whether the player's bets can no longer change the unit.

        Once a coach grades the bets, the unit stays, or no low count could show a mistake.
        It stays in a simulation too, whose figures are all in the first unit.
        """
        options = self.options
        is_simulation = options.credit > 0
        bets_are_graded = options.spreads and options.coach and self.world.result_count > 0
        return is_simulation or bets_are_graded
