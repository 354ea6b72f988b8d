"""Turns the actions of an episode into a recording, by playing them again."""

from collections.abc import Sequence

from msgspec import structs

from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.events import Action, Finished
from arcade_ecs.engine.world import World
from arcade_ecs.session.request import Request
from arcade_ecs.storage.library import new_id
from arcade_ecs.storage.recording import ResultNote, act_line, bare_line, check_line, note_line


def lines(name: str, game: Game, played: World, log: Sequence[tuple[int, Action]]) -> list[bytes]:
    """The lines of a recording. A `Recorder` would need a session, with a clock and files."""
    header = Request(name, game, bot="gym").header(played.options, StartOptions(autopilot=True))
    found = [structs.replace(header, id=new_id(), seed=played.seed).encode()]
    results: list[ResultNote] = []

    def add_results_and_check() -> None:
        found.extend(note_line(world.now, note) for note in results)
        results.clear()
        found.append(check_line(world.now, game.facts_of(world)))

    def note_result(event: Finished) -> None:
        details = game.details_of(world)
        results.append(ResultNote(world.result_count - 1, event.result, details=details))

    with game.new_world(played.options, played.seed) as world:
        world.listen(Finished, note_result)
        for time_ms, action in log:
            world.advance(time_ms)
            if results:
                add_results_and_check()
            found.append(act_line(world.now, action))
            world.act(action)
        world.advance(played.now)
        add_results_and_check()
        found.append(bare_line(world.now, "end"))
    return found
