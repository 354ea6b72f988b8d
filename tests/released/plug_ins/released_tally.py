"""A timed table with `rounds` and `carry`, written against release 0.1.0. Never change it."""

from dataclasses import dataclass

from arcade_ecs import Action, Control, Game, Number, Options, Outcome, System, View, on


class TallyOptions(Options):
    lead = Number(0, 0, 1000, "The lead to start with.", ranked=True)
    step = Number(1, 1, 9, "What a round adds.", ranked=True)


@dataclass
class Tally:
    lead: int
    ticks: int = 0


class Score(Action, frozen=True):
    pass


class Count(System):
    def start(self):
        self.world.spawn(Tally(self.options.lead))
        self.wake()

    def period(self):
        return 100

    def process(self):
        self.world.one(Tally).ticks += 1

    @on(Score)
    def score(self, _):
        self.world.begin_round()
        self.world.one(Tally).lead += self.options.step
        self.world.finish_round(Outcome.WON, len(self.world.results))


class TallyView(View):
    controls = (Control("score", "s", Score()),)

    def draw(self, canvas):
        tally = self.world.one(Tally)
        canvas.put(0, 0, f"Lead {tally.lead} by {self.options.step}, {tally.ticks} ticks")


GAME = Game(
    title="Tally",
    summary="Press s.",
    options=TallyOptions,
    systems=(Count,),
    view=TallyView,
    rounds=True,
    carry=lambda last, options: {"lead": last.one(Tally).lead},
)
