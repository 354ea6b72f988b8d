"""An icon for each improvement. Icons are drawn as text, since pixels cannot take a click."""

from arcade_ecs import colour

_FIRE = colour("#ffb040", 214, "orange")
_STEEL = colour("#7fe6ff", 123, "cyan")
_GREEN = colour("#7ce8a0", 114, "green")
_VIOLET = colour("#d8a0ff", 183, "magenta")
_PICTURES = {
    (_FIRE, "wide long chain"): """
        .....###.....   #######   .........##.
        .#..#####..#.   .#...#.   ........####
        ##.#######.##   ..###..   .....##.####
        ##.#######.##   ..#.#..   .##.####.##.
        .#..#####..#.   .#####.   ####.##.....
        .....###.....   #######   .##.........
    """,
    (_STEEL, "fast shots salvage pierce"): """
        ##..##..##...   .#...#...#.   ..#........   ......#.....
        .##..##..##..   ###.###.###   .########..   ......#..#..
        ..##..##..##.   ###.###.###   ..#......#.   ####.....##.
        ..##..##..##.   ###.###.###   .#......#..   ############
        .##..##..##..   ###.###.###   ..########.   .........##.
        ##..##..##...   #.#.#.#.#.#   ........#..   ......#..#..
    """,
    (_GREEN, "shields bunkers city"): """
        ...#####...   .....#.....   ...##.....#.
        .##.....##.   ....###....   ...##....###
        #....#....#   ..#######..   ##.##.....#.
        #..#.#....#   .##.....##.   ##.##.##....
        #..#.#.#..#   ###########   ##.##.##....
        #..#####..#   ###########   ########....
    """,
    (_VIOLET, "flak jammer"): """
        #....#....#   .#.......#.
        .#...#...#.   #..#...#..#
        ...........   #.#..#..#.#
        ...#.#.#...   #..#.#.#..#
        ....###....   .#...#...#.
        ..#######..   ....###....
    """,
}
"""Sheets of icons side by side, by their colour and their names."""
_HALF_BLOCKS = {(".", "."): " ", (".", "#"): "▄", ("#", "."): "▀", ("#", "#"): "█"}
"""By the upper and the lower pixel."""
ICON_LINES = 3
ICONS = {
    name: (shade, sheet.split()[place :: len(names.split())])
    for (shade, names), sheet in _PICTURES.items()
    for place, name in enumerate(names.split())
}
"""The colour and the rows of pixels of each improvement's icon."""


def icon_text(rows: list[str], size: int) -> list[str]:
    """An icon as lines of half blocks, with each pixel `size` times as wide and high."""
    enlarged = []
    for row in rows:
        wide_row = "".join(pixel * size for pixel in row)
        enlarged += [wide_row] * size
    return [
        "".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(enlarged[::2], enlarged[1::2], strict=True)
    ]
