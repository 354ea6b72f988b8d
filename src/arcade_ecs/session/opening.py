"""Opens a game: a `new` one, a saved one to `resume`, or a `fork` of a replay.

Each gives a paused `Session` that has its recorder. These functions read the disk, so scenes
call them through the arcade's worker. They raise BadInput.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.clock import STALL_MS
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.world import World
from arcade_ecs.session.arcade import Arcade, SessionServices
from arcade_ecs.session.recorder import Recorder, RecordingFile
from arcade_ecs.session.request import Request
from arcade_ecs.session.saved_game import (
    Decision,
    Findings,
    SavedGame,
    decide,
    find_pending_releases,
    lines_so_far,
)
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.library import Entry, Library, new_id
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header, Recording, checksum

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Playback

LONGEST_SITTING_MS = 4 * 3600 * 1000
"""After this much play only Continue goes on with a game, since it may be slow to open."""
_FIELDS_THAT_A_FORK_INHERITS = ("seed", "revision", "seats", "daily", "challenge")

Kept = Mapping[str, object]
"""A game's kept values, by name."""


# The three ways in


def new(arcade: Arcade, request: Request, *, afresh: bool = False) -> Session:
    """Begin the requested game.

    Unless `afresh`, a saved game with an open round or the same options may be resumed instead.
    """
    arcade.reload_settings()
    game = request.game
    start = arcade.resolver.start_options(request)
    uses_kept_values = game.keeps and not (start.autopilot or request.is_fixed)
    kept = arcade.kept(request.name, game) if uses_kept_values else {}
    if afresh:
        request = request.within_means(kept)
    options = game.options(**arcade.resolver.options(request, kept))

    is_for_two = game.seats and game.seats.at_one_terminal(options)
    if is_for_two and arcade.resolver.look_and_sound(request).no_mouse:
        raise BadInput("the second player needs the mouse, which is turned off")

    if (game.rounds or game.keeps) and not afresh:
        header = arcade.policy.header_for(request, request.header(options, start))
        if session := _saved_game_instead(arcade, request, header, kept):
            return session
    return _begin(arcade.services, request, options, start)


def resume(arcade: Arcade, entry: Entry, record: Path | None = None) -> Session:
    """Go on with a saved game. If a game of rounds cannot go on, begin a new one like it."""
    name = entry.header.game
    game = arcade.catalogue.load(name)
    arcade.reload_settings()
    arcade.settings.of(name, game)  # A mistake in the settings is raised before any file changes.
    kept = arcade.kept(name, game) if game.keeps else {}
    chosen = game.options(**entry.header.options).unusual()
    for item in game.keeps:  # What the game once began with must not be given again.
        chosen.pop(item.name, None)
    request = Request(name, game, chosen, record)

    with SavedGame(entry, game, arcade.library.locks) as saved:
        findings = _examine(arcade, saved, kept, is_wanted=True, has_chosen_kept_value=False)
        if session := _carry_out_decision(arcade, saved, request, findings):
            return session
    options = game.options(**game.with_kept(kept, chosen))
    start = StartOptions(autopilot=entry.header.autopilot)
    return _begin(arcade.services, request, options, start)


def fork(arcade: Arcade, playback: "Playback") -> Session:
    """A new, unranked game from where a replay stands. It takes over the replay's world."""
    source = playback.header
    world = playback.world
    _check_that_a_fork_gives_nothing_away(arcade, playback)
    arcade.settings.of(source.game, playback.game)  # This raises a mistake in the settings.

    request = Request(source.game, playback.game, world.options.unusual())
    # A winner who plays on can still raise the last result, so the fork does not inherit that one.
    settled_results = world.result_count - 1 if world.plays_on else world.result_count
    header = structs.replace(
        request.header(world.options, StartOptions()),
        **{name: getattr(source, name) for name in _FIELDS_THAT_A_FORK_INHERITS},
        unranked=("fork",),
        inherited=settled_results,
    )
    session = _with_new_recording(arcade.services, request, header, world, lines_so_far(playback))
    find_pending_releases(playback, session.pending_releases)
    arcade.library.mark_seen(source)
    return session


def _check_that_a_fork_gives_nothing_away(arcade: Arcade, playback: "Playback") -> None:
    own = arcade.library.find(playback.header.id)
    if arcade.is_on_a_server and not (own or playback.ended):
        raise BadInput("That game is not over: playing on would give it away")
    if own and playback.game.keeps and own.counts.kept and not own.ended:
        if arcade.library.locks.is_claimed(own.path):
            raise BadInput("Leave that game in the other window first")
        if not own.resting:
            raise BadInput("Finish its open round first: playing on would give it away")


# A game with a player in each seat, as in a room. No settings or kept values apply.


