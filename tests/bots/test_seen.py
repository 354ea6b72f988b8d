"""What a bot sees is all that a player could, and its moves are those that the rules take."""

from random import Random

import pytest

from arcade_cards.blackjack import components as blackjack
from arcade_cards.cards import Card
from arcade_cards.duel.components import Deck
from arcade_ecs import load_game
from arcade_mines.components import Cell, Mine
from arcade_missiles.components import Launcher, Missile, Position
from arcade_siege import components as siege
from arcade_siege.seen import fire_at
from support import quick_and_exhaustive

GAMES = {
    "mines": {"level": "intermediate"},
    "missiles": {},
    "siege": {"wave": 18},
    "duel": {"vs_computer": True},
    "blackjack": {},
}


def moments(name, seed, most=150):
    """A world after each move of a bot that plays at random."""
    game, dice = load_game(name), Random(seed)
    with game.start(seed=seed, **GAMES[name]) as world:
        for _ in range(most):
            yield world
            if world.over:
                return
            if (seen := game.bots.see(world)).moves:
                for action in game.bots.actions(dice.choice(seen.moves), seen):
                    world.act(action)
            elif world.result and game.bots.next_round:
                world.act(game.bots.next_round)
            world.run(game.bots.pace_ms)


def other_mines(world, dice):
    for entity, cell in world.query(Cell):
        if not cell.open:
            cell.number = dice.randrange(9)
            world.attach(entity, Mine()) if dice.random() < 0.5 else world.remove(entity, Mine)


def other_launches(world, dice):
    world.one(Launcher).steps_to_wait = dice.randrange(9)
    for _, (missile, at) in world.query(Missile, Position):
        if at.row == 0:
            missile.heading = (missile.heading + 2) % 3 - 1


def other_attack(world, dice):
    for _, attack in world.query(siege.Attack):
        attack.launches.clear()
    for entity, _ in list(world.query(siege.Load)):
        world.remove(entity, siege.Load)
    for _, target in world.query(siege.Target):
        target.entity = 0


def other_deck(world, dice):
    dice.shuffle(world.one(Deck).cards)


def other_shoe(world, dice):
    """The hole card changes places with one in the shoe."""
    shoe, dealer = world.one(blackjack.Shoe), blackjack.dealers_hand(world)
    dice.shuffle(shoe.cards)
    if len(dealer.cards) == 2 and not world.one(blackjack.Dealer).hole_shown:
        (up, hole), (value, _), other = dealer.cards, dealer.values, shoe.cards.pop()
        shoe.cards.append(hole)
        shoe.running += blackjack.running_count(world, [other])
        shoe.running -= blackjack.running_count(world, [hole])
        dealer.clear()
        dealer.take(up, value)
        dealer.take(other, min(world.get(other, Card).rank, 10))


HIDDEN = dict(
    zip(GAMES, (other_mines, other_launches, other_attack, other_deck, other_shoe), strict=True)
)


@quick_and_exhaustive("moment_count", 20, 80)
@pytest.mark.parametrize("name", GAMES)
def test_nothing_hidden_changes_what_a_bot_sees(name, moment_count):
    see, changed = load_game(name).bots.see, 0
    for seed in range(3):
        for world in moments(name, seed, moment_count):
            with world.copy() as other:
                HIDDEN[name](other, Random(seed))
                other.seed += 1
                changed += other.components() != world.components()
                assert see(other) == see(world)
    assert changed > 5


def is_plain(value):
    if isinstance(value, tuple):
        return all(map(is_plain, value))
    return value is None or isinstance(value, int | float | str)


@pytest.mark.parametrize("name", GAMES)
def test_what_is_seen_is_named_plain_data_and_its_moves_are_declared(name):
    bots = load_game(name).bots
    for world in moments(name, 1, 40):
        seen = bots.see(world)
        assert is_plain(seen._replace(moves=()))
        assert set(seen.moves) <= set(bots.all_moves(world.options))
        assert not (world.over and seen.moves)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("name", ["mines", "duel", "blackjack", "siege"])
def test_every_legal_move_does_something(name):
    game, tried = load_game(name), 0
    for world in moments(name, 2, 25):
        seen = game.bots.see(world)
        for move in Random(1).sample(seen.moves, min(len(seen.moves), 5)):
            with world.copy() as other:
                for action in game.bots.actions(move, seen):
                    other.act(action)
                tried += 1
                assert game.bots.see(other) != seen
    assert tried >= 5


@pytest.mark.parametrize("point", [(-50, -50), (101.7, 57.2), (255, 128), (999, 999)])
def test_any_point_of_sieges_sky_gives_a_legal_shot(start, point):
    moves = load_game("siege").bots.see(start("siege")).moves
    assert fire_at(*point) in moves
    assert fire_at(*point, 2) in moves


@quick_and_exhaustive("rounds_played", 12, 40)
def test_the_count_is_zero_for_a_bet_that_a_shuffle_follows(start, rounds_played):
    see, world = load_game("blackjack").bots.see, start("blackjack", decks=1, autopilot=True)
    counts = {}
    for rounds in range(1, rounds_played):
        world.run(results=rounds)
        is_due = len(world.one(blackjack.Shoe).cards) <= 13
        counts.setdefault(is_due, set()).add(see(world).running_count)
    assert counts[True] == {0} != counts[False]
