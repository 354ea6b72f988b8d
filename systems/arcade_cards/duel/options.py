"""What can be set."""

import unicodedata
from collections.abc import Mapping, Sequence

from arcade_cards.cards import Numbers
from arcade_cards.duel.rivals import RIVALS
from arcade_ecs import BadInput, Choice, Number, Option, Options, Speed, Switch, quoted, text_width

LONGEST_NAME = 24
COMPUTER = "Computer"
UNNAMED = ("Player 1", "Player 2")


class Names(Option[tuple[str, str]]):
    """The names of the two players, parted by a comma or else by spaces."""

    metavar = "NAME NAME"
    words = 2

    def parse(self, raw: object) -> tuple[str, str]:
        if isinstance(raw, list | tuple):
            given = raw
        elif "," in str(raw):
            given = str(raw).split(",")
        else:
            given = str(raw).split()
        names = [" ".join(unicodedata.normalize("NFC", str(name)).split()) for name in given]
        if len(names) != 2 or not all(names):
            raise BadInput("give two names, such as Ann, Bob")
        for name in names:
            if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
                raise BadInput(f"the name {quoted(name)} holds a control character")
            if len(name) > 4 * LONGEST_NAME or not 0 < text_width(name) <= LONGEST_NAME:
                raise BadInput(f"a name takes 1 to {LONGEST_NAME} columns, unlike {quoted(name)}")
        if names[0].upper() == names[1].upper():
            raise BadInput("the two names must differ")
        return names[0], names[1]

    def show(self, value: tuple[str, str]) -> str:
        return ", ".join(value)


class Rival(Choice):
    """Who sits opposite. The flag's word for another person is `none`."""

    def show(self, value: str) -> str:
        return "a friend" if value == "none" else f"the {value} computer"


def bot_name(name: str) -> str:
    """The computer's name on the screen, marked so that nobody takes it for a person."""
    if name == UNNAMED[1]:
        return COMPUTER
    return name if name.upper() == COMPUTER.upper() else f"{name} (bot)"


def check_different(cards: Sequence[int]) -> None:
    for card in set(cards):
        if cards.count(card) > 1:
            raise BadInput(f"card {card} is named twice, and the deck has one of each")


class DuelOptions(Options):
    vs_computer = Switch(
        "Play against the computer. It makes no mistakes, unless you choose a rival.",
        ranked=True,
        rule=False,
        replaces=("rival",),
        caption="Play the computer",
    )
    rival = Rival(
        "none",
        ("none", *RIVALS),
        "Easy ignores your hand, fair watches it, and perfect makes no mistakes.",
        replaces=("vs_computer",),
        caption="Play against",
    )
    players = Names(
        UNNAMED,
        "The names of the two players. The first one starts.",
        ranked=True,
        rule=False,
        caption="Name",
    )
    first_to = Number(
        0,
        0,
        99,
        "How many wins take the match. With 0, you play as long as you like.",
        ranked=True,
        rule=False,
        caption="Rounds to win",
    )
    scoring = Choice(
        "face",
        ("face", "blackjack"),
        "Face: as printed. Blackjack: 1 counts 1 or 11, and 11 to 13 count 10.",
        caption="Card values",
    )
    deck = Numbers((), "Cards to put on top of the deck, such as 13,12,9.", caption="First cards")
    deal_speed = Speed(
        350, "Time to deal one card.", ranked=True, rule=False, caption="Time for a card"
    )

    @property
    def names(self) -> tuple[str, str]:
        """The players, as the screen names them."""
        first, second = self.players
        return first, bot_name(second) if self.vs_computer else second

    def preset(self) -> Mapping[str, object]:
        if self.rival != "none":
            return {"players": ("Player", COMPUTER), "vs_computer": True}
        if self.vs_computer:
            return {"players": ("Player", COMPUTER), "rival": "perfect"}
        return {}

    def check(self) -> None:
        check_different(self.deck)
        if self.vs_computer != (self.rival != "none"):
            state = "on" if self.vs_computer else "off"
            raise BadInput(f"the rival is {self.rival}, and yet vs-computer is {state}; drop one")

    def category(self) -> str:
        usual = {"none": "two players", "perfect": "vs computer"}
        rival = usual.get(self.rival, f"vs {self.rival} computer")
        return rival if self.scoring == "face" else f"{rival}, {self.scoring}"