def new_in_seats(services: SessionServices, request: Request, names: Sequence[str]) -> Session:
    game = request.game
    assert game.seats
    chosen = {**request.chosen, **game.seats.options(names)}
    options = game.options(**game.options.pick(chosen))
    start = StartOptions(**StartOptions.pick(chosen))
    request = Request(request.name, game, chosen)
    session = _begin(services, request, options, start, game.seats.count)
    session.is_in_a_room = True
    return session


def resume_in_seats(services: SessionServices, entry: Entry, game: Game) -> Session:
    with SavedGame(entry, game, services.library.locks) as saved:
        request = Request(entry.header.game, game, saved.world.options.unusual())
        session = _with_saved_recording(services, request, saved)
    session.is_in_a_room = True
    return session


# Whether a saved game goes on


def _saved_game_instead(
    arcade: Arcade, request: Request, header: Header, kept: Kept
) -> Session | None:
    """The saved game that must come in place of the new one that would have this header."""
    for entry in _candidates(arcade.library, header, request.game):
        is_alike = has_same_rules(entry, header, request.game)
        try:
            if session := _try_instead(arcade, entry, request, kept, is_alike=is_alike):
                return session
        except BadInput as error:
            arcade.notices.warn("Passing over a saved game", error)
    if not (request.game.keeps or header.unranked):
        unfinished = arcade.library.unfinished(request.name)
        if any(entry.last_result for entry in unfinished):
            arcade.notices.tell("A new game. The one that you left is under Continue in the menu")
    return None


def _candidates(library: Library, header: Header, game: Game) -> Iterator[Entry]:
    """The saved games that are just like the new one, or that may have a stake in an open round."""
    if not what_counts(header).kept:  # A bot's game, or one with a seed, is always a new one.
        return
    for entry in library.unfinished(header.game):
        if game.keeps:
            if entry.counts.kept and (not entry.resting or has_same_rules(entry, header, game)):
                yield entry
        elif entry.counts.ranked and has_same_rules(entry, header, game):
            yield entry


def has_same_rules(entry: Entry, header: Header, game: Game) -> bool:
    """Whether a saved game has the rules and options of that header, kept values aside."""
    if entry.header.revision != header.revision or entry.length_ms >= LONGEST_SITTING_MS:
        return False
    names = header.options.keys() - {item.name for item in game.keeps}
    saved_options = entry.header.options
    if names - saved_options.keys():  # The recording is older than some option.
        with suppress(BadInput):
            saved_options = game.options(**saved_options).values()
    # Checksums are compared, since a stored value has been through JSON and a new one has not.
    saved = checksum({name: saved_options.get(name) for name in names})
    wanted = checksum({name: header.options.get(name) for name in names})
    return saved == wanted


def _try_instead(
    arcade: Arcade, entry: Entry, request: Request, kept: Kept, *, is_alike: bool
) -> Session | None:
    """Resume the saved game if `decide` says so, and tell the player why no new game has come."""
    game = request.game
    has_chosen_kept_value = any(item.name in request.chosen for item in game.keeps)
    with SavedGame(entry, game, arcade.library.locks) as saved:
        is_wanted = is_alike and not (request.record or saved.damage)
        findings = _examine(
            arcade, saved, kept, is_wanted=is_wanted, has_chosen_kept_value=has_chosen_kept_value
        )
        session = _carry_out_decision(arcade, saved, request, findings)
    if session is None:
        return None
    if has_chosen_kept_value or not is_alike:
        session.needs_replacing = True
        arcade.notices.tell("Finish this round first. Then comes the game that you asked for")
    elif not game.keeps:
        arcade.notices.tell("Going on with the game that you left")
    return session


def _examine(
    arcade: Arcade, saved: SavedGame, kept: Kept, *, is_wanted: bool, has_chosen_kept_value: bool
) -> Findings:
    entry = saved.entry
    known_results = entry.last_result.number + 1 if entry.last_result else 0
    with suppress(BadInput):
        known_results = max(known_results, arcade.scores.count_results(entry.header.id))
    changes_kept_values = bool(saved.game.keeps) and entry.counts.kept
    was_seen = "seen" in entry.counts.reasons
    return Findings(
        has_lost_results=known_results > saved.world.result_count,
        has_open_round=changes_kept_values and saved.at_stake,
        is_stale=changes_kept_values and (was_seen or _has_other_values(saved, kept)),
        is_wanted=is_wanted,
        has_chosen_kept_value=has_chosen_kept_value,
    )


def _has_other_values(saved: SavedGame, kept: Kept) -> bool:
    stored = (item for item in saved.game.keeps if item.name in kept)
    return any(item.value(saved.world) != kept[item.name] for item in stored)


