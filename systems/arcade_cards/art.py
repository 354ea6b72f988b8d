"""How cards look."""

from collections.abc import Sequence

from arcade_ecs import Canvas, Text

WIDTH, HEIGHT = 7, 5
DEAL_TUNE = "G4:15 D5:20"

Face = tuple[str, str] | None
"""A card's label and suit, or None if it lies face down."""


def _ink(face: Face) -> str:
    return ("red-ink" if face and face[1] in "♥♦" else "ink") + " on-paper bold"


def card_lines(face: Face) -> list[Text]:
    """The left three columns name the card, so it can be read in a fan."""
    edge = "faint on-paper"
    inside, style = ["▒▒▒▒▒"] * 3, "blue on-paper"
    if face:
        inside, style = [f"{face[0]:<5}", f"{face[1]:<5}", f"{face[0]:>5}"], _ink(face)
    return [
        [("╭─────╮", edge)],
        *([("│", edge), (line, style), ("│", edge)] for line in inside),
        [("╰─────╯", edge)],
    ]


def picture_of(*faces: Face) -> list[Text]:
    """Cards side by side, for the menu."""
    rows = zip(*map(card_lines, faces), strict=True)
    return [[span for card in row for span in (*card, " ")] for row in rows]


def draw_hand(canvas: Canvas, faces: Sequence[Face]) -> None:
    """Centred: side by side, else fanned, else as small tiles, so that every card shows."""
    if not faces:
        canvas.box((canvas.width - WIDTH) // 2, 0, WIDTH, HEIGHT)
        return
    step = min((canvas.width - WIDTH) // max(len(faces) - 1, 1), WIDTH + 1)
    if step < 3:
        across = (canvas.width + 1) // 4
        for number, face in enumerate(faces):
            y, x = divmod(number, across)
            canvas.put(4 * x, y, f"{''.join(face or '??'):>3}", _ink(face))
        return
    left = (canvas.width - WIDTH - step * (len(faces) - 1)) // 2
    for number, face in enumerate(faces):
        for y, line in enumerate(card_lines(face)):
            canvas.put(left + number * step, y, line)
