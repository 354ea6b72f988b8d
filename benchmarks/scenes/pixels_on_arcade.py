"""The pixel scene as a game."""

from dataclasses import dataclass

import pixel_scene as scene

from arcade_ecs import Canvas, Game, System, View, colour

SKY = [colour("#000000", scene.sky(row)) for row in range(scene.ROWS)]
DISC, LINE = colour("#ff8700", scene.DISC_COLOUR), colour("#ff5f5f", scene.LINE_COLOUR)


@dataclass(slots=True)
class Frames:
    count: int = 0


class Grow(System):
    def start(self):
        self.world.spawn(Frames())
        self.wake()

    def period(self):
        return round(scene.STEP_S * 1000)

    def process(self):
        self.world.one(Frames).count += 1


class PixelView(View):
    size = (scene.COLUMNS, scene.ROWS)

    def status(self, width):
        return scene.TITLE

    def draw(self, canvas):
        frame = self.world.one(Frames).count
        canvas.cached(Canvas.fill, SKY)
        dots, pixels = canvas.dots(), canvas.pixels()
        for number in range(scene.LINES):
            *ends, share = scene.line(number, frame)
            dots.line(*ends, LINE, share)
        for number in range(scene.DISCS):
            pixels.disc(*scene.disc(number, frame), DISC)


GAME = Game(title="Pixels", summary="", systems=[Grow], view=PixelView)
