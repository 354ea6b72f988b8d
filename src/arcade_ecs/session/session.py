"""One game in play: a world, its clock, and those who listen to it."""

import time
from functools import cache, partial

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.events import Action, Forfeit, Result
from arcade_ecs.engine.guard import Guard
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.engine.world import World
from arcade_ecs.session.notices import Notices
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.request import Request
from arcade_ecs.storage.ranking import Counts, what_counts
from arcade_ecs.storage.recording import LONGEST_MS, Header, ResultNote

NEARLY_FULL = 0.75
"""Past this share of its recording's limits, a game needs replacing."""
FULL = 0.98
"""Past this share, a game is ended."""


class SessionListener:
    """Hears what happens to a session. The recorder hears first, so others show what is saved."""

    def changed(self) -> None:
        """The world has changed by itself."""

    def after_input(self) -> None:
        """A player has acted, paused the game or let it go on."""

    def stalled(self) -> None:
        """The machine slept or the process was stopped, so the clock has paused."""

    def closing(self, abandoned: bool) -> None:
        """The player is leaving the game, and if it is `abandoned`, for good."""

    def failed(self, error: Exception) -> None:
        """The game has a bug, and has stopped. Its world may be half changed."""


class PendingReleases:
    """Follows which keys are down, so that a pause or a crash can let go of them."""

    def __init__(self, game: Game) -> None:
        self.releases: list[tuple[Action, int | None]] = []
        """For each key that is down, the action that lets go of it, and its seat."""
        self._pairs = [pair for control in game.view.controls if (pair := control.hold_and_release)]
        self._kinds = {type(action) for pair in self._pairs for action in pair}

    @property
    def can_hold(self) -> bool:
        """Whether the game has any key that is held."""
        return bool(self._pairs)

    def follow(self, action: Action, seat: int | None) -> None:
        """Take note of an action that has been applied."""
        if type(action) not in self._kinds:
            return
        releases = self.releases
        while (action, seat) in releases:
            releases.remove((action, seat))
        for press, release in self._pairs:
            if press == action:
                if (release, seat) in releases:
                    releases.remove((release, seat))
                releases.append((release, seat))


