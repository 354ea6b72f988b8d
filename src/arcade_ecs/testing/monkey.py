"""Chooses the steps of a check: at random, but so that games get somewhere."""

from collections.abc import Iterator
from string import ascii_lowercase

from arcade_ecs.assembly import ArcadeRoutes
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.streams import Stream
from arcade_ecs.screens.menu.home import CONTINUE
from arcade_ecs.screens.replay.scene import Replay
from arcade_ecs.session.session import Session
from arcade_ecs.testing.audit import SIZES
from arcade_ecs.testing.trial import Step, Trial
from arcade_ecs.view.keymap import Keymap

_REPLAY_KEYS = ("left", "right", ",", ".", "up", "down", "space", "home", "end", "5", "v", "?")
_ODD_CHARACTERS = "AQZ09 ?-'.\\éÉßñжЯ日"
"""Capitals, digits, signs, and letters that a view may not expect, one of them two columns wide."""
_LEAVING: tuple[Step, ...] = (
    ("fork", 50),
    ("quit", True),
    ("kill", False),
    ("fork", 100),
    ("kill", True),
    ("quit", False),
)
"""Every check takes these, at even distances."""


class Monkey:
    """Looks at a trial, and chooses its next steps. The same `run` always chooses the same."""

    def __init__(self, trial: Trial, run: int) -> None:
        self._trial = trial
        self._luck = Stream(run, "steps")
        controls = [control for control in trial.request.game.view.controls if control.keys]
        self._moves = [c.keys.split() for c in controls if isinstance(c.action, Action)]
        self._commands = [c.keys.split() for c in controls if c.action is None]
        self._any = [c.keys.split() for c in controls]
        self._results = 0
        keymap = Keymap.of(trial.request.game.view)
        self._types = keymap.is_for_typing
        self._pause = keymap.keys["pause"][0]
        self._new = keymap.keys["new"][0]
        self._help = keymap.keys["help"][0]
        self._mute = keymap.keys["mute"][0]

    def steps(self, count: int) -> Iterator[Step]:
        """About `count` steps, each chosen once the one before has been taken.

        If they bring no result, up to as many again follow, with nothing that holds a game up.
        """
        leaving = list(_LEAVING)
        stretches = len(_LEAVING) + 1
        taken = 0
        while taken < (count if self._results else 2 * count):
            session = self._trial.session
            is_due = taken * stretches >= count * (stretches - len(leaving))
            is_running = session and not (session.world.over or session.clock.paused)
            if leaving and is_due and is_running:
                steps = iter([leaving.pop(0)])
            else:
                steps = self._next(session, hurries=taken >= count)
            for step in steps:
                yield step
                taken += 1
                if session := self._trial.session:
                    self._results = max(self._results, session.world.result_count)

    def _next(self, session: Session | None, *, hurries: bool) -> Iterator[Step]:
        luck = self._luck
        app = self._trial.app
        if isinstance(app.scene, Replay):
            yield ("press", luck.choice([*_REPLAY_KEYS, "enter", "enter", "esc", "esc"]))
            yield ("wait", luck.below(100))
        elif session is None:
            if isinstance(app.routes, ArcadeRoutes) and app.routes.menu.item == CONTINUE:
                yield ("go_on",)
            if self._trial.session is None:
                yield ("start",)
        elif needed := self._needed(session):
            if luck.below(2):
                yield from self._play()
            roomy = tuple(map(max, needed, self._trial.first_size))
            yield ("resize", *luck.choice([needed, roomy]))
        elif session.clock.paused:
            if luck.below(4) == 0:
                yield from self._play()
            yield ("press", luck.choice(["enter", "enter", "enter", self._pause, "n", "down"]))
        elif session.world.over:
            yield from self._play()
            if luck.below(4) == 0:
                yield from self._arcade()
            new_game = ("press", self._new)
            yield luck.choice([("wait", 200), ("skip", 2000), new_game, new_game])
        elif hurries:
            yield from self._play()
            yield ("skip", 3000)
        elif luck.below(14) == 0:
            yield from self._arcade()
        else:
            yield from self._play()

    def _needed(self, session: Session) -> tuple[int, int] | None:
        """The least size for the game, if the window is smaller."""
        if not session.clock.paused:
            return None
        columns, lines = self._trial.size
        width, height = session.game.view(session.world).fit(columns, lines - 1)
        fits = width <= columns and height < lines
        return None if fits else (max(width, columns), max(height + 1, lines))

    def _play(self) -> Iterator[Step]:
        """One thing that a player might do in the game: a key, the mouse, or a wait."""
        luck = self._luck
        if self._types and luck.below(3) == 0:
            yield ("press", *self._word())
            return
        share = luck.below(100)
        keys = (self._moves if share < 47 else self._commands) or self._any
        if share < 53 and keys:
            key = luck.choice(luck.choice(keys))
            if share < 6:
                yield from (("hold", key), ("skip", luck.below(600)), ("repeat", key))
                if share == 0:
                    yield from self._arcade()
                yield ("release", key)
            else:
                yield ("press", key)
        elif share < 65:
            yield ("click", *self._place(), luck.choice(["left", "left", "right", "middle"]))
        elif share < 70:
            yield ("point", *self._place(), luck.choice(["move", "move", "wheel-up", "wheel-down"]))
        elif share < 72:
            yield ("point", *self._place(), luck.choice(["left", "right", "middle"]))
            yield ("point", *self._place())
            yield ("lift", *self._place())
        elif share < 80:
            yield ("wait", luck.below(200))
        else:
            yield ("skip", luck.below(luck.choice([500, 2000, 6000])))

    def _word(self) -> list[str]:
        """A few characters, most of them plain letters."""
        luck = self._luck
        letters = _ODD_CHARACTERS if luck.below(4) == 0 else ascii_lowercase
        return [luck.choice(letters) for _ in range(1 + luck.below(8))]

    def _arcade(self) -> Iterator[Step]:
        """One thing that a player might do around the game, such as a pause or a resize."""
        luck = self._luck
        match luck.below(12):
            case 0 | 1:
                yield (
                    "press",
                    luck.choice([self._pause, self._pause, self._help, self._help, self._mute]),
                )
            case 2:
                yield from (("press", self._new), ("press", luck.choice("ynn")))
            case 3:
                yield ("press", "esc")
            case 4 | 5 | 6:
                small = (1 + luck.below(130), 1 + luck.below(45))
                yield ("resize", *luck.choice([luck.choice(SIZES), small, small]))
                for _ in range(2):
                    if self._trial.session:
                        yield from self._play()
                yield ("resize", *self._trial.first_size)
            case 7:
                yield ("blur",)
            case 8:
                yield ("replay",)
            case 9 if self._any:
                yield ("press", luck.choice(luck.choice(self._any)))
            case 10:
                yield (luck.choice(["quit", "kill"]), bool(luck.below(2)))
            case _:
                yield ("fork", luck.below(101))

    def _place(self) -> tuple[int, int]:
        """A place for the mouse: mostly where something shows, above the line of hints."""
        luck = self._luck
        columns, lines = self._trial.size
        rows = self._trial.text.rstrip().split("\n")[:-1]
        shown = [(x, y) for y, row in enumerate(rows) for x, one in enumerate(row) if one != " "]
        if shown and luck.below(3):
            x, y = luck.choice(shown)
            return min(x, columns - 1), y
        return luck.below(columns), luck.below(lines)
