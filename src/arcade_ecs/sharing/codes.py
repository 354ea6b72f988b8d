"""Challenge codes: a game and its result, packed into one number and written in base 32.

The letters are Crockford's, with no I, L, O or U. The number is a multiple of a prime, so one wrong
character, or two that change places, is always caught.

A code begins with the game's name, its revision, and a fingerprint of its defaults. There are two
forms. The older has a short fingerprint. The newer has a long one, and shows that by a revision
that is shifted by half of its range. Then come the game as it was dealt, and last the result.
"""

import re
import zlib
from collections.abc import Sequence
from datetime import date, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import SHORT_SEEDS
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome
from arcade_ecs.engine.options import Choice, Number, Option, Speed, Switch
from arcade_ecs.engine.streams import SEEDS
from arcade_ecs.engine.world import World
from arcade_ecs.sharing import days
from arcade_ecs.storage.recording import Header

LONGEST = 80
"""The length of the longest code, in characters and without the dashes."""
_SHORTEST = 8
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LETTER_BITS = 5
_LOOK_ALIKES = str.maketrans("OIL", "011")
_DASHES = r"\-\u2010-\u2015"
_SHAPE = rf"(?:\w{{4,5}}[{_DASHES}]){{2,}}\w{{1,5}}"
_WORD = rf"[0-9A-Za-z]+(?:[{_DASHES}][0-9A-Za-z]+)*"
"""Whatever else stands around a code, such as quotes or an emoji, is no part of it."""
_PRIME = 1021
_CHECK_BITS = 10
"""The lowest bits of a code only make it a multiple of the prime."""

# How many values each digit has.
_NAMES = 128
_REVISIONS = 8
_SHORT_FINGERPRINTS = 2**5
_FINGERPRINTS = 2**15
_DAYS = 2**16
SERVERS = 2**10

_REVISION_SHIFT = _REVISIONS // 2
_FIRST_DAY = date(2000, 1, 1)
_OUTCOMES = tuple(Outcome)
_SPEED_LIMITS = 1, 60_000
_TYPO = "That is not a challenge code. Check it for a typing slip"


class _Deal(IntEnum):
    """The ways in which a code says how its game was dealt."""

    SHORT_SEED = 0
    ANY_SEED = 1
    DAILY = 2
    SERVERS_DAILY = 3


class Challenge(NamedTuple):
    """A game that can be dealt again, and how it went."""

    game: str
    outcome: Outcome
    score: int | None
    aided: bool
    """A bot played it, the player took help or saw it in a replay, or it was daily practice."""
    seed: int = 0
    options: dict[str, Any] = {}
    """The options that differ from the usual."""
    day: date | None = None
    """A daily game is named by its day, in place of a seed and options."""
    server: int | None = None
    """Tells one server's daily game from another's, and gives nothing of it away."""


class _Packer:
    """Puts digits of mixed radix into one number, the lowest first, or takes them out again."""

    def __init__(self, number: int = 0) -> None:
        self.number = number
        self._scale = 1

    def put(self, digit: int, radix: int) -> None:
        if not 0 <= digit < radix:
            raise ValueError(digit)
        self.number += digit * self._scale
        self._scale *= radix

    def take(self, radix: int) -> int:
        self.number, digit = divmod(self.number, radix)
        return digit

    def put_small(self, value: int, most: int) -> None:
        """A small value takes less room than a large one."""
        length = (value + 1).bit_length() - 1
        self.put(length, (most + 1).bit_length())
        self.put(value + 1 - 2**length, 2**length)

    def take_small(self, most: int) -> int:
        base = 1 << self.take((most + 1).bit_length())
        return base + self.take(base) - 1


# Games and codes


def code_of(header: Header, game: Game, world: World, marks: Sequence[str]) -> str | None:
    """The code for the world's result, if one player has played all of it under today's rules."""
    result = world.result
    is_whole = "fork" not in header.unranked and header.seats == 1
    if not (game.sharing and result and is_whole and world.revision == game.revision):
        return None
    was_known = "seen" in marks or bool(header.daily and not header.first_try)
    aided = result.assisted or header.autopilot or was_known
    challenge = Challenge(header.game, result.outcome, result.score, aided)
    if header.daily:
        day = days.read_day(header.daily)
        server = header.seed % SERVERS if days.is_server_daily(header) else None
        return encode(challenge._replace(day=day, server=server), game)
    options = game.options(**header.options | dict(game.sharing.same_game(world)))
    if game.options(**options.unusual()).values() != options.values():
        return None  # A code holds only the unusual options, and they would give another game.
    return encode(challenge._replace(seed=header.seed, options=options.unusual()), game)


