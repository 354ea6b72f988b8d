"""The low-level Screen, with no effects or scenes. It touches only the cells that move."""

import time

import scene
from asciimatics.screen import Screen


def main(screen):
    pens = [getattr(Screen, f"COLOUR_{scene.COLOURS[n % 3].upper()}") for n in range(scene.GLYPHS)]
    places, cannon, due = scene.first_places(), scene.COLUMNS // 2, time.monotonic()
    screen.print_at(scene.CANNON, cannon, scene.ROWS - 1)
    while True:
        if time.monotonic() >= due:
            due += scene.STEP_S
            for x, y in places:
                screen.print_at(" ", x, y)
            places = [scene.moved(*place) for place in places]
            for (x, y), pen in zip(places, pens, strict=True):
                screen.print_at(scene.GLYPH, x, y, pen)
        screen.refresh()
        screen.wait_for_input(max(due - time.monotonic(), 0))
        if step := {Screen.KEY_LEFT: -1, Screen.KEY_RIGHT: 1}.get(screen.get_key()):
            screen.print_at(" ", cannon, scene.ROWS - 1)
            cannon += step
            screen.print_at(scene.CANNON, cannon, scene.ROWS - 1)


Screen.wrapper(main)
