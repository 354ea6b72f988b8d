from dataclasses import dataclass

from arcade_ecs import Action, Control, Game, Outcome, System, View, on


@dataclass
class Position:
    x: int
    y: int


@dataclass
class Basket:
    caught: int = 0


@dataclass
class Star:
    pass


class Move(Action, frozen=True):
    step: int


class MoveBasket(System):
    def start(self):
        self.world.spawn(Basket(), Position(20, 11))

    @on(Move)
    def move(self, move):
        _, position = self.world.one(Basket, Position)
        position.x += move.step


class DropStars(System):
    def start(self):
        self.world.spawn(Star(), Position(20, 0))
        self.wake()

    def period(self):
        return 200

    def process(self):
        world = self.world
        basket, basket_position = world.one(Basket, Position)
        for entity, (_, position) in world.query(Star, Position):
            position.y += 1
            if position.y == 8:
                world.spawn(Star(), Position(world.stream("stars").below(40), 0))
            elif position.y == 11 and abs(position.x - basket_position.x) <= 2:
                world.despawn(entity)
                basket.caught += 1
            elif position.y == 11:
                world.finish(Outcome.LOST, score=basket.caught)


class Screen(View):
    controls = [Control("left", "left", Move(-3)), Control("right", "right", Move(3))]

    def draw(self, canvas):
        _, position = self.world.one(Basket, Position)
        canvas.put(position.x - 2, position.y, "╰───╯", "cyan")
        for _, (_, position) in self.world.query(Star, Position):
            canvas.put(position.x, position.y, "★", "yellow")


GAME = Game(title="Catch", summary="Catch the stars.", systems=[MoveBasket, DropStars], view=Screen)
