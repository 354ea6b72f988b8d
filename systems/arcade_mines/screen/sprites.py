"""Pixel pictures. `#` takes a tile's ink, `p` is a flag's pole and `o` is a glint."""

from collections.abc import Sequence

from arcade_ecs import lettering

_SMALL = {
    "►": ".##.. .#### .##.. .p... .p...",
    "●": "#.#.# .o##. ##### .###. #.#.#",
    "✗": "#...# .#.#. ..#.. .#.#. #...#",
}
_LARGE = {
    "►": ".p##... .p####. .p##### .p###.. .p..... .p..... ppp....",
    "●": "...#... .#####. .#o###. ####### .#####. .#####. ...#...",
    "✗": "##...## .##.##. ..###.. ...#... ..###.. .##.##. ##...##",
    "0": ".###. ##.## ##.## ##.## ##.## ##.## .###.",
    "1": "..##. .###. ####. ..##. ..##. ..##. #####",
    "2": "####. ...## ...## .###. ##... ##... #####",
    "3": "####. ...## ...## .###. ...## ...## ####.",
    "4": "##.## ##.## ##.## ##### ...## ...## ...##",
    "5": "##### ##... ####. ...## ...## ...## ####.",
    "6": ".###. ##... ####. ##.## ##.## ##.## .###.",
    "7": "##### ...## ...## ..##. ..##. .##.. .##..",
    "8": ".###. ##.## ##.## .###. ##.## ##.## .###.",
}
_SMALL["✶"] = _SMALL["●"]
_LARGE["✶"] = "#..#..# .#####. .#o###. ####### .#####. .#####. #..#..#"

FACES = {
    ":)": """
        ...yyyyy... ..yyyyyyy.. .yyyyyyyyy. yyy#yyy#yyy yyy#yyy#yyy yyyyyyyyyyy
        yy#yyyyy#ys yyy#yyy#yys .yyy###yys. ..yyyyyss.. ...sssss...""",
    ":o": """
        ...yyyyy... ..yyyyyyy.. .yyyyyyyyy. yyy#yyy#yyy yyy#yyy#yyy yyyyyyyyyyy
        yyyy###yyys yyyy#y#yyys .yyy###yys. ..yyyyyss.. ...sssss...""",
    "B)": """
        ...yyyyy... ..yyyyyyy.. .yyyyyyyyy. ########### y#o##y#o##y yy##yyy##yy
        yyyyyyyyyys yy#yyyyy#ys .yy#####ys. ..yyyyyss.. ...sssss...""",
    "X(": """
        ...yyyyy... ..yyyyyyy.. .yyyyyyyyy. y#y#yyy#y#y yy#yyyyy#yy y#y#yyy#y#y
        yyyyyyyyyys yyyy###yyys .yy#yyy#ys. ..yyyyyss.. ...sssss...""",
}
"""The faces, by the text that replaces each in a small window. `y` is skin and `s` its shade."""


def sprite_of(glyph: str, room: int) -> Sequence[str]:
    """The largest picture of a glyph for a square of that many pixels, or no rows."""
    if room < 5:
        return ()
    if room >= 9:
        return _LARGE.get(glyph, "").split()
    return lettering(glyph) if glyph.isdigit() else _SMALL.get(glyph, "").split()
