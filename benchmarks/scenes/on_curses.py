"""Touches only the cells that move, and sleeps in `getch` until the next step is due."""

import curses
import locale
import time

import scene


def main(window):
    curses.curs_set(0)
    curses.use_default_colors()
    for n, colour in enumerate(scene.COLOURS, 1):
        curses.init_pair(n, getattr(curses, f"COLOR_{colour.upper()}"), -1)
    pens = [curses.color_pair(n % 3 + 1) for n in range(scene.GLYPHS)]
    window.leaveok(True)
    places, cannon, due = scene.first_places(), scene.COLUMNS // 2, time.monotonic()
    window.addstr(scene.ROWS - 1, cannon, scene.CANNON)
    while True:
        if time.monotonic() >= due:
            due += scene.STEP_S
            for x, y in places:
                window.addstr(y, x, " ")
            places = [scene.moved(*place) for place in places]
            for (x, y), pen in zip(places, pens, strict=True):
                window.addstr(y, x, scene.GLYPH, pen)
        window.refresh()
        window.timeout(max(int((due - time.monotonic()) * 1000) + 1, 0))
        if step := {curses.KEY_LEFT: -1, curses.KEY_RIGHT: 1}.get(window.getch()):
            window.addstr(scene.ROWS - 1, cannon, " ")
            cannon += step
            window.addstr(scene.ROWS - 1, cannon, scene.CANNON)


locale.setlocale(locale.LC_ALL, "")
curses.wrapper(main)
