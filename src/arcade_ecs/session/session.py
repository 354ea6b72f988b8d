"""One game in play: a world, its clock, and those who watch it."""

import time
from functools import cache, partial
from typing import Any

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.events import Action, Result
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.engine.watchdog import Watch
from arcade_ecs.engine.world import World
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.request import Request
from arcade_ecs.storage.ranking import Counts, what_counts
from arcade_ecs.storage.recording import Header, ResultNote

Held = list[tuple[Action, int | None]]
"""For each key that is down, the action that lets go of it, and its seat."""


def held_after(held: Held, game: Game, action: Action, seat: int | None) -> Held:
    pairs = (control.held for control in game.view.controls if control.held)
    ends = [(end, seat) for begin, end in pairs if begin == action]
    return [one for one in held if one not in (*ends, (action, seat))] + ends


class SessionListener:
    """A listener to a session. The first saves it, so the others show only what is saved."""

    def changed(self) -> None:
        """The world has changed by itself."""

    def touched(self) -> None:
        """A player has acted, paused it or let it go on."""

    def stalled(self) -> None:
        """The machine slept or the process was stopped, so the clock has paused."""

    def closing(self, abandoned: bool) -> None:
        """The player is leaving it."""

    def failed(self, error: Exception) -> None:
        """The game has a bug, and has stopped. Its world may be half changed."""


class Session:
    """It starts paused."""

    def __init__(
        self,
        request: Request,
        header: Header,
        world: World,
        new_scheduler: NewScheduler,
        policy: Policy,
    ) -> None:
        self._policy = policy
        self.must_be_finished = policy.must_be_finished(header)
        """Whether abandoning the game loses it, however little of it has been played."""
        self.request, self.game, self.header, self.world = request, request.game, header, world
        self.listeners: list[SessionListener] = []
        self.marks: tuple[str, ...] = ()
        """What has happened to it since it began, as far as that changes what it counts for."""
        self.left_at = 0.0
        """If it was resumed, when it was last played."""
        self.was_played = False
        """Whether anybody has acted in it. A daily try counts as played from its first frame."""
        self.is_in_a_room = self.needs_replacing = False
        """A spent one gives way to a new game, as soon as nothing is at stake in it."""
        self._scheduler = new_scheduler(self.fail)
        counts_stalls = self.game.view.hides_in_pause  # A stopped process leaves the board in view.
        self.clock = Clock(world, self._stepped, self._stalled, self._scheduler, counts_stalls)
        self._view = self.game.view(world)
        self._held: Held = []
        self._counts = cache(partial(what_counts, header))  # Every frame asks.
        self.is_open = True

    @property
    def resumed(self) -> bool:
        return self.left_at > 0

    def at_stake(self) -> bool:
        return not self.world.over and self._view.at_stake()

    def has_a_result_to_give(self) -> bool:
        """Whether giving it up would count. A game that nobody has touched leaves nothing."""
        return self.was_played and self.at_stake()

    def note(self, number: int, result: Result) -> ResultNote:
        """A result that has just come, as it is stored."""
        code = self._policy.code_for(self.header, self.game, self.world, self.marks)
        details = self.game.details_of(self.world)
        return ResultNote(number, result, self.marks, details, when=time.time(), code=code)

    def mark(self, *marks: str) -> None:
        self.marks = tuple(dict.fromkeys((*self.marks, *marks)))

    def counts(self, seat: int | None = None) -> Counts:
        return self._counts(self.marks, self.world.took_help(seat))

    def act(self, action: Action, seat: int | None = None) -> None:
        if self.is_open:
            self._scheduler.guard(self.clock.act, action, seat, partial(self._takes, action, seat))
            self._tell("touched")

    def _takes(self, action: Action, seat: int | None) -> bool:
        """In a room the rules may refuse an action, but never the end of a press that they took."""
        seats = self.game.seats if self.is_in_a_room else None
        is_asked = seat is not None and (action, seat) not in self._held
        if seats and is_asked and not seats.may_act(self.world, seat or 0, action):
            return False
        self._held = held_after(self._held, self.game, action, seat)
        return True

    def let_go(self, seat: int) -> None:
        """Of the keys that a seat's player was holding."""
        for held in [held for held in self._held if held[1] == seat]:
            self.act(*held)

    def pause(self) -> None:
        if not self.clock.paused:
            self.clock.pause()
            self._let_all_go()
            self._tell("touched")

    def resume(self) -> None:
        if self.clock.paused and self.is_open:
            self.clock.resume()
            self._tell("touched")

    def catch_up(self) -> None:
        """Bring the world up to the present moment."""
        self.clock.catch_up()
        self._stepped()

    def close(self, abandoned: bool = False) -> None:
        try:
            with Watch():
                self._leave(abandoned)
        except Exception as error:  # The recording must be let go of, so that it can be resumed.
            self.fail(error)
            raise
        finally:
            self._free()

    def _leave(self, abandoned: bool) -> None:
        self.pause()  # The time since the last step counts too.
        if abandoned and self.is_open and self.game.give_up and self.has_a_result_to_give():
            self.world.act(self.game.give_up)
        self._tell("closing", abandoned)

    def fail(self, error: Exception) -> None:
        self._free()
        for watcher in list(self.listeners):
            watcher.failed(error)

    def _free(self) -> None:
        if self.is_open:
            self.is_open = False
            self.clock.close()
            self.world.close()

    def _let_all_go(self) -> None:
        while self._held:
            self.world.act(*self._held.pop())

    def _stepped(self) -> None:
        self._tell("changed")

    def _stalled(self) -> None:
        self._let_all_go()
        self._tell("stalled")

    def _tell(self, what: str, *more: Any) -> None:
        for watcher in list(self.listeners):
            if self.is_open:
                getattr(watcher, what)(*more)
