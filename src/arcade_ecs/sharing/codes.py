"""Challenge codes: a game and its result, packed into one number and written in base 32.

The letters are Crockford's, with no I, L, O or U. The number is a multiple of a prime, so one wrong
character, or two that change places, is always caught.

A code begins with the game's name, its revision, and a fingerprint of its defaults. There are two
forms. The older has a short fingerprint. The newer has a long one, and shows that by a revision
that is shifted by half of its range.
"""

import re
import zlib
from collections.abc import Sequence
from datetime import date, timedelta
from string import punctuation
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
"""In characters, without the dashes."""
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_DASHES = r"\-\u2010-\u2015"
_SHAPE = rf"(?:\w{{4,5}}[{_DASHES}]){{2,}}\w{{1,5}}"
_PRIME = 1021
_NAMES, _REVISIONS, _DAYS, SERVERS = 128, 8, 2**16, 2**10
_SHORT_FINGERPRINTS, _FINGERPRINTS = 2**5, 2**15
_REVISION_SHIFT = _REVISIONS // 2
_FIRST_DAY = date(2000, 1, 1)
_OUTCOMES = tuple(Outcome)
_SHORT, _ANY, _DAILY, _SERVED = range(4)
_TYPO = "That is not a challenge code. Check it for a typing slip"


class Challenge(NamedTuple):
    """A game that can be dealt again, and how it went."""

    game: str
    outcome: Outcome
    score: int | None
    aided: bool
    """A bot played it, the player took help or saw it in a replay, or it was daily practice."""
    seed: int = 0
    options: dict[str, Any] = {}
    """Those that differ from the usual."""
    day: date | None = None
    """A daily game is named by its day, in place of a seed and options."""
    server: int | None = None
    """Tells one server's daily game from another's, and gives nothing of it away."""


class _Packer:
    """Digits of mixed radix, the lowest first."""

    def __init__(self, number: int = 0) -> None:
        self.number, self._scale = number, 1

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


def code_of(header: Header, game: Game, world: World, marks: Sequence[str]) -> str | None:
    """For a game that one player has played to its end, under today's rules."""
    result, is_whole = world.result, "fork" not in header.unranked and header.seats == 1
    if not (game.sharing and result and is_whole and world.revision == game.revision):
        return None
    was_known = "seen" in marks or bool(header.daily and not header.first_try)
    aided = result.assisted or header.autopilot or was_known
    challenge = Challenge(header.game, result.outcome, result.score, aided)
    if header.daily:
        day = days.read_day(header.daily)
        server = header.seed % SERVERS if days.is_a_servers(header) else None
        return encode(challenge._replace(day=day, server=server), game)
    options = game.options(**header.options | dict(game.sharing.same_game(world)))
    if game.options(**options.unusual()).values() != options.values():
        return None
    return encode(challenge._replace(seed=header.seed, options=options.unusual()), game)


def encode(challenge: Challenge, game: Game) -> str | None:
    """None for a game that no code can hold, such as one from a file."""
    packer = _Packer()
    try:
        packer.put(_tag(challenge.game, _NAMES), _NAMES)
        packer.put((game.revision + _REVISION_SHIFT) % _REVISIONS, _REVISIONS)
        packer.put(_fingerprint(challenge.game, game, _FINGERPRINTS), _FINGERPRINTS)
        _put_game(packer, challenge, game)
    except ValueError:
        return None
    packer.put(_OUTCOMES.index(challenge.outcome), len(_OUTCOMES))
    packer.put(challenge.aided, 2)
    score = challenge.score
    last = 1 if score is None else 2 + 2 * abs(score) + (score < 0)
    packer.put(last, last + 1)
    return _spelt(packer.number)


def _spelt(number: int) -> str | None:
    number <<= 10
    number += -number % _PRIME
    text = "".join(_LETTERS[number >> shift & 31] for shift in range(0, number.bit_length(), 5))
    groups = re.findall(".{1,5}" if len(text) % 4 == 1 else ".{1,4}", text)
    return "-".join(groups) if len(text) <= LONGEST else None


def _read(code: str) -> int | None:
    """The number that was spelt so, or None if the text fails its check."""
    text = re.sub(rf"[\s{_DASHES}]", "", code[: 4 * LONGEST]).upper().translate(_LOOK_ALIKES)
    if not (8 <= len(text) <= LONGEST and set(text) <= set(_LETTERS)) or text.endswith("0"):
        return None
    number = sum(_LETTERS.index(letter) << 5 * place for place, letter in enumerate(text))
    return None if number % _PRIME else number >> 10


