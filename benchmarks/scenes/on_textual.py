"""One widget on the Line API. A key refreshes only the cannon's line."""

import scene
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

PENS = [Style(color=colour) for colour in scene.COLOURS]
PLAIN = Style()


class Arena(Widget):
    places, cannon = scene.first_places(), scene.COLUMNS // 2

    def on_mount(self):
        self.set_interval(scene.STEP_S, self.step)
        self.step()

    def step(self):
        self.places = [scene.moved(*place) for place in self.places]
        self.rows = {}
        for n, (x, y) in enumerate(self.places):
            self.rows.setdefault(y, []).append((x, scene.GLYPH, PENS[n % 3]))
        self.refresh(Region(0, 0, scene.COLUMNS, scene.ROWS - 1))

    def render_line(self, y):
        marks = (
            [(self.cannon, scene.CANNON, PLAIN)] if y == scene.ROWS - 1 else self.rows.get(y, [])
        )
        segments, at = [], 0
        for x, glyph, pen in sorted(marks, key=lambda mark: mark[0]):
            segments += (Segment(" " * (x - at), PLAIN), Segment(glyph, pen))
            at = x + 1
        return Strip([*segments, Segment(" " * (scene.COLUMNS - at), PLAIN)], scene.COLUMNS)


class Scene(App):
    def compose(self):
        self.arena = Arena()
        self.arena.rows = {}
        yield self.arena

    def on_key(self, event):
        self.arena.cannon += {"left": -1, "right": 1}.get(event.key, 0)
        self.arena.refresh(Region(0, scene.ROWS - 1, scene.COLUMNS, 1))


Scene().run()
