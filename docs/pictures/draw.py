"""Redraws the pictures in this folder from real games, played on virtual time.

Needs Pillow and the DejaVu Sans Mono font: python docs/pictures/draw.py
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from arcade_ecs import World, load_game
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Frame
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.themes import attributes
from arcade_missiles.components import Blast, Bullet, Missile

CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 12
INK, PAPER = "#d0d0d0", "#14161b"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]


def save(name: str, frame: Frame) -> None:
    size = (frame.columns * CELL_WIDTH + 2 * MARGIN, frame.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)
    for place, (character, style) in sorted(frame.cells().items()):
        line, column = divmod(place, frame.columns)
        x, y = MARGIN + column * CELL_WIDTH, MARGIN + line * CELL_HEIGHT
        look = dict(word.partition(":")[::2] for word in attributes(style, "dark").split())
        ink, paper = look.get("fg", INK), look.get("bg", PAPER)
        if "reverse" in look:
            ink, paper = paper, ink
        pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
        pen.text((x, y), character, ink, FONTS["bold" in look])
    image.quantize(128).save(Path(__file__).with_name(f"{name}.png"), optimize=True)


def save_game(name: str, world: World, columns: int = 80, lines: int = 24) -> None:
    game, frame = load_game(name), Frame(columns, lines)
    view = game.view(world)
    legend = Keymap(view.controls).legend([*view.hints(), "help", "quit"])
    Stage(game.title, view).draw(frame.canvas(), legend)
    save(name, frame)


def missiles() -> None:
    with load_game("missiles").start(seed=6, autopilot=True, missile_speed=260) as world:
        while not world.over and not (
            len(world.query(Missile)) >= 7
            and world.query(Bullet)
            and any(blast.kills for _, blast in world.query(Blast))
        ):
            world.run(20)
        save_game("missiles", world)


if __name__ == "__main__":
    for draw in (missiles,):
        draw()