def _carry_out_decision(
    arcade: Arcade, saved: SavedGame, request: Request, findings: Findings
) -> Session | None:
    """Returns the resumed game, or None if a new game is to take its place."""
    decision = decide(findings)
    if decision is Decision.END_WITHOUT_RESULT:
        saved.end_without_result()
    if findings.has_lost_results:
        _report_lost_results(arcade, saved.game)
    if decision is not Decision.RESUME:
        return None
    session = _with_saved_recording(arcade.services, request, saved)
    if findings.is_stale:
        session.needs_replacing = True
    # If `SavedGame.mend` has rewritten the file, the database's bookmark in it has to move.
    arcade.worker.submit(arcade.scores.import_new)
    return session


def _report_lost_results(arcade: Arcade, game: Game) -> None:
    """Only a game of rounds or of kept values gives way to a new one. For others this raises."""
    consequence = "here is a new game" if game.rounds else "it cannot go on"
    message = f"The recording is damaged, so {consequence}. Its results stand"
    if not (game.rounds or game.keeps):
        raise BadInput(message)
    arcade.notices.tell(message)


# Joining a world, a session and a recorder


def _begin(
    services: SessionServices,
    request: Request,
    options: Options,
    start: StartOptions,
    seats: int = 1,
) -> Session:
    world = request.game.new_world(options, start.seed, autopilot=start.autopilot, seats=seats)
    header = services.policy.header_for(request, request.header(options, start))
    header = structs.replace(header, seed=world.seed, seats=seats)
    return _with_new_recording(services, request, header, world, earlier_lines=())


def _with_new_recording(
    services: SessionServices,
    request: Request,
    header: Header,
    world: World,
    earlier_lines: Iterable[bytes],
) -> Session:
    library = services.library
    header = structs.replace(header, id=new_id(), owner=library.owners()[0])
    path = library.path_for(header)
    with ExitStack() as undo:
        undo.callback(world.close)
        file = RecordingFile(path, partial(library.locks.claim, path))
        copy = _claim_copy(library, request.record)
        session = _session(services, request, header, world, left_at=None)
        recorder = Recorder(session, services.hooks, file, copy)
        recorder.add_earlier_lines([header.encode()])
        recorder.add_earlier_lines(earlier_lines)
        # A game that must be finished counts as played, so its first moment goes to the disk.
        session.was_played = session.must_be_finished
        _record_first_moment(session, recorder)
        undo.pop_all()
    return session


def _with_saved_recording(services: SessionServices, request: Request, saved: SavedGame) -> Session:
    entry = saved.entry
    copy = _claim_copy(services.library, request.record)
    pending = saved.pending_releases()
    recording = saved.mend()
    try:
        crc = recording.crc(recording.size)
    except OSError as error:
        raise BadInput(f"cannot resume {recording.path.name}: {cause(error)}") from None
    if copy:
        _fill_copy(copy, recording)
    if saved.damage:
        services.hooks.notices.tell(_notice_of_damage(recording.header))

    saved.detach()
    world = saved.world
    left_at = entry.recording.modified_at
    session = _session(services, request, recording.header, world, left_at=left_at)
    file = RecordingFile(recording.path, saved.claim, recording.size)
    recorder = Recorder(session, services.hooks, file, copy, crc)
    if recording.header.autopilot and saved.game.autopilot:
        world.add(saved.game.autopilot)
    elif not entry.closed:  # The arcade was killed.
        for release, seat in pending.releases:
            world.act(release, seat)
        if saved.game.view.hides_in_pause:
            # Some time may have gone unrecorded. Charge it: up to the next step, or a second.
            world.advance(min(*world.deadlines, world.now + STALL_MS))
    session.was_played = not entry.resting or world.result_count > 0
    _record_first_moment(session, recorder)
    return session


def _session(
    services: SessionServices,
    request: Request,
    header: Header,
    world: World,
    *,
    left_at: float | None,
) -> Session:
    notices = services.hooks.notices
    session = Session(request, header, world, services.new_scheduler, services.policy, notices)
    session.left_at = left_at
    session.mark(*services.policy.marks_on_opening(header, services.library))
    return session


def _record_first_moment(session: Session, recorder: Recorder) -> None:
    """Record the world as the player will first see it.

    The steps that are due now run first, since a replay runs them before it reads the first check.
    """
    session.world.advance(session.world.now)
    recorder.begin()
    session.announce_change()


def _claim_copy(library: Library, path: Path | None) -> RecordingFile | None:
    """The file that `--record` names, if it names one."""
    if path is None:
        return None
    claim = library.locks.claim(path)
    if claim is None:
        raise BadInput(f"another arcade is recording to {path}; give --record another file")
    return RecordingFile(path, claim)


def _fill_copy(copy: RecordingFile, recording: Recording) -> None:
    try:
        for _, block in recording.blocks(0):
            copy.append(block)
    except OSError as error:
        raise BadInput(f"cannot write {copy.path}: {cause(error)}") from None


def _notice_of_damage(header: Header) -> str:
    if header.game.endswith(FILE_SUFFIX):
        return "The file has changed. Going on from the last move that still fits, unranked"
    return "The recording is damaged. Going on from before that, unranked"