def decode(code: str, catalogue: Catalogue) -> Challenge:
    """Raises BadInput."""
    if (number := _read(code)) is None:
        raise BadInput(_TYPO)
    packer = _Packer(number)
    name, game = _take_rules(packer, catalogue)
    try:
        dealt = _take_game(packer, game)
    except (ValueError, RecursionError):
        raise BadInput(_TYPO) from None
    outcome, aided = _OUTCOMES[packer.take(len(_OUTCOMES))], bool(packer.take(2))
    size, is_negative = divmod(packer.number - 2, 2)
    if not packer.number or size >= 2**63:
        raise BadInput(_TYPO)
    score = None if size < 0 else -size if is_negative else size
    return Challenge(name, outcome, score, aided, **dealt)


def tidied(code: str) -> str | None:
    """The code as the arcade spelt it, whatever case and spacing it was typed in."""
    number = _read(code)
    return None if number is None else _spelt(number)


def found_in(text: str) -> str:
    """The code, from the code alone or from a whole message. Of several, it is the last."""
    words = (word.strip(punctuation) for word in text.split())
    alike = [word for word in words if re.fullmatch(_SHAPE, word)]
    sound = [one for one in (*alike, text.strip()) if _read(one)]
    return str((sound or alike or [text.strip()])[-1])


def _tag(text: object, count: int) -> int:
    return zlib.crc32(msgspec.json.encode(text, enc_hook=repr)) % count


def _fingerprint(name: str, game: Game, count: int) -> int:
    """A code leaves out the options that are as usual, so it holds only while they stay so."""
    return _tag([name, game.revision, game.options().values()], count)


def _take_rules(packer: _Packer, catalogue: Catalogue) -> tuple[str, Game]:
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
    for game in games.values():
        theirs = _nearest_revision(revision, game.revision)
        which = f": it has revision {theirs}, and this arcade {game.revision}"
        if theirs == game.revision:
            which = ""
        raise BadInput(
            f"That code is from other rules of {game.title}{which}. "
            "You both need the same version of the game"
        )
    raise BadInput("That code is for a game that this arcade does not have")


def _nearest_revision(digit: int, own: int) -> int:
    """Of the revisions that give this digit in either form of code, the likeliest."""
    fitting = range(digit % _REVISION_SHIFT or _REVISION_SHIFT, own + _REVISIONS, _REVISION_SHIFT)
    return min(fitting, key=lambda revision: abs(revision - own))


def _put_game(packer: _Packer, challenge: Challenge, game: Game) -> None:
    if challenge.day:
        packer.put(_DAILY if challenge.server is None else _SERVED, 4)
        packer.put((challenge.day - _FIRST_DAY).days, _DAYS)
        if challenge.server is not None:
            packer.put(challenge.server, SERVERS)
        return
    is_short = 0 <= challenge.seed < SHORT_SEEDS
    packer.put(_SHORT if is_short else _ANY, 4)
    seeds = range(SHORT_SEEDS) if is_short else SEEDS
    packer.put(challenge.seed - seeds.start, seeds.stop - seeds.start)
    declared = list(game.options.declared.values())
    for number, option in enumerate(declared, 1):
        if option.name in challenge.options:
            packer.put(number, len(declared) + 1)
            _put_value(packer, option, challenge.options[option.name])
    packer.put(0, len(declared) + 1)


def _take_game(packer: _Packer, game: Game) -> dict[str, Any]:
    if (kind := packer.take(4)) in (_DAILY, _SERVED):
        day = _FIRST_DAY + timedelta(packer.take(_DAYS))
        return {"day": day, "server": packer.take(SERVERS) if kind == _SERVED else None}
    seeds = range(SHORT_SEEDS) if kind == _SHORT else SEEDS
    seed, options = seeds.start + packer.take(seeds.stop - seeds.start), {}
    declared = list(game.options.declared.values())
    while number := packer.take(len(declared) + 1):
        option = declared[number - 1]
        options[option.name] = option.parse(_take_value(packer, option))
    return {"seed": seed, "options": options}


def _range_of(option: Option[Any]) -> tuple[int, int] | None:
    if option.names_a_file:
        raise ValueError("a code cannot hold a file")
    if isinstance(option, Number):
        return option.low, option.high
    return (1, 60_000) if isinstance(option, Speed) else None


def _put_value(packer: _Packer, option: Option[Any], value: Any) -> None:
    if limits := _range_of(option):
        packer.put_small(value - limits[0], limits[1] - limits[0])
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
        return limits[0] + packer.take_small(limits[1] - limits[0])
    if isinstance(option, Choice):
        return option.choices[packer.take(len(option.choices))]
    if isinstance(option, Switch):
        return bool(packer.take(2))
    length = packer.take(LONGEST)
    return msgspec.json.decode(packer.take(256**length).to_bytes(length))
