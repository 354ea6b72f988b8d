import shutil
from pathlib import Path

import pytest

import sessions
from arcade_cards.blackjack.events import Deal
from arcade_cards.cards import ranks_of
from arcade_cards.duel.components import seats
from arcade_ecs.session import opening
from arcade_ecs.session import playback as playbacks
from arcade_ecs.terminal.input.keys import Key
from arcade_mines.events import Open
from inside import play
from sessions import begin, rows
from support import help_text

STORED = Path(__file__).parents[1] / "recordings"


@pytest.fixture
def folder(arcade):
    return arcade.folders.data


async def watch_latest(pilot):
    await pilot.click(*pilot.find("Replays"))
    await pilot.press("enter", "space")


def hands(world):
    return [ranks_of(world, seat.cards) for seat in seats(world)]


@pytest.mark.exhaustive
async def test_steps_go_by_move_and_enter_plays_on_in_a_new_unranked_game(arcade, folder):
    async with play("duel", folder=folder, deck="13,2,12") as pilot:
        for _ in range(3):
            await pilot.press("h")
            await pilot.wait(1000)
        await pilot.press("esc")
        await watch_latest(pilot)
        await pilot.press(".", ".", ".")
        assert "PLAYER 2 WINS" in pilot.text
        await pilot.press(",", ",")
        assert hands(pilot.world) == [(13,), ()]
        await pilot.press(".", "enter")
        for _ in range(2):
            await pilot.press("s")
            await pilot.wait(1000)
        assert "PLAYER 1 WINS" in pilot.text
        assert "unranked" in pilot.text
        assert "unranked: begun in a replay" in await help_text(pilot)
    assert [row.outcome for row in rows(arcade)] == ["lost", "won"]
    for entry in arcade.library.entries():
        arcade.playback(entry.path).finish().close()


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("name", ["missiles", "mines", "duel", "blackjack"])
def test_an_old_recording_forks_at_any_move_and_its_results_stay_its_own(arcade, name):
    whole = arcade.playback(STORED / f"{name}.rec")
    for moment in map(whole.before_move, range(0, whole.move_count, 9)):
        playback = arcade.playback(STORED / f"{name}.rec")
        assert playback.approach(moment, 10**6)
        facts = whole.game.facts(playback.world)
        fork = sessions.play(opening.fork(arcade, playback), whole.game.view.controls[0].action)
        fork.close()
        again = arcade.playback(arcade.library.path_for(fork.header))
        act = [line for line in again.recording.lines() if line.kind == "act"][-1]
        again.approach(playbacks.Moment(act.time_ms, act.offset), 10**6)
        assert (whole.game.facts(again.world), fork.counts().ranked) == (facts, False)
        again.finish().close()
    whole.close()
    assert all(
        row.round >= arcade.library.find(row.recording).header.inherited for row in rows(arcade)
    )


def test_a_fork_leaves_the_bankroll_alone(arcade):
    left = 1000 + sessions.play_for_gain(table := begin(arcade, "blackjack"))
    table.close()
    playback = arcade.playback(arcade.library.path_for(table.header))
    sessions.play_for_gain(fork := opening.fork(arcade, playback))
    sessions.play(fork, Deal()).close()
    assert sessions.next_bankroll(arcade) == left


async def test_a_ranked_board_that_was_looked_into_is_not_ranked(arcade, folder):
    session = sessions.play(begin(arcade, "mines", level="expert"), Open(), 1000)
    async with play(folder=folder) as pilot:
        await pilot.click(*pilot.find("Replays"))
        await pilot.press("enter")
        assert "your unfinished game will not count" in pilot.text
        await pilot.press("y")
    sessions.finish_mines(session).close()
    assert ([row.ranked for row in rows(arcade)], session.counts().reasons) == (
        [False],
        ("seen",),
    )
    arcade.folders.database.unlink()
    assert [row.ranked for row in rows(arcade)] == [False]


@pytest.mark.exhaustive
async def test_a_replay_pauses_seeks_speeds_up_and_goes_back_to_its_list(folder):
    (folder / "recordings").mkdir(parents=True)
    shutil.copy(STORED / "missiles.rec", folder / "recordings")
    async with play(folder=folder) as pilot:
        await watch_latest(pilot)
        await pilot.press("right", "right", "right", "left")
        assert "PAUSED 0:10/" in pilot.text
        await pilot.press("9", "p", *["up"] * 9)
        assert "×32" in pilot.text
        await pilot.wait(1000)
        assert "CHAMPION" in pilot.text
        await pilot.press("enter")
        assert "The game is over here" in pilot.text
        await pilot.press("esc")
        assert "watch" in pilot.text


@pytest.fixture
def long_table(arcade):
    sessions.play(session := begin(arcade, "blackjack", autopilot=True), *[20_000] * 150).close()
    return arcade.library.path_for(session.header)


@pytest.mark.exhaustive
def test_a_seek_back_starts_from_a_keyframe_and_finds_the_same_world(arcade, long_table):
    playback, end_ms = arcade.playback(long_table), 2_900_000
    playback.seek(end_ms - 5000)
    expected = playback.game.facts(playback.world), list(playback.world.results)
    playback.seek(end_ms)
    assert playback.world.steps > 5 * playbacks.KEYFRAME_STEPS
    assert playback.approach(playbacks.Moment(end_ms - 5000), 2 * playbacks.KEYFRAME_STEPS)
    assert (playback.game.facts(playback.world), playback.world.results) == expected
    playback.close()


@pytest.mark.exhaustive
async def test_a_key_interrupts_a_long_seek(folder, long_table):
    async with play(folder=folder) as pilot:
        await watch_latest(pilot)
        app = pilot.app
        app.dispatch([Key("end")])
        assert "seeking" in pilot.text
        app.dispatch([Key("space")])
        await pilot.wait(0)
        assert 0 < pilot.world.now < 1_000_000
