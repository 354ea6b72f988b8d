"""The low-level Screen. It touches only the cells that change."""

import time
from itertools import count

import pixel_scene as scene
from asciimatics.screen import Screen


def main(screen):
    screen.print_at(scene.TITLE, 0, 0)
    for y in range(scene.ROWS):
        screen.print_at(" " * scene.COLUMNS, 0, y + 1, bg=scene.sky(y))
    shown, due = {}, time.monotonic()
    for frame in count():
        cells = scene.cells(frame)
        for (x, y), (character, ink, paper) in scene.changes(shown, cells).items():
            screen.print_at(character, x, y + 1, ink, bg=paper)
        shown, due = cells, due + scene.STEP_S
        screen.refresh()
        time.sleep(max(due - time.monotonic(), 0))


Screen.wrapper(main)
