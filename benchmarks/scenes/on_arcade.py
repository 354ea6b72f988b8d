"""The scene as a game, with an entity for each glyph."""

from dataclasses import dataclass

import scene

from arcade_ecs import Action, Control, Game, Number, Options, System, View, on


class SceneOptions(Options):
    glyphs = Number(scene.GLYPHS, 1, 100_000, "How many glyphs.")


@dataclass(slots=True)
class Glyph:
    x: int
    y: int
    colour: str


@dataclass(slots=True)
class Cannon:
    x: int


class Push(Action, frozen=True):
    step: int


class Drift(System):
    def start(self):
        for n, place in enumerate(scene.first_places(self.options.glyphs)):
            self.world.spawn(Glyph(*place, scene.COLOURS[n % 3]))
        self.world.spawn(Cannon(scene.COLUMNS // 2))
        self.wake()

    def period(self):
        return round(scene.STEP_S * 1000)

    def process(self):
        for _, glyph in self.world.query(Glyph):
            glyph.x, glyph.y = scene.moved(glyph.x, glyph.y)

    @on(Push)
    def push(self, push):
        self.world.one(Cannon).x += push.step


class SceneView(View):
    size = (scene.COLUMNS, scene.ROWS)
    controls = (Control("left", "left", Push(-1)), Control("right", "right", Push(1)))

    def draw(self, canvas):
        for _, glyph in self.world.query(Glyph):
            canvas.put(glyph.x, glyph.y, scene.GLYPH, glyph.colour)
        canvas.put(self.world.one(Cannon).x, scene.ROWS - 1, scene.CANNON)


GAME = Game(title="Scene", summary="", options=SceneOptions, systems=[Drift], view=SceneView)
