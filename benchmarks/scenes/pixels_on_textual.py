"""One widget on the Line API. It refreshes only the cells that change, line by line."""

from functools import cache

import pixel_scene as scene
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


@cache
def pen(ink, paper):
    return Style(color=f"color({ink})", bgcolor=f"color({paper})")


class Sky(Widget):
    frame, cells, rows = 0, {}, {}

    def on_mount(self):
        self.set_interval(scene.STEP_S, self.step)

    def step(self):
        self.frame += 1
        before, self.cells, self.rows = self.cells, scene.cells(self.frame), {}
        for (x, y), cell in self.cells.items():
            self.rows.setdefault(y, []).append((x, cell))
        touched = {}
        for x, y in scene.changes(before, self.cells):
            touched.setdefault(y, []).append(x)
        self.refresh(
            *(Region(min(xs), y + 1, max(xs) - min(xs) + 1, 1) for y, xs in touched.items())
        )

    def render_line(self, y):
        if y == 0:
            return Strip([Segment(scene.TITLE.ljust(scene.COLUMNS), Style())], scene.COLUMNS)
        segments, at, blank = [], 0, pen(scene.LINE_COLOUR, scene.sky(y - 1))
        for x, (character, *colours) in sorted(self.rows.get(y - 1, ())):
            segments += (Segment(" " * (x - at), blank), Segment(character, pen(*colours)))
            at = x + 1
        segments.append(Segment(" " * (scene.COLUMNS - at), blank))
        return Strip(segments, scene.COLUMNS).simplify()


class Scene(App):
    def compose(self):
        yield Sky()


Scene().run()
