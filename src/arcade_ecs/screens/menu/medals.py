"""The page of medals."""

from concurrent.futures import Future
from functools import partial

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu.listing import SIDEWAYS, Item, Listing
from arcade_ecs.screens.menu.score_table import medal_rows
from arcade_ecs.storage.score_pages import Award, with_medals
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key


class Medals(Listing):
    """Lists the medals of one game at a time. Left and Right turn to another game."""

    title = "Medals"
    empty = "Waiting for the scores..."
    legend = (("←→", "game"),)
    help = "Only your own games without help earn medals, and none with changed speeds."

    def __init__(self, app: App, game: str = "") -> None:
        super().__init__(app)
        self._games = with_medals(self.arcade.catalogue)
        self._awards: dict[str, list[Award]] = {}
        self._game_number = list(self._games).index(game) if game in self._games else 0
        self.jobs.read(partial(self.arcade.scores.medals, self._games), self._fill)

    def _fill(self, found: Future[dict[str, list[Award]]]) -> None:
        try:
            self._awards = found.result()
            self.empty = "No game here has medals."
        except BadInput as error:
            self.empty = str(error)
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        if not self._awards:
            return
        name, awards = list(self._awards.items())[self._game_number]
        earned = [award for award in awards if award.earned_at]
        self.heading = [
            ("◂ ", "bold @left"),
            (self._games[name].title, "bold"),
            (" ▸", "bold @right"),
            (f"  {len(earned)} of {len(awards)}", "yellow bold"),
        ]
        self.items = [
            Item([(line, "yellow bold" if award.earned_at else "")], about=_about(award))
            for award, line in zip(awards, medal_rows(awards, room), strict=True)
        ]

    def other_key(self, key: Key) -> None:
        if key.name in SIDEWAYS and self._awards:
            self._game_number = (self._game_number + SIDEWAYS[key.name]) % len(self._awards)
            self.selected = 0
            self.lay_out_again()


def _about(award: Award) -> str:
    feat = award.medal.feat[:1].upper() + award.medal.feat[1:]
    if not award.earned_at:
        return f"{feat}. Not yet."
    return f"{feat}. Earned on {award.earned_at[:10]}."
