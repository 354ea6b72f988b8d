"""An action first runs every step that is due, whichever way its timer was set."""

from arcade_ecs import Action, Options, System, World, on


class Poke(Action, frozen=True):
    delay_ms: int | None = None


def test_a_timer_that_an_action_sets_for_now_steps_before_the_action_returns():
    steps = []

    class Echo(System):
        @on(Poke)
        def hear(self, action):
            self.wake(action.delay_ms, sooner=True)

        def process(self):
            steps.append(self.world.now)
            self.park()

    with World([Echo], Options(), seed=1) as world:
        world.advance(50)
        world.act(Poke(1000))
        world.act(Poke(0))
        assert steps == [50]


def test_an_action_within_a_step_comes_after_the_other_steps_of_that_moment():
    heard = []

    class Bot(System):
        def start(self):
            self.wake(20)

        def process(self):
            self.park()
            self.world.act(Poke())

    class Ticker(System):
        def start(self):
            self.wake()

        def period(self):
            return 10

        def process(self):
            heard.append(self.world.now)
            if self.world.now == 10:
                self.world.act(Poke())

        @on(Poke)
        def hear(self, _):
            heard.append("poke")

    with World([Bot, Ticker], Options(), seed=1) as world:
        world.advance(25)
    assert heard == [10, "poke", 20, "poke"]
