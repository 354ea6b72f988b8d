"""The few questions that the core leaves to a feature, with the answers for an ordinary game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.world import World
from arcade_ecs.session.request import Request
from arcade_ecs.storage.library import Library
from arcade_ecs.storage.recording import Header

if TYPE_CHECKING:
    from arcade_ecs.storage.results import Row
    from arcade_ecs.storage.score_store import ScoreStore


class Spoiled(Struct, frozen=True):
    """A ranked game that a replay would unrank, as a question to the player names it."""

    name: str
    """Such as `your unfinished game`."""
    command: str
    """The words of the command that plays it."""
    has_result: bool
    """Whether the game has a result already, as a champion's has. That result stays ranked."""
    reassurance: str = ""
    """A sentence on what the player keeps all the same."""

    @property
    def words(self) -> str:
        """What the player would lose."""
        return f"the rest of {self.name}" if self.has_result else self.name

    def question(self, deed: str) -> str:
        """What to ask before the player does something such as `watch this`."""
        loss = f"If you {deed}, {self.words} will not count for bests or rankings."
        return f"{loss} Go on? {self.reassurance}".rstrip()


class Policy:
    """An arcade has one policy. A feature with games of a special kind supplies a subclass."""

    # Opening a game

    def header_for(self, request: Request, ordinary: Header) -> Header:
        """The requested game's header, given the one that its options alone would get."""
        return ordinary

    def marks_on_opening(self, header: Header, library: Library) -> Sequence[str]:
        """Marks for a game that is being opened, by their names in `REASONS`.

        `opening._session` calls this for new, resumed and forked games alike. A saved game gets
        these marks only when it is next opened. Until then, `Entry.counts` knows only those that
        are stored beside its file.
        """
        return ()

    def is_fixed(self, header: Header) -> bool:
        """Whether other people get this very game, so that its options were not the player's."""
        return False

    def request_for_variation(self, request: Request, original: Header) -> Request:
        """The request for a variation on a fixed game, such as a drill on its board."""
        return request

    # Results

    def must_be_finished(self, header: Header) -> bool:
        """Whether the game must be played to a result.

        Such a game counts as played from its first frame, is lost if it is abandoned, and cannot
        be deleted until it has ended.
        """
        return False

    def code_for(
        self, header: Header, game: Game, world: World, marks: Sequence[str]
    ) -> str | None:
        """The code that is stored with the world's latest result."""
        return None

    def level_for_medals(self, row: "Row", game: Game) -> str:
        """A level whose medals the result may earn, besides those of the level that it is on."""
        return row.level

    # Replays

    def describe_unfinished(self, header: Header, *, has_result: bool) -> Spoiled:
        """How to name one of the player's own unfinished games."""
        return Spoiled("your unfinished game", f"resume {header.game}", has_result=has_result)

    def spoiled_by_watching(
        self, header: Header, library: Library, scores: "ScoreStore"
    ) -> Spoiled | None:
        """A game, other than the recorded one, that watching this recording would unrank."""
        return None

    def note_watched(self, header: Header, library: Library) -> None:
        """Store the marks for watching this recording.

        This runs for every replay, whatever `spoiled_by_watching` said, so keep the two in step.
        """