class Session:
    """A game that is being played. It starts paused.

    A player's actions come through `act`. The session's own, which release keys at a pause or give
    the game up, go straight to the world.
    """

    def __init__(
        self,
        request: Request,
        header: Header,
        world: World,
        new_scheduler: NewScheduler,
        policy: Policy,
        notices: Notices,
    ) -> None:
        self.request = request
        self.game = request.game
        self.header = header
        self.world = world
        self.listeners: list[SessionListener] = []
        self.marks: tuple[str, ...] = ()
        """Reasons for counting less that neither the header nor the world holds."""
        self.left_at: float | None = None
        """The `modified_at` of a resumed game's recording. A new game has None."""
        self.must_be_finished = policy.must_be_finished(header)
        """Whether abandoning the game loses it, however little of it has been played."""
        self.was_played = False
        """Whether leaving would end a real game. An action, a result or a kept value sets this.

        `opening` sets it at once for a new game that must be finished, and for a resumed game that
        has something at stake or has results.
        """
        self.needs_replacing = False
        """Whether a new game should take its place, as soon as nothing is at stake."""
        self.visited = ""
        """The title of a game that was opened from this one, and may change its kept values."""
        self.share_of_file_used = 0.0
        """How near the recording is to its limit of size. The recorder keeps this up to date."""
        self.is_in_a_room = False
        self.is_open = True

        self._policy = policy
        self._notices = notices
        self._view = self.game.view(world)
        """This view is never drawn, and only answers `at_stake`. Each `Stage` makes its own."""
        self.pending_releases = PendingReleases(self.game)
        self._what_counts = cache(partial(what_counts, header))
        self._scheduler = new_scheduler(self.fail)
        self.clock = Clock(
            world,
            self.announce_change,
            self._announce_stall,
            self._scheduler,
            # A stopped process leaves the board in view, where a pause would have hidden it.
            counts_stops=self.game.view.hides_in_pause,
        )

    # How the game stands

    @property
    def resumed(self) -> bool:
        return self.left_at is not None

    def at_stake(self) -> bool:
        """Whether a game or a round is under way, which the player could still lose."""
        return not self.world.over and self._view.at_stake()

    def has_a_result_to_give(self) -> bool:
        """Whether giving up would count. An untouched game counts only if it must be finished."""
        return self.was_played and self.at_stake()

    def counts(self, seat: int | None = None) -> Counts:
        """What a result would count for, if it came now."""
        return self._what_counts(self.marks, took_help=self.world.took_help(seat))

    def mark(self, *marks: str) -> None:
        self.marks = tuple(dict.fromkeys((*self.marks, *marks)))

    def result_note(self, number: int, result: Result) -> ResultNote:
        """A note of this result, with the present marks and time.

        This must change nothing, since screens also call it, only to show the result.
        """
        code = self._policy.code_for(self.header, self.game, self.world, self.marks)
        details = self.game.details_of(self.world)
        return ResultNote(number, result, self.marks, details, when=time.time(), code=code)

    # Input

    def act(self, action: Action, seat: int | None = None) -> None:
        """Apply a player's action, and then tell the listeners."""
        if not self.is_open:
            return
        if self.is_in_a_room:
            admit = partial(self._admit_in_room, action, seat)
            self._scheduler.guard(self.clock.act, action, seat, admit)
        else:
            self._scheduler.guard(self.clock.act, action, seat)
            if not self.clock.paused:  # A paused clock has not taken the action.
                self.pending_releases.follow(action, seat)
        self._announce_input()

    def _admit_in_room(self, action: Action, seat: int | None) -> bool:
        """The rules may refuse a seat's action, but never the end of a press that they took."""
        seats = self.game.seats
        is_release = (action, seat) in self.pending_releases.releases
        if seats and seat is not None and not is_release:
            is_allowed = seats.may_act(self.world, seat, action)
        else:
            is_allowed = True
        if is_allowed:
            self.pending_releases.follow(action, seat)
        return is_allowed

    def let_go(self, seat: int) -> None:
        """Release the keys that a seat's player was holding."""
        for release, holder in tuple(self.pending_releases.releases):
            if holder == seat:
                self.act(release, seat)

    def _let_all_go(self) -> None:
        releases = self.pending_releases.releases
        while releases:
            release, seat = releases.pop()
            self.world.act(release, seat)

    # Time

    def pause(self) -> None:
        if not self.clock.paused:
            self.clock.pause()
            self._let_all_go()
            self._announce_input()

    def unpause(self) -> None:
        if self.clock.paused and self.is_open:
            self._let_all_go()  # Such as a key that was down at the moment of a fork.
            self.clock.resume()
            self._announce_input()

    def catch_up(self) -> None:
        """Bring the world up to the present moment."""
        self.clock.catch_up()
        self.announce_change()

    # Telling the listeners. Any of them may close the session, or leave the list.

    def announce_change(self) -> None:
        """Call this after changing the world by any other way than `act`."""
        self._keep_within_limits()
        for listener in tuple(self.listeners):
            if self.is_open:
                listener.changed()

    def _announce_input(self) -> None:
        self._keep_within_limits()
        for listener in tuple(self.listeners):
            if self.is_open:
                listener.after_input()

    def _announce_stall(self) -> None:
        self._let_all_go()
        for listener in tuple(self.listeners):
            if self.is_open:
                listener.stalled()

    # Ending

    def _keep_within_limits(self) -> None:
        """Warn when the recording is nearly full, and end the game before it is full.

        Play that went unrecorded could be undone by killing the arcade.
        """
        share_used = max(self.share_of_file_used, self.world.now / LONGEST_MS)
        if share_used <= NEARLY_FULL or self.world.over or not self.is_open:
            return
        if share_used > FULL and self.at_stake():
            self._end_as_recording_is_full()
        elif not self.needs_replacing:
            self.needs_replacing = True
            self._notices.tell("This game's recording is nearly full. Please finish it soon")

    def _end_as_recording_is_full(self) -> None:
        how = "with its result" if self.world.plays_on else "as a loss"
        self._notices.tell(f"The recording is full, so the game has ended {how}")
        # Only the rules know the score, so the forfeit is for a game that they leave running.
        if self.game.give_up and not self.game.rounds:
            self.world.act(self.game.give_up)
        self.world.act(Forfeit())

    def close(self, *, abandoned: bool = False) -> None:
        """Leave the game. Unless it is `abandoned`, it can be resumed."""
        try:
            with Guard():
                self._leave(abandoned=abandoned)
        except Exception as error:  # The recording must be let go of, so that it can be resumed.
            self.fail(error)
            raise
        finally:
            self._free()

    def _leave(self, *, abandoned: bool) -> None:
        self.pause()  # The time since the last step counts too.
        if abandoned and self.is_open:
            self._give_up()
        self._keep_within_limits()
        for listener in tuple(self.listeners):
            if self.is_open:
                listener.closing(abandoned)

    def _give_up(self) -> None:
        if self.game.give_up and self.has_a_result_to_give():
            self.world.act(self.game.give_up)
        if self.must_be_finished:
            self.world.act(Forfeit())

    def fail(self, error: Exception) -> None:
        """Stop the game because of a bug in it."""
        self._free()
        for listener in tuple(self.listeners):
            listener.failed(error)

    def _free(self) -> None:
        if self.is_open:
            self.is_open = False
            self.clock.close()
            self.world.close()
