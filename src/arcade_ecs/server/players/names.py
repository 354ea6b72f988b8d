"""Players' names: what is safe to show, and which two could be taken for each other."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from arcade_ecs.view.text import text_width

NAME_COLUMNS = 16
_UNSEEN = re.compile(
    "[\\s\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
"""Spaces, accents, and letters that draw nothing."""
_LIKE = {
    "a": "\u0430\u0410\u03b1\u0391\u0251",
    "b": "\u0412\u0392\u042c",
    "c": "\u0441\u0421\u03f2\u1d04",
    "d": "\u0501",
    "e": "\u0435\u0415\u0395",
    "g": "\u0261",
    "h": "\u04bb\u041d\u0397",
    "j": "\u0458\u0408\u03f3\u0237",
    "k": "\u043a\u041a\u03ba\u039a",
    "l": "iI1|\u0131\u0456\u0406\u04cf\u04c0\u03b9\u0399\u0269\u01c0",
    "m": "\u041c\u039c",
    "n": "\u039d\u0578",
    "o": "0\u043e\u041e\u03bf\u039f\u0585\u1d0f",
    "p": "\u0440\u0420\u03c1\u03a1",
    "q": "\u051b",
    "s": "\u0455\u0405",
    "t": "\u0422\u03a4",
    "u": "\u03c5\u057d",
    "v": "\u03bd\u0475",
    "w": "\u051d\u051c",
    "x": "\u0445\u0425\u03c7\u03a7",
    "y": "\u0443\u0423\u04ae\u03a5",
    "z": "\u0396",
    "-": "\u2010\u2012\u2013\u2014\u2212",
}
"""The digits and the Cyrillic, Greek and other letters that look like each Latin one."""
_TO_LATIN = {ord(other): latin for latin, others in _LIKE.items() for other in others}


def label(user_name: str, ending: str = "") -> str:
    """The user name, made safe to show and cut so that it fits with the ending."""
    letters = unicodedata.normalize("NFC", user_name[: 4 * NAME_COLUMNS])
    printable = "".join(letter if letter.isprintable() else "?" for letter in letters)
    name = " ".join(printable.split())
    while text_width(name + ending) > NAME_COLUMNS:
        name = name[:-1]
    if not (text_width(name) and _visible_letters(name)):
        name = "guest"
    return name.strip() + ending


def _visible_letters(name: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", name))


@lru_cache(maxsize=8192)
def looks(name: str) -> frozenset[str]:
    """The Latin spellings that a name could be taken for. Names that share one are alike.

    There are several, since a letter may look different in its other case.
    """
    letters = _visible_letters(name)
    return frozenset(
        form.translate(_TO_LATIN).casefold().translate(_TO_LATIN)
        for form in (letters, letters.casefold(), letters.upper())
    )


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """The name itself, or else the first of `ann-2`, `ann-3` and so on that is like no other."""
    taken_looks = {look for name in taken for look in looks(name)}
    name = label(wanted)
    number = 1
    while looks(name) & taken_looks:
        number += 1
        name = label(wanted, f"-{number}")
    return name
