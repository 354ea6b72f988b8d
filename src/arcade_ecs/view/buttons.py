"""Buttons. A click on one presses its key."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.colours import colour
from arcade_ecs.view.text import Text, text_width

_FACE = colour("#1b2030", 235)
_KEY = colour("#f2c95c", 221, "yellow")


class Button(NamedTuple):
    key: str
    """What a click presses. With no key, the button is only a caption among the others."""
    caption: str
    shows_key: bool = True

    @property
    def text(self) -> Text:
        if not self.key:
            return [(self.caption, "bold")]
        click = f"@{self.key}"
        if not self.shows_key:
            return [(self.caption, f"{_KEY} bold {click}")]
        return [(self.key, f"{_KEY} bold {click}"), (f" {self.caption}", f"bold {click}")]


def draw_buttons(canvas: Canvas, buttons: Sequence[Button]) -> None:
    """Buttons in a centred row, on a canvas that is one line high or three.

    The buttons are what the player is asked, so the cursor rests on the first.
    """
    widths = [text_width(button.text) for button in buttons]
    spare = canvas.width - sum(widths)
    spare_for_each = spare // max(len(buttons), 1)
    widest_padding = 1 + canvas.height // 2
    padding = max(min((spare_for_each - 1) // 2, widest_padding), 0)
    gap = 2 if spare >= (2 * padding + 2) * len(buttons) else 1
    margins = spare - (2 * padding + gap) * len(buttons) + gap
    x = max(margins // 2, 0)
    if buttons:
        canvas.put(x + padding, canvas.height // 2, "", "cursor")
    for button, width in zip(buttons, widths, strict=True):
        spot = canvas.region(x, 0, width + 2 * padding, canvas.height)
        if button.key:
            _draw_blank_button(spot, f"@{button.key}")
        spot.centre(spot.height // 2, button.text)
        x += spot.width + gap


def _draw_blank_button(canvas: Canvas, click: str) -> None:
    """Each cell has the style word `click`, so the whole face takes a click."""
    middle = canvas.height // 2
    is_tall = middle > 0
    inside = " " * (canvas.width - 2)
    if canvas.scenery:
        canvas.put(0, middle, f" {inside} ", f"on-{_FACE} {click}")
        if is_tall:  # Half blocks as text, since pixels cannot take a click.
            canvas.put(0, 0, "▄" * canvas.width, f"{_FACE} {click}")
            canvas.put(0, 2, "▀" * canvas.width, f"{_FACE} {click}")
    elif is_tall:
        canvas.put(1, middle, inside, click)
        canvas.box(0, 0, canvas.width, canvas.height, f"dim {click}")
    else:
        canvas.put(0, 0, f"[{inside}]", f"dim {click}")
