"""The rules of daily games and challenges, as answers to the questions of the core's `Policy`.

They decide such a game's header and marks, what giving it up does, and which replays unrank it.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.world import World
from arcade_ecs.session.policy import Policy, Spoiled
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import days
from arcade_ecs.storage.library import Library, keep_marks, marks_of
from arcade_ecs.storage.recording import Header

if TYPE_CHECKING:
    from arcade_ecs.storage.results import Row
    from arcade_ecs.storage.score_store import ScoreStore


class SharedRequest(Request, frozen=True, kw_only=True):
    """A request for a daily game, a challenge, or a daily game that was reached by its code."""

    is_fixed: bool = True
    daily: str | None = None
    """The date of a daily game."""
    challenge: str | None = None
    """The code of a challenge."""
    first_try: bool = False


class SharingPolicy(Policy):
    """Only the first try at a daily game can be ranked.

    A player who watches somebody else's recording of that game loses the ranking of their own try.
    """

    def __init__(self, daily_secret: bytes | None = b"", site: str = "") -> None:
        self.site = site
        """In a browser, the address of the page, to which a copied result links."""
        self.daily_secret = daily_secret
        """Empty for the daily games that everybody gets. A server gives a secret of its own, or
        None to a player who may have no daily games."""

    # Opening a game

    def header_for(self, request: Request, ordinary: Header) -> Header:
        """Add the date and the code. A first try is ranked, and any other shared game is not.

        A daily game gets the level `daily`. No shared game changes kept values.
        """
        if not isinstance(request, SharedRequest):
            return ordinary
        header = structs.replace(
            ordinary,
            unranked=_why_unranked(request),
            spares_kept_values=True,
            daily=request.daily,
            challenge=request.challenge,
            first_try=request.first_try,
        )
        if request.daily:
            return structs.replace(header, level=days.DAILY, own_level=False)
        return header

    def marks_on_opening(self, header: Header, library: Library) -> Sequence[str]:
        """A first try gets the marks that `mark_daily_seen` has stored for its seed."""
        return _marks_of_daily(library, header.seed) if header.first_try else ()

    def is_fixed(self, header: Header) -> bool:
        return bool(header.daily or header.challenge)

    def request_for_variation(self, request: Request, original: Header) -> Request:
        """A variation of a shared game, such as a drill, has the same seed and so shows its board.

        It keeps the date and the code, so that a replay of it is guarded like one of the game.
        """
        return SharedRequest(
            request.name,
            request.game,
            {**request.chosen, "seed": original.seed},
            request.record,
            bot=request.bot,
            daily=original.daily,
            challenge=original.challenge,
        )

    # Results

    def must_be_finished(self, header: Header) -> bool:
        """A first try cannot be taken back, or a player could look at the game and start again."""
        return header.first_try

    def code_for(
        self, header: Header, game: Game, world: World, marks: Sequence[str]
    ) -> str | None:
        is_last_result = world.over or not game.rounds
        if not (game.sharing and is_last_result):
            return None
        from arcade_ecs.sharing.codes import code_of  # Not needed for the first frame.

        return code_of(header, game, world, marks)

    def level_for_medals(self, row: "Row", game: Game) -> str:
        """A daily game earns medals as if the player had chosen that day's options."""
        if row.daily and game.sharing:
            with suppress(Exception):  # A date that no arcade wrote, or the game's own fault.
                weekday = date.fromisoformat(row.daily).weekday()
                return game.options(**game.sharing.daily(weekday)).category()
        return row.level

    # Replays

    def describe_unfinished(self, header: Header, *, has_result: bool) -> Spoiled:
        if header.first_try:
            return _describe_first_try(header, has_result=has_result)
        return super().describe_unfinished(header, has_result=has_result)

    def spoiled_by_watching(
        self, header: Header, library: Library, scores: "ScoreStore"
    ) -> Spoiled | None:
        """Somebody else's recording of a daily game spoils the player's first try at it."""
        if not _is_another_players_daily(header, library):
            return None
        try:
            day = days.read_day(header.daily or "")
        except BadInput:
            return None
        if header.seed != days.seed_of(header.game, day, self.daily_secret or b""):
            return None
        tried = days.read_tries(library, scores).get((str(day), header.game))
        if tried:
            has_a_ranked_try_to_lose = (
                tried.unfinished is not None and tried.unfinished.counts.ranked
            )
        else:
            # A friend whose clock is ahead can send a game of a day that has not come here.
            try_can_still_begin = days.offers_first_try(day) or day > days.today()
            was_seen = was_daily_seen(library, header.seed)
            has_a_ranked_try_to_lose = try_can_still_begin and not was_seen
        if not has_a_ranked_try_to_lose:
            return None
        return _describe_first_try(header, has_result=bool(tried and tried.result))

    def note_watched(self, header: Header, library: Library) -> None:
        if _is_another_players_daily(header, library):
            mark_daily_seen(library, header.game, header.seed)


def mark_daily_seen(
    library: Library, game: str, seed: int, marks: Sequence[str] = ("seen",)
) -> None:
    """Unrank the player's first try at that daily game, whether it is open or yet to come."""
    place = _place_for_marks(library, seed)
    with suppress(OSError):
        place.parent.mkdir(exist_ok=True)
    keep_marks(place, marks)
    for entry in library.entries(game):
        is_the_try = entry.header.first_try and entry.header.seed == seed
        if is_the_try and entry.own and not entry.ended:
            keep_marks(entry.path, marks)


def was_daily_seen(library: Library, seed: int) -> bool:
    return "seen" in _marks_of_daily(library, seed)


def _marks_of_daily(library: Library, seed: int) -> Sequence[str]:
    return marks_of(_place_for_marks(library, seed))


def _place_for_marks(library: Library, seed: int) -> Path:
    """The path `dailies/SEED`, to which `keep_marks` adds `.MARK`.

    A try that has not begun has no recording to put its marks beside.
    """
    return library.data_folder / "dailies" / str(seed)


def _is_another_players_daily(header: Header, library: Library) -> bool:
    return bool(header.daily) and header.owner not in library.owners()


def _why_unranked(request: SharedRequest) -> tuple[str, ...]:
    if request.first_try:
        return ()
    return ("practice",) if request.daily else ("challenge",)


def _describe_first_try(header: Header, *, has_result: bool) -> Spoiled:
    command = f"daily {header.game}"
    if header.daily != str(days.today()):
        command += f" --date {header.daily}"
    name = days.name_of_try(header)
    return Spoiled(name, command, has_result=has_result, reassurance="Your daily streak stays.")
