"""Saving a clip from the replay viewer."""

import pytest
from PIL import Image, ImageSequence

import sessions
from arcade_ecs.assembly import ArcadeRoutes
from arcade_ecs.export import clip
from arcade_ecs.server.screens.routes import ServerRoutes
from arcade_ecs.terminal.input.keys import Key
from arcade_mines.events import Open
from inside import play
from sessions import begin


@pytest.fixture
async def viewer(arcade):
    """It stands at the end of a duel of 40 seconds."""
    session = sessions.play(begin(arcade, "duel", autopilot=True, seed=1), *[1000] * 40)
    session.close()
    async with play(folder=arcade.folders.data) as pilot:
        app = pilot.app
        app.show(app.routes.replay(app.arcade.playback(arcade.library.path_for(session.header))))
        await pilot.press("end")
        yield pilot


def clips(arcade):
    return sorted(arcade.folders.exports.glob("*"))


@pytest.mark.exhaustive
async def test_a_clip_is_the_last_half_minute_and_says_where_it_is(arcade, viewer):
    await viewer.press("left", "g")
    [path] = clips(arcade)
    assert path.name in viewer.text
    with Image.open(path) as gif:
        length_ms = sum(each.info["duration"] for each in ImageSequence.Iterator(gif))
        assert gif.size == (640, 384)
    assert 30_000 <= length_ms <= 30_020
    await viewer.press("esc")
    assert "seek" in viewer.text


async def test_a_second_clip_gets_a_fresh_name(arcade, viewer, monkeypatch):
    monkeypatch.setattr(clip, "LENGTH_MS", 200)
    await viewer.press("g", "esc", "g")
    assert len(clips(arcade)) == 2


async def test_a_clip_shows_its_progress_and_esc_cancels_it(arcade, viewer):
    app = viewer.app
    app.dispatch([Key("g")])
    assert "Saving a clip" in viewer.text
    assert "0%" in viewer.text
    app.dispatch([Key("esc")])
    await viewer.wait(100)
    assert (clips(arcade), "seek" in viewer.text) == ([], True)


async def test_a_clip_that_cannot_be_saved_says_why(arcade, viewer, monkeypatch):
    monkeypatch.setattr(clip, "LENGTH_MS", 200)
    arcade.folders.exports.write_text("a file in the way")
    await viewer.press("g")
    assert "Cannot save in" in viewer.text
    await viewer.press("esc", "home", "g")
    assert "play on a little" in viewer.text


@pytest.fixture
def as_on_a_server(monkeypatch):
    monkeypatch.setattr(ArcadeRoutes, "can_clip", ServerRoutes.can_clip)


async def test_a_server_offers_no_clip(as_on_a_server, arcade, viewer):
    await viewer.press("g", "?")
    assert (clips(arcade), "clip" in viewer.text) == ([], False)


@pytest.mark.exhaustive
async def test_a_clip_of_an_unfinished_board_unranks_it(arcade):
    session = sessions.play(begin(arcade, "mines", level="expert"), Open(), 1000, Open())
    async with play(folder=arcade.folders.data) as pilot:
        await pilot.click(*pilot.find("Replays"))
        await pilot.press("enter", "y", "end", "g")
        await pilot.wait(1)
    sessions.finish_mines(session).close()
    assert (len(clips(arcade)), [row.ranked for row in sessions.rows(arcade)]) == (1, [False])