def encode(challenge: Challenge, game: Game) -> str | None:
    """None for a game that no code can hold, such as one from a file."""
    packer = _Packer()
    try:
        _put_rules(packer, challenge.game, game)
        _put_deal(packer, challenge, game)
    except ValueError:
        return None
    packer.put(_OUTCOMES.index(challenge.outcome), len(_OUTCOMES))
    packer.put(challenge.aided, 2)
    _put_score(packer, challenge.score)
    return _spelt(packer.number)


def decode(code: str, catalogue: Catalogue) -> Challenge:
    """Raises BadInput."""
    number = _read(code)
    if number is None:
        raise BadInput(_TYPO)
    packer = _Packer(number)
    name, game = _take_rules(packer, catalogue)
    try:
        deal = _take_deal(packer, game)
    except (ValueError, RecursionError):
        raise BadInput(_TYPO) from None
    outcome = _OUTCOMES[packer.take(len(_OUTCOMES))]
    aided = bool(packer.take(2))
    return Challenge(name, outcome, _take_score(packer), aided, **deal)


# Numbers and text


def tidied(code: str) -> str | None:
    """The code as the arcade spelt it, whatever case and spacing it was typed in."""
    number = _read(code)
    return None if number is None else _spelt(number)


def found_in(text: str) -> str:
    """The code, from the code alone or from a whole message. Of several, it is the last."""
    words = re.findall(_WORD, text)
    shaped_like_a_code = [word for word in words if re.fullmatch(_SHAPE, word)]
    whole = " ".join(words)  # A code may be typed with spaces, or with no dashes.
    sound = [candidate for candidate in (*shaped_like_a_code, whole) if _read(candidate)]
    candidates = sound or shaped_like_a_code or [text.strip()]
    return candidates[-1]


def is_meant_as_a_code(word: str) -> bool:
    """Whether the word is a code, or has the shape of one and a typing slip."""
    code = found_in(word)
    return bool(_read(code) or re.fullmatch(_SHAPE, code))


def _spelt(number: int) -> str | None:
    """The code for a number, or None if it would be too long."""
    number <<= _CHECK_BITS
    number += -number % _PRIME
    shifts = range(0, number.bit_length(), _LETTER_BITS)
    text = "".join(_LETTERS[(number >> shift) % len(_LETTERS)] for shift in shifts)
    if len(text) > LONGEST:
        return None
    group = 5 if len(text) % 4 == 1 else 4  # Groups of four would leave one letter alone.
    return "-".join(text[start : start + group] for start in range(0, len(text), group))


def _read(code: str) -> int | None:
    """The number that was spelt so, or None if the text fails its check."""
    text = re.sub(rf"[\s{_DASHES}]", "", code[: 4 * LONGEST]).upper().translate(_LOOK_ALIKES)
    is_well_formed = _SHORTEST <= len(text) <= LONGEST and set(text) <= set(_LETTERS)
    if not is_well_formed or text.endswith("0"):  # The highest digit of a number is never 0.
        return None
    digits = map(_LETTERS.index, text)
    number = sum(digit << (_LETTER_BITS * place) for place, digit in enumerate(digits))
    return None if number % _PRIME else number >> _CHECK_BITS


# The game and its rules


def _tag(value: object, count: int) -> int:
    """A hash below `count`, the same in every release."""
    return zlib.crc32(msgspec.json.encode(value, enc_hook=repr)) % count


def _fingerprint(name: str, game: Game, count: int) -> int:
    """A code leaves out the options that are as usual, so it holds only while they stay so."""
    return _tag([name, game.revision, game.options().values()], count)


def _put_rules(packer: _Packer, name: str, game: Game) -> None:
    packer.put(_tag(name, _NAMES), _NAMES)
    packer.put((game.revision + _REVISION_SHIFT) % _REVISIONS, _REVISIONS)
    packer.put(_fingerprint(name, game, _FINGERPRINTS), _FINGERPRINTS)


def _take_rules(packer: _Packer, catalogue: Catalogue) -> tuple[str, Game]:
    """The installed game that fits the code, and its name. Raises BadInput."""
    tag = packer.take(_NAMES)
    revision = packer.take(_REVISIONS)
    games = {name: catalogue.load(name) for name in catalogue.names() if _tag(name, _NAMES) == tag}
    games = {name: game for name, game in games.items() if game.sharing}
    for name, game in games.items():
        shift = (revision - game.revision) % _REVISIONS
        count = {0: _SHORT_FINGERPRINTS, _REVISION_SHIFT: _FINGERPRINTS}.get(shift)
        if count and packer.number % count == _fingerprint(name, game, count):
            packer.take(count)
            return name, game
    if games:
        raise _other_rules(next(iter(games.values())), revision)
    raise BadInput("That code is for a game that this arcade does not have")


