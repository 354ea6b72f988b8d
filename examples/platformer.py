"""Hop: a platformer that scrolls. Places are in pixels, and speeds in pixels a step."""

from dataclasses import dataclass

from arcade_ecs import Action, Canvas, Control, Game, Outcome, System, View, colour, on, overlap

LEVEL = """



                                           o o o
                                          #######
           o o o                     o                        o o
          #######        o          ####                     #####
                                                    o                         F
  @    ##           #          ##             ##          ##           ##   #####
########################   #######################   ############################
""".splitlines()
TILE = 4
WIDTH, HEIGHT = TILE * max(map(len, LEVEL)), TILE * len(LEVEL)
SKY, HILLS = colour("#6cb4ee", 75), colour("#4f9fc4", 68)
INKS = {
    "r": colour("#d8232e", 160, "red"),
    "y": colour("#ffd83d", 220, "yellow"),
    "g": colour("#5fc437", 76, "green"),
    "b": colour("#7a4a24", 94, "dim"),
}


@dataclass
class Body:
    x: float
    y: float
    width: int = TILE
    height: int = TILE


@dataclass
class Sprite:
    rows: list[str]
    flip: bool = False


@dataclass
class Hero:
    way: int = 0
    run_speed: float = 0
    fall_speed: float = 0
    grounded_ms: int = 0  # When the hero last stood on something.
    coins: int = 0


@dataclass
class Solid: ...


@dataclass
class Prize:
    wins: bool = False


class Run(Action, frozen=True):
    way: int


class Jump(Action, frozen=True): ...


class BuildLevel(System):
    def start(self) -> None:
        for y, row in enumerate(LEVEL):
            for x, sign in enumerate(row):
                body = Body(TILE * x, TILE * y)
                if sign == "#":
                    self.world.spawn(body, Solid(), Sprite(["gggg", "bgbb", "bbbb", "bbbb"]))
                elif sign == "o":
                    self.world.spawn(body, Prize(), Sprite([".yy.", "yyyy", "yyyy", ".yy."]))
                elif sign == "F":
                    self.world.spawn(body, Prize(wins=True), Sprite(["brrr", "brrr", "b", "b"]))
                elif sign == "@":
                    self.world.spawn(body, Hero(), Sprite(["rrrr", "ryy.", "rrr.", "b.b."]))


class EveryStep(System):
    def start(self) -> None:
        self.wake()

    def period(self) -> int:
        return 40


class MoveHero(EveryStep):
    @on(Run)
    def run(self, run: Run) -> None:
        hero, sprite = self.world.one(Hero, Sprite)
        hero.way = run.way
        if run.way:
            sprite.flip = run.way < 0

    @on(Jump)
    def jump(self, _: Jump) -> None:
        hero = self.world.one(Hero)
        if hero.fall_speed >= 0 and self.world.now - hero.grounded_ms < 150:  # Even past an edge.
            hero.fall_speed = -2.7

    def process(self) -> None:
        hero, body = self.world.one(Hero, Body)
        hero.run_speed = 0.75 * hero.run_speed + 0.25 * hero.way if hero.way else 0
        body.x = min(max(body.x + hero.run_speed, 0), WIDTH - TILE)
        if wall := self.solid_in(body):
            body.x = wall.x - TILE if hero.run_speed > 0 else wall.x + TILE
        hero.fall_speed = min(hero.fall_speed + 0.25, 3)
        body.y += hero.fall_speed
        if block := self.solid_in(body):
            body.y = block.y - TILE if hero.fall_speed > 0 else block.y + TILE
            if hero.fall_speed > 0:
                hero.grounded_ms = self.world.now
            hero.fall_speed = 0
        if body.y > HEIGHT:
            self.world.finish(Outcome.LOST, score=hero.coins)

    def solid_in(self, body: Body) -> Body | None:
        solids = self.world.query(Solid, Body)
        return next((solid for _, (_, solid) in solids if overlap(body, solid)), None)


class TakePrizes(EveryStep):
    def process(self) -> None:
        hero, hero_body = self.world.one(Hero, Body)
        for entity, (prize, body) in self.world.query(Prize, Body):
            if overlap(hero_body, body) and prize.wins:
                self.world.finish(Outcome.WON, score=hero.coins)
            elif overlap(hero_body, body):
                self.world.despawn(entity)
                hero.coins += 1


def scale_for(lines: int) -> int:
    return max(2 * lines // HEIGHT, 1)


class Screen(View):
    controls = [
        Control("left", "left a", Run(-1), "run", release=Run(0)),
        Control("right", "right d", Run(1), "run", release=Run(0)),
        Control("jump", "space up w", Jump()),
        Control("stop", "down s", Run(0)),
    ]
    help = "Reach the flag. Each coin on the way is a point."

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        return columns, min(max(lines - 1, 6), scale_for(lines - 1) * HEIGHT // 2)

    def status(self, width: int) -> str:
        return f"Coins {self.world.one(Hero).coins}"

    def draw(self, canvas: Canvas) -> None:
        scale = scale_for(canvas.height)
        _, hero = self.world.one(Hero, Body)
        # The camera counts cells, and a cell is two pixels high.
        level = canvas.follow(hero.x * scale, hero.y * scale / 2, WIDTH * scale, HEIGHT * scale / 2)
        canvas.cached(Canvas.fill, SKY)
        pixels = level.pixels()
        for hill in range(0, WIDTH, 44):  # The hills are far away, so they pass at half the speed.
            middle = hill * scale + level.visible.x // 2
            pixels.disc(middle, 56 * scale, (28.4 + hill % 7) * scale, HILLS)
        for _, (body, sprite) in self.world.query(Body, Sprite):
            x, y = body.x * scale, body.y * scale
            pixels.sprite(x, y, sprite.rows, INKS, scale, flip=sprite.flip)


SYSTEMS = [BuildLevel, MoveHero, TakePrizes]
GAME = Game(title="Hop", summary="Run and jump to the flag.", systems=SYSTEMS, view=Screen)
