import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import esper
import pytest

from arcade_ecs import Action, Event, Options, Outcome, Stream, System, World, on


@dataclass
class Log:
    lines: list


@dataclass
class Tag:
    value: int


class Poke(Action, frozen=True):
    pass


class Said(Event, frozen=True):
    word: str


class Keeper(System):
    def start(self):
        self.world.spawn(Log([]))

    @on(Said)
    def note(self, event):
        self.world.one(Log).lines.append((self.world.now, event.word))


def ticker(word, *periods):
    """A system that says a word after each of the periods, and then parks until poked."""

    class Ticker(System):
        def start(self):
            self.left = list(periods)
            self.wake()

        @on(Poke)
        def again(self, _):
            self.left = [5]
            self.wake()

        def period(self):
            return self.left.pop(0)

        def process(self):
            self.world.emit(Said(word))
            if not self.left:
                self.park()

    return Ticker


def world_of(*systems):
    return World([Keeper, *systems], Options(), 1)


def test_steps_run_by_deadline_and_then_by_system():
    with world_of(ticker("a", 20, 20), ticker("b", 10, 10, 10)) as world:
        world.run()
        assert world.one(Log).lines == [(10, "b"), (20, "a"), (20, "b"), (30, "b"), (40, "a")]


def test_a_period_can_change_in_play():
    with world_of(ticker("a", 10, 50, 3)) as world:
        world.run()
        assert [time for time, _ in world.one(Log).lines] == [10, 60, 63]


def test_a_parked_system_sleeps_until_it_is_woken():
    with world_of(ticker("a", 10)) as world:
        world.run(1000)
        world.act(Poke())
        world.run(1000)
        assert world.one(Log).lines == [(10, "a"), (1005, "a")]


def test_a_system_that_is_not_needed_starts_but_gets_no_event_and_no_question():
    class Spare(ticker("a", 10)):
        def is_needed(self):
            return False

        def question(self):
            return lambda: [Poke()]

    with world_of(Spare) as world:
        world.run(1000)
        world.act(Poke())
        world.run(1000)
        assert world.one(Log).lines == [(10, "a")]


def test_events_are_delivered_first_in_first_out():
    class Echo(System):
        @on(Poke)
        def speak(self, _):
            self.world.emit(Said("one"))
            self.world.emit(Said("two"))

        @on(Said)
        def echo(self, event):
            if event.word == "one":
                self.world.emit(Said("three"))

    with world_of(Echo) as world:
        world.act(Poke())
        assert [word for _, word in world.one(Log).lines] == ["one", "two", "three"]


def test_worlds_live_side_by_side_and_leave_nothing_behind():
    before = esper.list_worlds()
    worlds = [world_of() for _ in range(50)]
    for _ in range(3):
        for number, world in enumerate(worlds):
            world.spawn(Tag(number))
    for number, world in enumerate(worlds):
        assert [tag.value for _, tag in world.query(Tag)] == [number] * 3
        world.close()
    assert esper.list_worlds() == before


def test_queries_come_oldest_first_whatever_the_history():
    with world_of() as world:
        for entity in [world.spawn(Tag(n)) for n in range(300)][:-4]:
            world.despawn(entity)
            world.despawn(entity)
        for n in range(300, 320):
            world.spawn(Tag(n))
        assert [tag.value for _, tag in world.query(Tag)] == list(range(296, 320))


def test_one_follows_a_replaced_entity_and_names_a_missing_one():
    with world_of() as world:
        entity = world.spawn(Tag(1))
        assert world.one(Tag).value == 1
        world.despawn(entity)
        with pytest.raises(LookupError, match="0 entities have a Tag"):
            world.one(Tag)
        world.spawn(Tag(2))
        assert world.one(Tag).value == 2


def test_components_can_be_attached_removed_and_tested_for():
    with world_of() as world:
        ((entity, log),) = world.query(Log)
        assert (world.has(entity, Tag), world.query(Log, Tag)) == (False, [])
        world.attach(entity, Tag(1))
        assert (world.has(entity, Tag), world.query(Log, Tag)) == (True, [(entity, (log, Tag(1)))])
        world.attach(entity, Tag(2))
        assert world.one(Tag) == Tag(2)
        world.remove(entity, Tag)
        world.remove(entity, Tag)
        assert (world.has(entity, Tag), world.query(Tag), world.has(99, Tag)) == (False, [], False)
        with pytest.raises(LookupError, match="no entity 99"):
            world.attach(99, Tag(3))


@pytest.mark.parametrize(
    ("delay_ms", "sooner", "due_ms"), [(5, False, 50), (5, True, 5), (90, True, 50)]
)
def test_wake_brings_a_running_timer_forward_when_asked(delay_ms, sooner, due_ms):
    class Hurried(ticker("a", 50)):
        @on(Poke)
        def again(self, _):
            self.wake(delay_ms, sooner=sooner)

    with world_of(Hurried) as world:
        world.act(Poke())
        world.run()
        assert world.one(Log).lines == [(due_ms, "a")]


def test_worlds_on_several_threads_keep_apart():
    def churn(number):
        with world_of() as world:
            for _ in range(3000):
                entity = world.spawn(Tag(number))
                if world.query(Tag) != [(entity, Tag(number))]:
                    return False
                world.despawn(entity)
            return True

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(churn, range(4)))
    finally:
        sys.setswitchinterval(interval)


def test_a_finished_game_takes_no_more_steps_actions_or_results():
    with world_of(ticker("a", 10, 10)) as world:
        world.run(10)
        world.finish(Outcome.LOST, 7)
        world.finish(Outcome.WON)
        world.act(Poke())
        world.run(100)
        assert world.one(Log).lines == [(10, "a")]
        assert [(r.outcome, r.label) for r in world.results] == [(Outcome.LOST, "7 points")]


@pytest.mark.parametrize(("given", "stored"), [(None, "7 points"), (12, "12")])
def test_a_label_in_a_list_is_stored_as_text(given, stored):
    with world_of() as world:
        world.finish([Outcome.WON], [7], [given])
        assert world.result.label == stored


def test_streams_are_independent_of_each_other():
    with world_of() as first, world_of() as second:
        first.stream("sparks").random()
        assert first.stream("deck").random() == second.stream("deck").random()
        assert first.stream("a").random() != first.stream("b").random()


def test_shuffles_and_samples_are_uniform():
    stream, shuffles, samples = Stream(1, "test"), {}, {}
    for _ in range(6000):
        stream.shuffle(items := [1, 2, 3])
        shuffles[tuple(items)] = shuffles.get(tuple(items), 0) + 1
        pair = tuple(stream.sample([1, 2, 3], 2))
        samples[pair] = samples.get(pair, 0) + 1
    for counts in (shuffles, samples):
        assert len(counts) == 6
        assert all(880 < count < 1120 for count in counts.values())


def test_a_score_must_be_a_whole_number():
    with World([], Options(), 0) as world, pytest.raises(TypeError, match="float"):
        world.finish(Outcome.WON, 1.5)