def _other_rules(game: Game, revision_digit: int) -> BadInput:
    theirs = _nearest_revision(revision_digit, game.revision)
    difference = ""
    if theirs != game.revision:
        difference = f": it has revision {theirs}, and this arcade {game.revision}"
    return BadInput(
        f"That code is from other rules of {game.title}{difference}. "
        "You both need the same version of the game"
    )


def _nearest_revision(digit: int, own: int) -> int:
    """Of the revisions that give this digit in either form of code, the likeliest."""
    fitting = range(digit % _REVISION_SHIFT or _REVISION_SHIFT, own + _REVISIONS, _REVISION_SHIFT)
    return min(fitting, key=lambda revision: abs(revision - own))


# How the game was dealt


def _put_deal(packer: _Packer, challenge: Challenge, game: Game) -> None:
    if challenge.day:
        packer.put(_Deal.DAILY if challenge.server is None else _Deal.SERVERS_DAILY, len(_Deal))
        packer.put((challenge.day - _FIRST_DAY).days, _DAYS)
        if challenge.server is not None:
            packer.put(challenge.server, SERVERS)
        return
    deal = _Deal.SHORT_SEED if 0 <= challenge.seed < SHORT_SEEDS else _Deal.ANY_SEED
    packer.put(deal, len(_Deal))
    seeds = _seeds_of(deal)
    packer.put(challenge.seed - seeds.start, seeds.stop - seeds.start)
    # Each option has its number, from 1, before its value. A 0 ends the list.
    declared = list(game.options.declared.values())
    for number, option in enumerate(declared, start=1):
        if option.name in challenge.options:
            packer.put(number, len(declared) + 1)
            _put_value(packer, option, challenge.options[option.name])
    packer.put(0, len(declared) + 1)


def _take_deal(packer: _Packer, game: Game) -> dict[str, Any]:
    """The fields of a `Challenge` that say how its game was dealt."""
    deal = _Deal(packer.take(len(_Deal)))
    if deal in (_Deal.DAILY, _Deal.SERVERS_DAILY):
        day = _FIRST_DAY + timedelta(packer.take(_DAYS))
        server = packer.take(SERVERS) if deal is _Deal.SERVERS_DAILY else None
        return {"day": day, "server": server}
    seeds = _seeds_of(deal)
    seed = seeds.start + packer.take(seeds.stop - seeds.start)
    options = {}
    declared = list(game.options.declared.values())
    while number := packer.take(len(declared) + 1):
        option = declared[number - 1]
        options[option.name] = option.parse(_take_value(packer, option))
    return {"seed": seed, "options": options}


def _seeds_of(deal: _Deal) -> range:
    return range(SHORT_SEEDS) if deal is _Deal.SHORT_SEED else SEEDS


def _range_of(option: Option[Any]) -> tuple[int, int] | None:
    """The lowest and the highest value of an option that is a number."""
    if option.names_a_file:
        raise ValueError("a code cannot hold a file")
    if isinstance(option, Number):
        return option.low, option.high
    return _SPEED_LIMITS if isinstance(option, Speed) else None


def _put_value(packer: _Packer, option: Option[Any], value: Any) -> None:
    if limits := _range_of(option):
        low, high = limits
        packer.put_small(value - low, high - low)
    elif isinstance(option, Choice):
        packer.put(option.choices.index(value), len(option.choices))
    elif isinstance(option, Switch):
        packer.put(value, 2)
    else:
        data = msgspec.json.encode(option.written(value))
        packer.put(len(data), LONGEST)
        packer.put(int.from_bytes(data), 256 ** len(data))


def _take_value(packer: _Packer, option: Option[Any]) -> object:
    if limits := _range_of(option):
        low, high = limits
        return low + packer.take_small(high - low)
    if isinstance(option, Choice):
        return option.choices[packer.take(len(option.choices))]
    if isinstance(option, Switch):
        return bool(packer.take(2))
    length = packer.take(LONGEST)
    return msgspec.json.decode(packer.take(256**length).to_bytes(length))


# The score is the last digit, so it needs no radix. It is never 0, which would shorten the number.


def _put_score(packer: _Packer, score: int | None) -> None:
    """No score is 1. A score from 0 up is even, and a negative one is odd."""
    if score is None:
        digit = 1
    elif score >= 0:
        digit = 2 + 2 * score
    else:
        digit = 3 - 2 * score
    packer.put(digit, digit + 1)


def _take_score(packer: _Packer) -> int | None:
    """Raises BadInput."""
    if packer.number == 1:
        return None
    size, is_negative = divmod(packer.number - 2, 2)
    if not 0 <= size < 2**63:
        raise BadInput(_TYPO)
    return -size if is_negative else size
