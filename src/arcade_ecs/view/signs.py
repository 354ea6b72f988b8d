"""Centred words: lines of text, and headlines in pixel capitals."""

from collections.abc import Sequence

from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import nearest
from arcade_ecs.view.colours import gradient
from arcade_ecs.view.text import Text

_ROWS = 5
_SHAPES = {
    "A": "25755", "B": "65656", "C": "74447", "D": "65556", "E": "74647", "F": "74644",
    "G": "74557", "H": "55755", "I": "72227", "J": "11152", "K": "55655", "L": "44447",
    "O": "75557", "P": "65644", "Q": "75571", "R": "65655", "S": "74717", "T": "72222",
    "U": "55557", "V": "55552", "X": "55255", "Y": "55222", "Z": "71247", "!": "22202",
    "0": "75557", "1": "26227", "2": "71747", "3": "71317", "4": "55711", "5": "74717",
    "6": "74757", "7": "71122", "8": "75757", "9": "75717", "-": "00700", " ": "00000",
}  # fmt: skip
"""Capitals and digits of three by five pixels. Each digit is one row, as three bits."""
_OTHER_WIDTHS = {
    "M": ("#...#", "##.##", "#.#.#", "#...#", "#...#"),
    "N": ("#..#", "##.#", "#.##", "#..#", "#..#"),
    "W": ("#...#", "#...#", "#.#.#", "##.##", "#...#"),
    ".": (".", ".", ".", ".", "#"),
    ",": ("..", "..", "..", ".#", "#."),
}


def lettering(text: str) -> list[str]:
    """Five rows for `Pixels.sprite`, with `#` for ink. A character with no shape is a space."""
    letters = [_rows_of(letter) for letter in text.upper()]
    return [".".join(letter[row] for letter in letters) for row in range(_ROWS)]


def _rows_of(letter: str) -> Sequence[str]:
    if letter in _OTHER_WIDTHS:
        return _OTHER_WIDTHS[letter]
    digits = _SHAPES.get(letter, _SHAPES[" "])
    return [f"{int(digit):03b}".replace("0", ".").replace("1", "#") for digit in digits]


def draw_lines(canvas: Canvas, lines: Sequence[Text]) -> None:
    """Centred lines of text, from the top down."""
    for y, line in enumerate(lines):
        canvas.centre(y, line)


def draw_headline(
    canvas: Canvas,
    text: str,
    colour: str | Sequence[str],
    y: float = 0,
    scale: int = 1,
    shadow: str = "",
) -> int:
    """Capitals from line `y` down, in one colour or a gradient. Returns the line under them."""
    y = nearest(y)
    inks = [colour] * _ROWS if isinstance(colour, str) else gradient(colour, _ROWS)
    if canvas.ascii and scale == 1:  # Letters of half cells cannot be read in ASCII.
        canvas.centre(y + 2, " ".join(text.upper()), f"{inks[_ROWS // 2]} bold")
    else:
        canvas.cached(_draw_capitals, text, inks, 2 * y, scale, shadow)
    return y + (_ROWS * scale + 1) // 2


def _draw_capitals(
    canvas: Canvas, text: str, inks: Sequence[str], top: int, scale: int, shadow: str
) -> None:
    rows = lettering(text)
    pixels = canvas.pixels()
    left = (pixels.width - scale * len(rows[0])) // 2
    if shadow:
        pixels.sprite(left, top + 1, rows, {"#": shadow}, scale)
    for number, (row, ink) in enumerate(zip(rows, inks, strict=True)):
        pixels.sprite(left, top + number * scale, [row], {"#": ink}, scale)
