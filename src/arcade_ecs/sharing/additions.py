"""What the screen of a daily game or a challenge says and asks, beyond an ordinary game's."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from math import inf

from msgspec.structs import replace

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome, merit_of
from arcade_ecs.screens.play.footers import latest_row, row_to_show
from arcade_ecs.session.arcade import Arcade, next_name
from arcade_ecs.session.session import Session
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.copying import Copier
from arcade_ecs.sharing.day_timer import DayTimer
from arcade_ecs.sharing.shared_games import Day, SharedGames
from arcade_ecs.sharing.sharing_text import VERBS, target_words
from arcade_ecs.storage.results import Row
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.routes import Additions, EndLines
from arcade_ecs.terminal.stage import Remark
from arcade_ecs.view.text import Span

_NOUNS = {Outcome.WON: "a win", Outcome.LOST: "a loss", Outcome.DRAW: "a draw"}
_WORST_TO_BEST = (Outcome.LOST, Outcome.DRAW, Outcome.WON)


def another_go(arcade: Arcade, session: Session) -> Callable[[], Session]:
    """The job that starts the same daily game or challenge again."""
    shared = SharedGames(arcade)
    request = replace(shared.again(session.header), record=next_name(session.request.record))

    def start() -> Session:
        # After a fork of a friend's replay, the player's own first try is still to come. A first
        # try may begin only from the Ready page.
        if request.daily and shared.next_try(request).begins_first_try:
            raise BadInput("Your first try at that game waits under Daily")
        return shared.start(request)

    return start


class SharingAdditions(Additions):
    """For a daily game, a challenge, or a daily game that was reached by a friend's code."""

    def __init__(
        self, app: App, copier: Copier, session: Session, seat: int | None, jobs: Jobs
    ) -> None:
        self._app = app
        self._copier = copier
        self._session = session
        self._header = session.header
        self._seat = seat
        self._jobs = jobs
        self.new_game_caption = "practise" if self._header.daily else "try again"
        self.shows_best = not self._header.daily
        self._daily_games: Day | None = None
        """The player's daily games, once a first try has a result and they have been read."""
        self._challenge: codes.Challenge | None = None
        if self._header.challenge:
            with suppress(BadInput):  # The game has been upgraded since it was begun.
                self._challenge = codes.decode(self._header.challenge, app.arcade.catalogue)
                self.target = target_words(self._challenge, session.game)

    # During the game

    def remark(self, usual: Remark | None) -> Remark | None:
        is_over = self._session.world.over
        counts = self._session.counts(self._seat)
        is_ranked_but_unlisted = counts.ranked and bool(counts.why)
        if self._header.first_try and is_ranked_but_unlisted:
            return self._cost_of_a_pause(), counts.why
        if usual is None and self._header.first_try and not is_over:
            return "daily", ""
        return usual

    def _cost_of_a_pause(self) -> str:
        """A server's monthly list gives a paused try one point. A win before the pause stands."""
        if self.secured_row and self.secured_row.listed:
            return "later scores unranked"
        return "daily, for 1 point"

    def question_before_new_game(self) -> str:
        if not self._is_an_open_first_try():
            return ""
        if self._session.world.result:
            return f"End {days.name_of_try(self._header)}? Your result stands"
        return f"Give up {days.name_of_try(self._header)}? It counts as a loss"

    def question_before_assistance(self) -> str:
        if self._is_an_open_first_try() and self._session.counts().ranked:
            has_result = self._session.world.result is not None
            policy = self._app.arcade.policy
            spoiled = policy.describe_unfinished(self._header, has_result=has_result)
            return spoiled.question("take help")
        return ""

    def _is_an_open_first_try(self) -> bool:
        return self._header.first_try and not self._session.world.over

    # After a result

    def look_up(self) -> None:
        if self._header.first_try and self._session.world.result_count:
            shared = SharedGames(self._app.arcade)
            if self._session.world.plays_on:  # First, since `_take_daily_games` uses the row.
                self._jobs.read(shared.tries, self._take_secured_row, holds_input=False)
            self._jobs.read(shared.day, self._take_daily_games, holds_input=False)

    def _take_secured_row(self, found: Future[days.Tries]) -> None:
        tried = found.result().get((self._header.daily or "", self._header.game))
        self.secured_row = tried.result if tried else None

    def _take_daily_games(self, found: Future[Day]) -> None:
        session = self._session
        if not (session.is_open and session.world.result):
            return
        self._daily_games = found.result()
        row = row_to_show(latest_row(session, self._seat), self.secured_row)
        self._copier.keep_first_try(session, row, self._streak())
        if session.world.over:  # The end screen counts down to tomorrow's games.
            DayTimer(self._app, self._jobs, self._app.refresh).start()

    def _streak(self) -> int:
        """The days in a row up to the day of this game, which need not be today."""
        if not (self._daily_games and self._header.daily):
            return 0
        return days.streak(self._daily_games.streak_days, days.read_day(self._header.daily))

    def end_lines(self, row: Row) -> EndLines:
        theirs = self._challenge
        verdict = self._verdict(row, theirs) if theirs else None
        if self._header.first_try:
            return EndLines(verdict, self._streak_words(), self._next_daily_games())
        if theirs:
            return EndLines(verdict, aim=self._answer_to(row, theirs))
        return EndLines()

    def _streak_words(self) -> Span | None:
        streak = self._streak()
        if not streak:
            return None
        unit = "days" if streak > 1 else "day"
        return f"Daily {self._header.daily}: {streak} {unit} in a row", "cyan bold"

    def _next_daily_games(self) -> str:
        if not self._daily_games:
            return ""
        today = self._daily_games.as_of_today()
        if not today.to_play:
            return f"tomorrow's games, {days.time_left()}"
        if not today.tries:
            return "today's new games"
        *others, last = today.to_play
        return f"today's {', '.join(others)} and {last}" if others else f"today's {last}"

    def _verdict(self, row: Row, theirs: codes.Challenge) -> Span:
        own_words = self._words(row.outcome, row.games_score)
        their_words = self._words(theirs.outcome, theirs.score)
        if theirs.aided:
            their_words += " (aided)"
        own_rank = _rank(row.score, row.outcome)
        if own_rank > self._rank_of(theirs):
            return f"You beat it: {own_words} against {their_words}", "green bold"
        if own_rank < self._rank_of(theirs):
            return f"Not beaten: {own_words} against {their_words}", "red bold"
        both = VERBS[row.outcome] if row.score is None else f"have {own_words}"
        aided = " (theirs was aided)" if theirs.aided else ""
        return f"A tie: you both {both}{aided}", "yellow bold"

    def _answer_to(self, row: Row, theirs: codes.Challenge) -> str:
        is_beaten = _rank(row.score, row.outcome) > self._rank_of(theirs)
        if not is_beaten and theirs.score is not None:
            return f"beat {self._words(theirs.outcome, theirs.score)}"
        if not is_beaten and row.outcome is not Outcome.WON:
            return "win it"
        return "send your own code back"

    def _rank_of(self, theirs: codes.Challenge) -> tuple[float, int]:
        merit = merit_of(theirs.score, lower_is_better=self._session.game.lower_is_better)
        return _rank(merit, theirs.outcome)

    def _words(self, outcome: Outcome, score: int | None) -> str:
        sharing = self._session.game.sharing
        assert sharing
        return _NOUNS[outcome] if score is None else sharing.score_text(score)


def _rank(merit: int | None, outcome: Outcome) -> tuple[float, int]:
    """The score decides, and then the outcome."""
    return -inf if merit is None else merit, _WORST_TO_BEST.index(outcome)
