from dataclasses import dataclass

from arcade_ecs import Action, Control, Game, Outcome, System, View, on


@dataclass
class Sky:
    basket: int = 20
    x: int = 20
    y: int = 0
    caught: int = 0


class Move(Action, frozen=True):
    step: int


class Fall(System):
    def start(self):
        self.world.spawn(Sky())
        self.wake()

    def period(self):
        return 200

    def process(self):
        sky = self.world.one(Sky)
        sky.y += 1
        if sky.y == 11 and abs(sky.x - sky.basket) > 2:
            self.world.finish(Outcome.LOST, score=sky.caught)
        elif sky.y == 11:
            sky.x, sky.y, sky.caught = self.world.stream("stars").below(40), 0, sky.caught + 1

    @on(Move)
    def move(self, move):
        self.world.one(Sky).basket += move.step


class Screen(View):
    controls = [Control("left", "left", Move(-3)), Control("right", "right", Move(3))]

    def draw(self, canvas):
        sky = self.world.one(Sky)
        canvas.put(sky.basket - 2, 11, "╰───╯", "cyan")
        canvas.put(sky.x, sky.y, "★", "yellow")


GAME = Game(title="Catch", summary="Catch the falling stars.", systems=[Fall], view=Screen)
