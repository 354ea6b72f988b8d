"""Films a recording as an animated GIF."""

from collections.abc import Iterator
from typing import BinaryIO

from arcade_ecs.export.film import Film
from arcade_ecs.export.gif import Gif
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame

FRAME_MS = 40


def write_gif(arcade: Arcade, film: Film, size: tuple[int, int], file: BinaryIO) -> Iterator[float]:
    """Yields the share that is done after each small piece of work. Stop at any of them.

    Raises BadInput if the size is too small, and Disagreement.
    """
    playback = film.playback
    wanted = arcade.resolver.look_and_sound(Request(playback.header.game, playback.game))
    look = Abilities(24, "all", modern=False).look(wanted, "dark")
    film.check_fit(*size)
    for _ in film.wind():
        yield 0
    gif, frame, goes_on = Gif(file, *size), None, True
    while goes_on:
        film.draw(Canvas.over(frame := Frame(*size, look, frame)))
        gif.add(frame, film.time_ms)
        yield film.progress
        goes_on = film.advance(FRAME_MS)
    gif.finish(film.length_ms)
