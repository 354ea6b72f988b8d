"""The way into a daily game or a challenge, and the page that waits before a first try."""

from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from arcade_ecs.screens.menu.listing import PAGE_COLUMNS, Item, Listing
from arcade_ecs.screens.opening import go_to_game, open_game
from arcade_ecs.session.session import Session
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.policy import SharedRequest
from arcade_ecs.sharing.shared_games import NextTry, SharedGames
from arcade_ecs.sharing.sharing_text import target_words
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import NewGame
from arcade_ecs.view.text import Span, wrap

LOOK_AGAIN_S = 5
"""How often the page looks at the clock, and at what the player's other windows have done."""

_WHAT_COUNTS = {
    NextTry.FIRST_TRY: "Only your first try counts.",
    NextTry.SEEN_TRY: "You have seen this game, so your try is unranked. Your streak counts it.",
    NextTry.OPEN_TRY: "Your first try has begun in another window.",
    NextTry.PRACTICE: "Your first try is used, so this is practice.",
}


def start(app: App, request: SharedRequest) -> None:
    """Open a daily game or a challenge. A first try waits until the player is ready."""
    shared = SharedGames(app.arcade)
    open_at_once = partial(open_game, app, request.game, partial(shared.start, request))

    def wait_or_open(next_try: NextTry) -> None:
        if next_try.begins_first_try:
            app.push(ReadyPage(app, request, next_try))
        else:
            open_at_once()

    if request.daily:
        app.scene.jobs.load(partial(shared.next_try, request), wait_or_open)
    else:
        open_at_once()


class ReadyPage(Listing):
    """Names a daily game, and says whether the try will count. It shows nothing of the game.

    Midnight or another window can change what would start. Then Enter only updates the page.
    """

    title = "Ready"
    legend = (("enter", "start"),)
    help = (
        "Your first try begins when you press Enter or Space, and only that try counts. Until "
        "then you can leave, and nothing is used up. A day ends at midnight UTC."
    )

    def __init__(self, app: App, request: SharedRequest, next_try: NextTry) -> None:
        super().__init__(app)
        self._shared = SharedGames(app.arcade)
        self._request = request
        self._next_try = next_try
        self._last_known_today = days.today()
        """The date that was today when the page last looked at the clock."""
        self._friends_result = ""
        if request.challenge:
            theirs = codes.decode(request.challenge, app.arcade.catalogue)
            self._friends_result = target_words(theirs, request.game)
        self._describe_game()

    def _describe_game(self) -> None:
        game = self._request.game
        assert game.sharing
        weekday = days.read_day(self._request.daily or "").weekday()
        self._difficulty = game.options(**game.sharing.daily(weekday)).category()
        self._is_hard = weekday in game.sharing.hard_days
        self.items = [Item("Start", self._start)]
        if self._is_hard:
            self.items.append(Item("Play an ordinary game first", self._play_ordinary_game))
        self.selected = 0

    # Keeping the page up to date

    def open(self) -> None:
        self.jobs.after(LOOK_AGAIN_S, self._look_again, is_poll=True)

    def cover(self) -> None:
        super().cover()
        self.jobs.cancel(self._look_again)

    def uncover(self) -> None:
        super().uncover()
        self._look_again()

    def _look_again(self) -> None:
        self.jobs.after(LOOK_AGAIN_S, self._look_again, is_poll=True)
        self._follow_the_day()
        request = self._request

        def take(found: Future[NextTry]) -> None:
            if request is self._request:
                self._next_try = found.result()

        self.jobs.read(partial(self._shared.next_try, request), take, holds_input=False)

    def _follow_the_day(self) -> bool:
        """Go on to the new day's game, unless a code named this one. Says whether a day ended."""
        today = days.today()
        if today == self._last_known_today:
            return False
        self._last_known_today = today
        # `_next_try` is only a guess for the page to show, until `SharedGames.next_try` decides.
        if self._request.challenge:
            self._next_try = NextTry.PRACTICE
        else:
            todays_request = self._shared.daily(self._request.name, today)
            self._request = replace(todays_request, record=self._request.record)
            self._next_try = NextTry.FIRST_TRY
            self._describe_game()
        self.app.tell("A new day has begun")
        return True

    # Keys

    def _start(self) -> None:
        if self._follow_the_day():
            return
        request = self._request
        promised = self._next_try

        def start_as_promised() -> Session | NextTry:
            next_try = self._shared.next_try(request)
            return self._shared.start(request) if next_try is promised else next_try

        def show(outcome: Session | NextTry) -> None:
            if isinstance(outcome, NextTry):
                self._next_try = outcome
            else:
                self.app.show(self.app.routes.play(outcome))

        self.app.routes.check_room_for(request.game)
        self.jobs.load(start_as_promised, show)

    def _play_ordinary_game(self) -> None:
        self.selected = 0
        go_to_game(self.app, NewGame({}, game=self._request.name), comes_back=True)

    def other_key(self, key: Key) -> None:
        if key.name == "o" and key.phase == "press" and self._is_hard:
            self.attempt(self._play_ordinary_game)

    def more_hints(self) -> Legend:
        return [("o", "ordinary game")] if self._is_hard else []

    # Drawing

    def _paragraphs(self) -> list[list[Span]]:
        """The most important comes first, since a small window cuts the last."""
        paragraphs = [[(self._request.game.title, "bold"), (f" · {self._difficulty}", "")]]
        if self._friends_result:
            paragraphs.append([(f"From a friend: {self._friends_result}", "cyan")])
        if self._request.daily != str(self._last_known_today):
            over = f"The day of this game, {self._request.daily}, is over."
            is_practice = self._next_try is NextTry.PRACTICE
            counts = "This is practice." if is_practice else _WHAT_COUNTS[self._next_try]
            return [*paragraphs, [(f"{over} {counts}", "orange")]]
        if self._is_hard:
            paragraphs.append([("Today's game is a hard one.", "orange")])
        paragraphs.append([(f"The day ends {days.time_left()}.", "")])
        style = "" if self._next_try is NextTry.FIRST_TRY else "orange"
        paragraphs.append([(_WHAT_COUNTS[self._next_try], style)])
        return paragraphs

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        """Besides the text and the rows: two borders, three gaps, and a line for a notice."""
        width = max(min(PAGE_COLUMNS, canvas.width) - 6, 1)
        return PAGE_COLUMNS, len(self._lines(width)) + len(self.items) + 6

    def _lines(self, width: int) -> list[list[Span]]:
        return [line for paragraph in self._paragraphs() for line in wrap(paragraph, width)]

    def draw_body(self, canvas: Canvas) -> None:
        is_roomy = canvas.width >= 36
        indent = 2 if is_roomy else 0
        lines = self._lines(max(canvas.width - indent, 1))
        if len(lines) + len(self.items) + 2 <= canvas.height:
            lines = [[], *lines, []]
        lines = lines[: max(canvas.height - len(self.items), 1)]
        for y, line in enumerate(lines):
            canvas.put(indent, y, line)
        top = len(lines)
        self.draw_items(canvas.region(0, top, canvas.width, canvas.height - top))
