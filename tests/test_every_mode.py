"""Every game in every mode that it declares, played at random."""

import pytest
from arcade_snake import GAME as SNAKE

from arcade_ecs import Action, Choice, Outcome, Switch, load_game
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.events import Forfeit
from arcade_ecs.storage.recording import checksum
from arcade_ecs.testing import check
from inside import play
from support import sampled

GAMES = {name: load_game(name) for name in Catalogue().names()} | {"snake": SNAKE}


def modes_of(game):
    yield {}
    for name, option in game.options.declared.items():
        if isinstance(option, Switch):
            yield {name: True}
        elif isinstance(option, Choice):
            yield from ({name: word} for word in option.choices if word != option.default)
    if game.autopilot:
        yield {"autopilot": True}


MODES = [
    pytest.param(
        SNAKE if game is SNAKE else name,
        mode,
        run,
        id=" ".join([name, *(f"{key}={value}" for key, value in mode.items())]),
        marks=[] if run == 1 else [pytest.mark.exhaustive],
    )
    for name, game in GAMES.items()
    for run, mode in enumerate(modes_of(game), 1)
]


@pytest.mark.parametrize(("game", "mode", "run"), MODES)
async def test_random_play_finds_no_fault(game, mode, run):
    await check(game, options=mode, run=run, steps=60)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", GAMES)
async def test_longer_random_play_finds_no_fault(name):
    await check(SNAKE if name == "snake" else name, steps=160)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("moves", sampled([4, 0, 1], every=3))
async def test_a_game_that_is_forfeited_draws_and_gives_its_details(name, moves):
    game = GAMES[name]
    keys = [c.keys.split()[0] for c in game.view.controls if isinstance(c.action, Action)]
    async with play(game, seed=1) as pilot:
        for key in keys[:moves]:
            await pilot.press(key)
            await pilot.wait(100)
        await pilot.press(*(["space"] if moves else []))  # This deals, fires or opens a cell.
        await pilot.wait(300)
        world = pilot.world
        assert not world.over
        pilot.app.scene.session.act(Forfeit())
        assert (world.over, world.result.outcome) == (True, Outcome.LOST)
        for size in ((80, 24), (160, 50), (60, 20), (80, 24)):
            await pilot.resize(*size)
            await pilot.wait(100)
        assert "new game" in pilot.text
        if game.details:
            assert checksum(game.details(world))
