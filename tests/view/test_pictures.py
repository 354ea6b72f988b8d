"""Frames as pictures: the font, the colours and the animated GIF."""

import gc
import io
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageSequence

from arcade_ecs import colour
from arcade_ecs.export.font import UNKNOWN, shape
from arcade_ecs.export.gif import Gif
from arcade_ecs.export.photograph import photograph
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import BRAILLE
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.glyphs import ASCII, shown
from arcade_ecs.view.look_and_sound import Look
from inside import play

ROOT = Path(__file__).parents[2]


def written(text, style="", look=Look()):  # noqa: B008
    Canvas.over(frame := Frame(12, 1, look)).put(0, 0, text, style)
    return frame


def decoded(file):
    """The pixels and the milliseconds of each picture."""
    with Image.open(file) as gif:
        pictures = ImageSequence.Iterator(gif)
        return [(each.convert("RGB").tobytes(), each.info["duration"]) for each in pictures]


def filmed(frames, times_ms):
    gif = Gif(file := io.BytesIO(), frames[0].columns, frames[0].lines)
    for frame, time_ms in zip(frames, times_ms, strict=False):
        gif.add(frame, time_ms)
    gif.finish(times_ms[-1])
    return decoded(file)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("bold", [False, True])
def test_every_glyph_of_the_games_has_a_shape_of_its_own(bold):
    sources = [*ROOT.glob("systems/**/*.py"), *ROOT.glob("src/**/scenes/*.py")]
    used = {c for path in sources for c in path.read_text("utf-8") if not c.isascii()}
    for glyph in (used | set(ASCII)) - {"\u2800"}:
        stand_ins = (shape(c, bold=bold) for c in (shown(glyph, "ascii")[0], UNKNOWN, " "))
        assert glyph in "−–’" or shape(glyph, bold=bold) not in stand_ins, glyph


def test_letters_and_braille_patterns_all_differ():
    characters = [*map(chr, range(32, 127)), *BRAILLE[1:]]
    assert len({shape(character).tobytes() for character in characters}) == len(characters)


def test_blocks_and_lines_reach_the_edges_of_their_cell():
    boxes = {"█": (0, 0, 8, 16), "▀": (0, 0, 8, 8), "▄": (0, 8, 8, 16), "▐": (4, 0, 8, 16)}
    assert {block: shape(block).getbbox() for block in boxes} == boxes
    assert (shape("─").getbbox()[::2], shape("│").getbbox()[1::2]) == ((0, 8), (0, 16))


def test_a_character_that_no_font_has_is_its_plain_letter_or_a_box():
    assert shape("e\u0301") == shape("é") != shape("e")
    assert shape("Ж") != shape(UNKNOWN) == shape("猫") == shape("🙂") != shape(" ")
    assert shape("Ａ") == shape("A")
    assert photograph(written("猫a")) == photograph(written(f"{UNKNOWN} a"))


def test_each_effect_and_the_light_theme_show():
    frames = [written("Ab c", style) for style in ("", "bold", "underline", "reverse", "red")]
    frames += [written("Ab c", "dim", Look("monochrome")), written("Ab c", "", Look("light"))]
    assert len({photograph(frame).tobytes() for frame in frames}) == len(frames)
    assert photograph(frames[-1]).getpixel((90, 8)) == (255, 255, 255)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["siege", "blackjack"])
async def test_each_picture_of_a_gif_is_the_screen_to_the_pixel(name):
    frames = []
    async with play(name, autopilot=True, seed=3) as pilot:
        for _ in range(12):
            await pilot.wait(400)
            frames.append(pilot.app.display.frame)
    pictures = filmed(frames, range(0, 1300, 100))
    each_tenth = [pixels for pixels, length_ms in pictures for _ in range(length_ms // 100)]
    assert each_tenth == [photograph(frame).tobytes() for frame in frames]


def test_equal_frames_make_one_picture_and_long_stillness_is_cut():
    pictures = filmed([*map(written, "aabcd")], [0, 33, 66, 99, 600_000, 600_500])
    assert [length_ms for _, length_ms in pictures] == [60, 30, 3000, 500]


def test_colours_beyond_a_palette_are_mended_by_the_next_picture():
    def rainbow(text):
        canvas, random = Canvas.over(frame := Frame(20, 20)), Random(1)
        for place in range(400):
            canvas.put(*divmod(place, 20), " ", "on-" + colour(f"#{random.randbytes(3).hex()}"))
        canvas.put(0, 0, text)
        return frame

    first, second = filmed([rainbow("a"), rainbow("b")], [0, 100, 200])
    assert first[0] != photograph(rainbow("a")).tobytes()
    assert second[0] == photograph(rainbow("b")).tobytes()


@pytest.mark.exhaustive
def test_memory_does_not_grow_with_the_length_of_a_gif(tmp_path):
    frames = [written("abcdefghijkl"), written("mnopqrstuvwx")]
    with (tmp_path / "a.gif").open("wb") as file:
        gif, held = Gif(file, 12, 1), []
        tracemalloc.start()
        for number in range(1201):
            gif.add(frames[number % 2], 40 * number)
            if number in (400, 800, 1200):
                gc.collect()
                held.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    # A leak shows in both stretches. One of Python's own tables may grow in either.
    assert min(held[1] - held[0], held[2] - held[1]) < 10_000
