"""Words: find a word of five letters in six guesses. Play it with `arcade-ecs run words.py`."""

import textwrap
from dataclasses import dataclass
from itertools import product
from string import ascii_letters

from arcade_ecs import (
    Action,
    Canvas,
    Control,
    Event,
    Game,
    Outcome,
    Sharing,
    System,
    View,
    World,
    on,
)

WORDS = """ABOUT AFTER AGAIN APPLE BEACH BERRY BLACK BRAIN BREAD BRICK BRUSH CANDY CHAIR CHESS CLOCK
CLOUD CRANE CREAM DANCE DREAM DRINK EAGLE EARTH FEAST FIELD FLAME FLOOR FRUIT GHOST GIANT GLASS
GRAPE GREEN HAPPY HEART HONEY HORSE HOUSE JELLY JUICE KNIFE LEMON LEVEL LIGHT MAGIC MAPLE MONEY
MOUSE MUSIC NIGHT NORTH OCEAN ONION PAINT PAPER PIANO PLANT QUEEN QUIET RADIO RIVER ROBOT SHEEP
SMILE SPOON STONE STORM SUGAR TABLE TIGER TOAST TRAIN UNCLE VOICE WATER WHALE YOUNG ZEBRA"""
LENGTH = 5
GUESSES = 6


@dataclass
class Puzzle:
    word: str
    guesses: int = 0


@dataclass
class Tile:
    row: int
    column: int
    letter: str


@dataclass
class Draft:
    """On a tile of the guess that is being typed."""


@dataclass(frozen=True)
class Mark:
    face: str  # Brackets tell the marks apart where there is no colour.
    surface: str
    square: str


RIGHT = Mark("[{}]", "safe", "🟩")
ELSEWHERE = Mark("({})", "medium", "🟨")
ABSENT = Mark("{}", "tile", "⬛")


class Type(Action, frozen=True):
    letter: str


class Erase(Action, frozen=True): ...


class Guess(Action, frozen=True): ...


class Guessed(Event, frozen=True):
    word: str


class Typing(System):
    @on(Type)
    def add_tile(self, action: Type) -> None:
        column = len(self.world.query(Draft))
        if column < LENGTH:
            self.world.spawn(Tile(self.world.one(Puzzle).guesses, column, action.letter), Draft())

    @on(Erase)
    def remove_tile(self, _: Erase) -> None:
        for entity, _draft in self.world.query(Draft)[-1:]:
            self.world.despawn(entity)


class Marking(System):
    @on(Guess)
    def mark_tiles(self, _: Guess) -> None:
        """Each letter of the word marks one tile at most, and a tile in the right place first."""
        drafts = self.world.query(Tile, Draft)
        guess = "".join(tile.letter for _entity, (tile, _draft) in drafts)
        if len(guess) < LENGTH:
            return
        word = self.world.one(Puzzle).word
        unmatched = [wanted for wanted, given in zip(word, guess, strict=True) if wanted != given]
        for entity, (tile, _draft) in drafts:
            self.world.remove(entity, Draft)
            if tile.letter == word[tile.column]:
                self.world.attach(entity, RIGHT)
            elif tile.letter in unmatched:
                unmatched.remove(tile.letter)
                self.world.attach(entity, ELSEWHERE)
            else:
                self.world.attach(entity, ABSENT)
        self.world.emit(Guessed(guess))


class Judging(System):
    def start(self) -> None:
        self.world.spawn(Puzzle(self.world.stream("word").choice(WORDS.split())))

    @on(Guessed)
    def count_guess(self, guessed: Guessed) -> None:
        puzzle = self.world.one(Puzzle)
        puzzle.guesses += 1
        if guessed.word == puzzle.word:
            self.world.finish(Outcome.WON, puzzle.guesses, in_words(puzzle.guesses))
        elif puzzle.guesses == GUESSES:
            self.world.finish(Outcome.LOST)


def in_words(guesses: int) -> str:
    return "1 guess" if guesses == 1 else f"{guesses} guesses"


class Screen(View):
    size = (64, 3 * GUESSES)
    controls = [Control("guess", "enter", Guess()), Control("erase", "backspace", Erase())]
    help = "Type any five letters and press Enter. The marks say how near the hidden word they are."

    def typed(self, text: str) -> list[Type]:
        return [Type(text.upper())] if text in ascii_letters else []

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        """In a narrow window, such as a phone's, the keyboard stands under the tiles."""
        return self.size if columns >= self.size[0] else (31, 3 * GUESSES + 12)

    def draw(self, canvas: Canvas) -> None:
        for row, column in product(range(GUESSES), range(LENGTH)):
            canvas.box(1 + 6 * column, 3 * row, 5, 3)
        for _, (tile, _draft) in self.world.query(Tile, Draft):
            canvas.put(3 + 6 * tile.column, 3 * tile.row + 1, tile.letter, "bold cursor")
        for _, (tile, mark) in self.world.query(Tile, Mark):
            square = canvas.region(1 + 6 * tile.column, 3 * tile.row, 5, 3)
            square.put(0, 0, "▄▄▄▄▄", mark.surface)
            square.put(0, 1, mark.face.format(tile.letter).center(5), f"ink bold on-{mark.surface}")
            square.put(0, 2, "▀▀▀▀▀", mark.surface)
        is_wide = canvas.width >= self.size[0]
        side = canvas.region(33, 3, 30, 12) if is_wide else canvas.region(0, 3 * GUESSES, 31, 12)
        side.put(4, 1, [("[ ]", "ink bold on-safe"), (" in the right place", "dim")])
        side.put(4, 2, [("( )", "ink bold on-medium"), (" in another place", "dim")])
        for row, letters in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]):
            side.centre(4 + 2 * row, [self._key_cap(letter) for letter in letters])
        if self.world.over:
            side.centre(11, ["The word was ", (self.world.one(Puzzle).word, "cyan bold")])
        else:
            side.centre(11, "Type five letters, then Enter", "dim")

    def _key_cap(self, letter: str) -> tuple[str, str]:
        """A letter with the best mark that it has had. A click on it types it."""
        marks = [mark for _, (tile, mark) in self.world.query(Tile, Mark) if tile.letter == letter]
        for mark in (RIGHT, ELSEWHERE):
            if mark in marks:
                return mark.face.format(letter), f"ink bold on-{mark.surface} @{letter.lower()}"
        return " · " if marks else f" {letter} ", f"@{letter.lower()}"


def squares(world: World) -> dict[str, str]:
    """The marks with no letters, so that a friend learns nothing of the word."""
    marks = "".join(mark.square for _, mark in world.query(Mark))
    return {"squares": " ".join(textwrap.wrap(marks, LENGTH))}


GAME = Game(
    title="Words",
    summary="Find the word in six guesses.",
    systems=[Typing, Marking, Judging],
    view=Screen,
    timed=False,
    lower_is_better=True,
    details=squares,
    sharing=Sharing(score_text=in_words, summary=lambda played: played.details["squares"]),
)
