"""Plays blackjack by a string of keys, on virtual time."""

from arcade_cards.blackjack.components import Hand, Stake, Table
from arcade_cards.blackjack.events import AskForTip, ChangeBet, Choose, Deal, HideCount, Type

PLAYS = ("hit", "stand", "double", "split", "surrender", "insure", "decline")
KEYS = dict(zip("hsdxuyn", map(Choose, PLAYS), strict=True))
KEYS |= {".": Deal(), "t": AskForTip(), "+": ChangeBet(1), "-": ChangeBet(-1), "k": HideCount()}
KEYS |= {digit: Type(digit) for digit in "0123456789"} | {"<": Type("erase"), "~": Type("-")}


def play(world, keys):
    for key in keys:
        world.act(KEYS[key])
        world.run()
    return world


def gain(world):
    return world.one(Table).gain / 100


def hands(world):
    return [hand.values for _, (hand, _) in world.query(Hand, Stake)]


def words(screen):
    """A screen's text as one line, without the scenery, so that a sentence may wrap."""
    return " ".join("".join(c if c.isascii() else " " for c in screen).split())
