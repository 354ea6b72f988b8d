"""`World.copy`, and when `World.run` returns."""

from dataclasses import dataclass

import pytest

from arcade_ecs import Action, Finished, Options, Outcome, System, World, load_game
from arcade_ecs.storage.recording import checksum

GAMES = ("missiles", "siege", "mines", "duel", "blackjack")


def state(world):
    return world.now, checksum(world.components()), list(world.deadlines), list(world.results)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_plays_on_as_the_original_would_and_leaves_it_alone(start, name):
    start(name, autopilot=True).run(20_000)  # A bot may take a turn longer while a cache is cold.
    world, heard = start(name, autopilot=True), []
    world.run(1500)
    world.listen(Finished, heard.append)
    world.listen(Action, heard.append)
    before = state(world)
    with world.copy() as copy:
        assert state(copy) == before
        copy.run(20_000)
        assert state(copy)[1] != before[1]
        assert (state(world), heard) == (before, [])
        world.run(20_000)
        assert state(world) == state(copy)


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_takes_actions_and_outlives_its_original(name):
    game = load_game(name)
    actions = [c.action for c in game.view.controls if isinstance(c.action, Action)]

    def played(world):
        for action in actions:
            world.act(action)
            world.run(300)
        return state(world)

    with game.start(seed=3) as world:
        copy = world.copy()
        wanted = played(world)
    with copy:
        assert played(copy) == wanted


@dataclass
class Log:
    numbers: list


class Ticker(System):
    def start(self):
        self.world.spawn(Log([]))
        self.draw = self.world.stream("dice").random
        self.wake()

    def period(self):
        return 100

    def process(self):
        self.world.one(Log).numbers.append(self.draw())


def test_a_stream_that_a_system_holds_is_copied_too():
    with World([Ticker], Options(), 1) as world, world.copy() as copy:
        copy.run(500)
        world.run(500)
        assert copy.one(Log) == world.one(Log)


def test_a_system_that_copies_in_its_step_goes_on_in_the_copy():
    copies = []

    class Looker(Ticker):
        def process(self):
            super().process()
            copies.extend([] if copies else [self.world.copy()])

    with World([Looker], Options(), 1) as world:
        world.run(300)
        copies[0].run(200)
        assert copies[0].one(Log) == world.one(Log)


class Poke(Action, frozen=True):
    pass


def test_a_method_that_listens_since_the_start_hears_only_its_own_world():
    class Listener(System):
        def start(self):
            self.world.spawn(Log([]))
            self.world.listen(Poke, self.hear)

        def hear(self, _):
            self.world.one(Log).numbers.append(1)

    with World([Listener], Options(), 1) as world, world.copy() as copy, copy.copy() as third:
        third.act(Poke())
        assert [one.one(Log).numbers for one in (world, copy, third)] == [[], [], [1]]


def test_a_listener_that_would_reach_back_to_the_original_is_refused():
    class Listener(System):
        def start(self):
            self.world.listen(Poke, lambda _: self.world.finish(Outcome.WON))

    with World([Listener], Options(), 1) as world, pytest.raises(TypeError, match="Poke; use @on"):
        world.copy()


def test_run_returns_in_an_opened_minesweeper_game(start):
    world = start("mines", level="expert")
    world.act(next(c.action for c in load_game("mines").view.controls if c.name == "open"))
    world.run()
    world.run(results=1)
    assert not world.over
    steps = world.steps
    world.run(5000)
    assert world.steps == steps + 5


def test_run_with_no_limit_names_the_system_that_never_stops():
    class Slow(Ticker):
        def period(self):
            return 60_000

    with World([Slow], Options(), 1) as world, pytest.raises(RuntimeError, match="Slow still"):
        world.run()


def test_run_goes_on_for_days_while_results_come():
    class Hourly(Ticker):
        def period(self):
            return 3_600_000

        def process(self):
            self.world.finish_round(Outcome.WON)

    with World([Hourly], Options(), 1) as world:
        world.run(results=100)
        assert world.result_count == 100
