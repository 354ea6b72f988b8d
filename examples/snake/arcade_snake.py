"""Snake: a whole game for arcade-ecs."""

from dataclasses import dataclass

from arcade_ecs import (
    NIGHT,
    Action,
    Canvas,
    Control,
    Event,
    Game,
    Medal,
    Options,
    Outcome,
    Played,
    Sharing,
    Speed,
    Statistics,
    System,
    View,
    colour,
    gradient,
    on,
)

COLUMNS = 24
ROWS = 16
FIRST_LENGTH = 3
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
LAWN = (colour("#16301f", 22), colour("#1a3824", 22))
SCALES = (
    colour("#d7f75b", 191, "yellow"),
    colour("#5fd75f", 77, "green"),
    colour("#1f9e6e", 35, "green"),
)
Cell = tuple[int, int]


class SnakeOptions(Options):
    snake_speed = Speed(140, "Time for the snake to move one cell.")


@dataclass
class Snake:
    body: list[Cell]
    """Head first."""
    headings: list[Cell]
    """The present heading, and then the turns that are waiting."""


@dataclass
class Apple:
    cell: Cell


class Turn(Action, frozen=True):
    step: Cell


class AppleEaten(Event, frozen=True):
    pass


class MoveSnake(System[SnakeOptions]):
    def start(self) -> None:
        body = [(COLUMNS // 3 - n, ROWS // 2) for n in range(FIRST_LENGTH)]
        self.world.spawn(Snake(body, [STEPS["right"]]))
        self.wake()

    def period(self) -> int:
        return self.options.snake_speed

    @on(Turn)
    def turn(self, turn: Turn) -> None:
        headings = self.world.one(Snake).headings
        if len(headings) < 3 and abs(turn.step[0]) != abs(headings[-1][0]):
            headings.append(turn.step)

    def process(self) -> None:
        snake = self.world.one(Snake)
        snake.headings = snake.headings[1:] or snake.headings
        x, y = snake.body[0]
        dx, dy = snake.headings[0]
        head = (x + dx, y + dy)
        if head in snake.body[:-1] or not (0 <= head[0] < COLUMNS and 0 <= head[1] < ROWS):
            self.world.finish(Outcome.LOST, score=len(snake.body) - FIRST_LENGTH)
        elif head == self.world.one(Apple).cell:
            snake.body = [head, *snake.body]
            self.world.emit(AppleEaten())
        else:
            snake.body = [head, *snake.body[:-1]]


class GrowApples(System[SnakeOptions]):
    def start(self) -> None:
        self.world.spawn(Apple((COLUMNS * 2 // 3, ROWS // 2)))

    @on(AppleEaten)
    def grow(self, _: AppleEaten) -> None:
        body = self.world.one(Snake).body
        if free := [(x, y) for x in range(COLUMNS) for y in range(ROWS) if (x, y) not in body]:
            self.world.one(Apple).cell = self.world.stream("apples").choice(free)
        else:
            self.world.finish(Outcome.WON, score=len(body) - FIRST_LENGTH)


class SnakeView(View[SnakeOptions]):
    window_colour = NIGHT
    controls = tuple(Control(name, name, Turn(step), "turn") for name, step in STEPS.items())
    tunes = {AppleEaten: "E5:40 A5:60"}

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        scale = max(min((columns - 2) // (2 * COLUMNS), (lines - 3) // ROWS), 1)
        return 2 * COLUMNS * scale, ROWS * scale

    def status(self, width: int) -> str:
        return f"Apples {len(self.world.one(Snake).body) - FIRST_LENGTH}"

    def draw(self, canvas: Canvas) -> None:
        side = canvas.width // COLUMNS
        canvas.cached(draw_lawn, side)
        pixels = canvas.pixels()
        body = self.world.one(Snake).body
        apple = self.world.one(Apple).cell
        x, y = apple
        if side > 2:
            radius = 0.55 * side * canvas.progress(apple, 250)
            pixels.disc((x + 0.5) * side - 0.5, (y + 0.5) * side - 0.5, radius, "red")
        else:  # So small a disc would be a square.
            canvas.put(2 * x, y, "●", f"red bold on-{LAWN[(x + y) % 2]}")
        for (x, y), shade in zip(body, gradient(SCALES, len(body)), strict=True):
            pixels.rectangle(x * side, y * side, side, side, shade)


def draw_lawn(canvas: Canvas, side: int) -> None:
    pixels = canvas.pixels()
    for x in range(COLUMNS):
        for y in range(ROWS):
            pixels.rectangle(x * side, y * side, side, side, LAWN[(x + y) % 2])


class SnakeStatistics(Statistics):
    is_about_winning = False

    def add(self, played: Played) -> None:
        self.summary["apples"] = self.summary.get("apples", 0) + (played.score or 0)

    def figures(self) -> dict[str, str]:
        return {"apples in all": f"{self.summary.get('apples', 0):,}"}


def apple_medal(name: str, apples: int) -> Medal:
    return Medal(name, f"eat {apples} apples in one game", lambda p: (p.score or 0) >= apples)


GAME = Game(
    title="Snake",
    summary="Eat the apples, and do not bite yourself.",
    options=SnakeOptions,
    systems=(MoveSnake, GrowApples),
    view=SnakeView,
    statistics=SnakeStatistics,
    medals=(apple_medal("Adder", 10), apple_medal("Cobra", 40), apple_medal("Python", 100)),
    sharing=Sharing(),
    facts=lambda world: (world.one(Snake).body, world.one(Apple).cell),
)
