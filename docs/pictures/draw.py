"""Redraws the pictures in this folder from real games, played on virtual time.

Needs Pillow and the DejaVu Sans Mono font: python docs/pictures/draw.py
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from arcade_ecs import World, load_game
from arcade_ecs.player.arcade import Arcade
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scenes.home import Home
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.themes import attributes
from arcade_mines.components import Board
from arcade_mines.events import AskForTip, Flag, Open, Point
from arcade_mines.solver.grid import members
from arcade_mines.solver.odds import solve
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
    Stage(game.title, view).draw(Canvas.over(frame), legend)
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


def mines() -> None:
    with load_game("mines").start(seed=3, level="expert", no_guess=True) as world:
        while world.one(Board).opened < 200:
            for action in (Open(), AskForTip()):
                world.act(action)
                world.run(400)
        position = world.one(Board).position()
        for cell in members(solve(position).mines):
            world.act(Point(*position.grid.point(cell)))
            world.act(Flag())
        world.act(Point(12, 2))
        world.act(AskForTip())
        world.run(0)
        save_game("mines", world)


def cards(name: str, moves: str, **options: object) -> None:
    game = load_game(name)
    actions = {control.name: control.action for control in game.view.controls}
    with game.start(seed=1, **options) as world:
        for move in moves.split():
            world.act(actions[move])
            world.run(3000)
        save_game(name, world)


def menu() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        arcade, frame = Arcade(), Frame(80, 24)
        app = App(arcade.preferences(), Home, [], DummyInput(), DummyOutput())
        Home(app, arcade).draw(Canvas.over(frame))
    save("menu", frame)


if __name__ == "__main__":
    missiles()
    mines()
    cards("duel", "hit hit hit hit tip", players=("Ann", "Bob"), deck="4,12,10,3")
    cards("blackjack", "deal split double tip", coach=True, shoe="8,6,8,K,3,Q,A")
    menu()
