"""Suits, court figures and chips, as pixels."""

from collections.abc import Sequence


def _side_by_side(names: str, drawing: str) -> dict[str, Sequence[str]]:
    """Cut a drawing of several sprites, with spaces between them, into named sprites."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


_SMALL_SUITS = """
..#.. ##.## ..#.. .###.
.###. ##### .###. .###.
##### ##### ##### ##.##
##### .###. .###. #####
..#.. ..#.. ..#.. ..#..
"""
_MIDDLE_SUITS = """
...#... .##.##. ...#... ..###..
..###.. ####### ..###.. ..###..
.#####. ####### .#####. ##.#.##
####### ####### ####### #######
####### .#####. .#####. ##.#.##
...#... ..###.. ..###.. ...#...
..###.. ...#... ...#... ..###..
"""
_LARGE_SUITS = """
.....#..... ..##...##.. .....#..... ....###....
....###.... .####.####. ....###.... ...#####...
...#####... ########### ...#####... ...#####...
..#######.. ########### ...#####... ...#####...
.#########. ########### ..#######.. .##.###.##.
########### ########### .#########. ###########
########### .#########. .#########. ###########
########### ..#######.. ..#######.. ###########
.###.#.###. ...#####... ...#####... .###.#.###.
.....#..... ....###.... ....###.... .....#.....
...#####... .....#..... .....#..... ...#####...
"""
SUITS = {
    5: _side_by_side("♠♥♦♣", _SMALL_SUITS),
    7: _side_by_side("♠♥♦♣", _MIDDLE_SUITS),
    11: _side_by_side("♠♥♦♣", _LARGE_SUITS),
}
"""The suits' sprites by their width, which is also their height."""

_COURTS = """
........gg..... .....g.g.g..... ....g.g.g.g....
.....rrrrgg..b. .....ggrgg...r. .b..ggggggg....
....rrrrrrr.bb. ....hhhhhhh.rgr .b..grgrgrg....
....hsssssh.bb. ....hsssssh..r. .b..bsssssb....
....hsksksh..h. ....hsksksh..t. .b..bsksksb....
....hsssssh..h. ...hhssssshh.t. .b..bsssssb....
.....sslss...h. ...hhsslsshh.t. .b..bbblbbb....
.....gsssg...h. ...hh.sss.hh.t. ggg..bbbbb.....
...ttgggggrr.h. ..rhhgsssghhrs. .s.rrwbbbwrrr..
..tttttgrrrrrs. .rrrrtgggtrrrr. .rrrrwwbwwrrrr.
.ttgtttgrrrgrh. .rrgrttgttrgrr. rrgrrwtgtwrrgrr
.tttgttgrrgrrh. rrrrgtttttgrrrr rrrgrwtttwrgrrr
ttttttggggrrrrr rrgrrgtgtgrrgrr rrgrrwtgtwrrgrr
ggggggggggggggg ggggggggggggggg ggggggggggggggg
"""
COURTS = _side_by_side("JQK", _COURTS)
"""The jack, queen and king, of whom a small card shows only the head.

The letters stand for gold, robe, trim, skin, hair, beard, white and lips, and k for black.
"""

_CHIP_FACES = (
    ".cwc. ccccc wcdcw ccccc .cwc.",
    "..cwc.. .ccccc. ccdddcc wcdwdcw ccdddcc .ccccc. ..cwc..",
    "..ccwcc.. .wcccccw. cccdddccc ccdwwwdcc wcdwwwdcw ccdwwwdcc cccdddccc .wcccccw. ..ccwcc..",
    "....cwwwc.... ..ccccccccc.. .cwcccccccwc. .cccdddddccc. cccddwwwddccc wccdwwwwwdccw "
    "wccdwwwwwdccw wccdwwwwwdccw cccddwwwddccc .cccdddddccc. .cwcccccccwc. ..ccccccccc.. "
    "....cwwwc....",
)
CHIP_FACES = {len(face.split()): face.split() for face in _CHIP_FACES}
"""The chips' sprites by their width: c is the chip's colour, d its darker shade and w white."""
