"""The commands `mines analyze` and `mines generate`."""

import json

import click

from arcade_ecs import BadInput, Stream, command, percent
from arcade_mines.files import Rows, read_position, rows_of
from arcade_mines.options import MineOptions
from arcade_mines.rules.dealing import deal, mine_count
from arcade_mines.screen.teaching import Page, pages
from arcade_mines.solver import tutor
from arcade_mines.solver.odds import Odds
from arcade_mines.solver.parts import WORK_LIMIT, Impossible
from arcade_mines.solver.position import Position

Chances = list[list[float | None]]
"""Row by row, the chance of a mine in each hidden cell, and None for an open cell."""


@command(MineOptions)
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def analyze(options: MineOptions, file: str, *, as_json: bool) -> None:
    """Print the exact odds of a .mine position, and the best move. - is standard input."""
    position = read_position(file)
    chances = _chances(position, _exact_odds(position))
    best = tutor.recommend(position, near=(0, 0))
    answer, *steps = pages(position, tutor.explain(position, best))
    if as_json:
        report = {
            "probabilities": chances,
            "best": best,
            "reason": answer.sentence,
            "proof": answer.numbers,
            "steps": [step.sentence for step in steps],
            "marks": [[x, y, mark] for (x, y), mark in answer.cells],
        }
        click.echo(json.dumps(report))
        return
    _print_board(position, chances, answer)
    if best:
        x, y = best
        click.echo(f"\nBest: x={x}, y={y}, from 0 at the top left.")
    click.echo(answer.sentence)


def _exact_odds(position: Position) -> Odds:
    try:
        odds = tutor.odds_of(position)
    except Impossible:
        raise BadInput(
            "the position is impossible: no layout fits its numbers and its mine count "
            f"of {position.mines}"
        ) from None
    if odds is None:
        raise BadInput(f"the position is too tangled to count in {WORK_LIMIT:,} steps")
    return odds


def _chances(position: Position, odds: Odds) -> Chances:
    grid = position.grid
    chances = []
    for y in range(grid.height):
        row = [grid.index(x, y) for x in range(grid.width)]
        chances.append([odds.chance(cell) if position.hidden >> cell & 1 else None for cell in row])
    return chances


def _print_board(position: Position, chances: Chances, answer: Page) -> None:
    """Print each cell's risk or number. The numbers that the answer uses are in brackets."""
    marks = dict(answer.cells)

    def text_of(x: int, y: int, chance: float | None) -> str:
        if chance is not None:
            return marks.get((x, y), "") + percent(chance)
        number = position.number(position.grid.index(x, y))
        return f"[{number}]" if (x, y) in answer.numbers else f"{number} "

    for y, row in enumerate(chances):
        click.echo("".join(text_of(x, y, chance).rjust(6) for x, chance in enumerate(row)))


@command(MineOptions, "level", "width", "height", "mines", "first_click", "no_guess", seed=True)
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many boards.")
def generate(options: MineOptions, seed: int, count: int) -> None:
    """Print boards, with a blank line between them."""
    for number in range(count):
        rows = _generated_board(options, Stream(seed, f"board {number}"))
        if number > 0:
            click.echo()
        click.echo("\n".join(rows))


def _generated_board(options: MineOptions, stream: Stream) -> Rows:
    start = options.height // 2 * options.width + options.width // 2
    mines = deal(options, mine_count(options, stream), start, stream)
    if mines is None:
        raise BadInput("found no board that needs no guess; ask for fewer mines")
    marks = ["."] * (options.width * options.height)
    for index in mines:
        marks[index] = "*"
    if start in mines:  # The first click was not protected.
        start = marks.index(".")
    marks[start] = "S"
    return rows_of("".join(marks), options.width)
