"""A counter's bets: what the true count is worth at this table, in the player's own unit."""

from functools import partial

from arcade_cards.blackjack.components import Count, PlacedBet, Ramp, Shoe, Table
from arcade_cards.blackjack.events import ChangeBet, Edges, HideCount, RoundBegan, Type
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.betting import UNIT, allowed_bet, limit_bet
from arcade_cards.blackjack.rules.counting import reading
from arcade_cards.blackjack.rules.rounds import cut_card_is_out
from arcade_cards.blackjack.solver.hi_lo import COUNTS, EdgeModel, units_at
from arcade_cards.blackjack.solver.indexes import indexes_against, indexes_for, missing_columns
from arcade_ecs import Action, Event, Finished, Question, System, World, on


def _edges(rules: Rules) -> list[Action]:
    """One column to a job, so that a grade or a tip need not queue behind all ten.

    There is no answer until the last column, and so the question is asked again.
    """
    if missing := missing_columns(rules):
        indexes_against(rules, missing[0])
    if len(missing) > 1:
        return []
    model = indexes_for(rules).model
    gains = tuple(round(edge, 6) for edge in model.edges)
    return [Edges(gains, tuple(round(gain, 8) for gain in model.depth_gains))]


def units(world: World, true: float) -> int:
    """The least, until the solver has answered."""
    edges, spread = world.one(Ramp).edges, world.options.units
    return units_at(edges, spread, true) if edges else int(spread[0])


def suggested_bet(world: World) -> int:
    """For the next round."""
    true = 0 if cut_card_is_out(world.one(Shoe), world.options) else reading(world).true
    return allowed_bet(units(world, true) * world.one(Ramp).unit, world.one(Table).bankroll)


class SizeBets(System[BlackjackOptions]):
    """With a spread it sets each bet, unless that would give away a hidden count."""

    def start(self) -> None:
        self.world.spawn(Ramp(self.options.bet))
        self.set_bet()

    def is_needed(self) -> bool:
        return self.options.counts

    def question(self) -> Question | None:
        """Not in a round with the coach, whose grades would queue behind it."""
        if self.world.one(Ramp).edges:
            return None
        if self.options.coach and self.world.one(Table).phase != "betting":
            return None
        return partial(_edges, self.options.rules)

    @on(Edges)
    def take(self, answer: Edges) -> None:
        depth_gains = answer.depth_gains or (0.0,) * len(COUNTS)
        if len(answer.gains) == len(depth_gains) == len(COUNTS):
            ramp = self.world.one(Ramp)
            ramp.edges = answer.gains
            ramp.depth_gains = depth_gains
            self.set_bet()

    @on(Finished, HideCount)
    def follow_the_count(self, _: Event) -> None:
        self.set_bet()

    def set_bet(self) -> None:
        world, table = self.world, self.world.one(Table)
        secret = world.one(Count).hidden and world.result_count
        players_own = secret or world.one(Ramp).changed
        if self.options.spreads and table.phase == "betting" and not players_own:
            limit_bet(table, suggested_bet(world))

    @on(ChangeBet, Type)
    def notice(self, _: Event) -> None:
        if self.world.one(Table).phase == "betting" and self.world.one(Count).typed is None:
            self.world.one(Ramp).changed = True

    @on(RoundBegan)
    def weigh(self, _: Event) -> None:
        """A bet that the player picks where the count asks for the least is the new unit.

        Once a coach grades the bets, the unit stays, or no low count could show a mistake.
        It stays in a simulation too, whose figures are all in the first unit.
        """
        world, options = self.world, self.options
        ramp, table, true = world.one(Ramp), world.one(Table), reading(world).true
        bet, least, due = table.bet // UNIT, options.units[0], units(world, true)
        unit_is_fixed = options.credit or (options.spreads and options.coach and world.result_count)
        if ramp.changed and due == least and not unit_is_fixed:
            ramp.unit = max(bet // least, 1)
        own = bool(world.result_count) and (ramp.changed or world.one(Count).hidden)
        ramp.changed, ramp.placed = False, None
        if ramp.edges:
            wanted = allowed_bet(due * ramp.unit, table.bankroll + table.bet)
            right = abs(bet - wanted) <= (ramp.unit if due > least else least - 1)
            model = EdgeModel(ramp.edges, ramp.depth_gains)
            edge = model.edge(true, options.decks, unseen=len(world.one(Shoe).cards))
            ramp.placed = PlacedBet(true, bet, wanted, right, own, edge)
