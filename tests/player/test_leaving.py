"""What is kept when a game is left, and which game comes next."""

import pytest

from arcade_cards.blackjack.components import Count, Shoe, Table
from arcade_cards.blackjack.events import Choose
from arcade_cards.duel.events import Hit, NextRound
from arcade_ecs import Hold, testing
from arcade_mines.events import Open
from arcade_missiles.components import Cannon
from sessions import (
    accuracy,
    arcade_in,
    begin,
    kill,
    new_arcade,
    open_a_hand,
    play,
    play_for_gain,
    resume,
    rows,
)


def play_rounds(session, rounds):
    for _ in range(rounds):
        count = session.world.result_count
        play(session, NextRound(), 1000)
        while session.world.result_count == count:
            play(session, Hit(), 1000)
    return session


def saved_match(arcade):
    """Left between rounds. Gives its score as the screen shows it."""
    match = play_rounds(begin(arcade, "duel", players="Cy Di", first_to=5), 3)
    match.close()
    outcomes = [row.outcome for row in rows(arcade)]
    return match, f"Cy {outcomes.count('won')} – {outcomes.count('lost')} Di"


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("key", ["r", "q", "esc"])
async def test_an_answer_about_the_count_reaches_the_scores_whatever_key_follows(tmp_path, key):
    async with testing.play("blackjack", folder=tmp_path, ask_count=1) as pilot:
        for step in ("enter", "n", "s"):
            await pilot.press(step)
            await pilot.wait(4000)
        assert "What is the running count?" in pilot.text
        await pilot.press("9", "9", "enter", key)
    assert accuracy(arcade_in(tmp_path), "count accuracy") == (0, 1)


@pytest.mark.parametrize("way_back", [resume, lambda *args: begin(*args, count=True)])
def test_a_kill_between_rounds_keeps_the_shoe_and_the_count(arcade, way_back):
    play_for_gain(table := begin(arcade, "blackjack", count=True))
    before = table.world.one(Shoe), table.world.one(Count)
    kill(table)
    table = way_back(new_arcade(), "blackjack")
    assert (table.world.one(Shoe), table.world.one(Count)) == before
    table.close()


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("drill", ["hard", "soft", "pairs", "mistakes"])
def test_a_drill_verifies_and_resumes(arcade, drill):
    table = play(begin(arcade, "blackjack", drill=drill, decks=1), 2000, Choose("stand"), 2000)
    before = table.game.facts(table.world)
    table.close()
    with arcade.playback(arcade.library.path_for(table.header)).finish() as world:
        assert world.result_count == 1
    table = resume(arcade)
    assert (table.game.facts(table.world), arcade.notices.unread) == (before, [])
    table.close()


def test_a_key_that_is_held_at_a_kill_is_let_go(arcade):
    game = begin(arcade, "missiles")
    start = game.world.one(Cannon).cell
    kill(play(game, Hold("right"), game.world.options.cannon_speed * 2))
    game = resume(new_arcade())
    cell = game.world.one(Cannon).cell
    assert start <= cell == play(game, 2000).world.one(Cannon).cell < game.world.one(Cannon).last
    game.close()
    arcade.playback(arcade.library.path_for(game.header)).finish().close()


def test_pruning_spares_an_unfinished_match(arcade):
    match, _ = saved_match(arcade)
    for _ in range(3):
        play_rounds(begin(arcade, "duel", first_to=1), 1).close()
    arcade.prune(1)
    assert len(arcade.library.files()) == 2
    assert [entry.header.id for entry in arcade.unfinished()] == [match.header.id]


@pytest.mark.exhaustive
@pytest.mark.parametrize("then", ["waiting", "dealing"])
async def test_the_rules_that_were_asked_for_come_once_the_open_hand_is_over(tmp_path, then):
    open_a_hand(begin(arcade_in(tmp_path), "blackjack")).close()
    async with testing.play("blackjack", folder=tmp_path, h17=True, decks=2) as pilot:
        assert "Finish this round first" in pilot.text
        await pilot.press("s")
        while not pilot.world.result:
            await pilot.wait(100)
        left = pilot.world.one(Table).bankroll
        await (pilot.wait(4000) if then == "waiting" else pilot.press("enter"))
        options, table = pilot.world.options, pilot.world.one(Table)
        assert (options.h17, options.decks, options.bankroll * 100) == (True, 2, left)
        assert table.phase == "betting"  # No key bets on a table that the player has not seen.


async def test_asking_for_a_saved_match_goes_on_with_it_and_other_names_start_their_own(tmp_path):
    _, score = saved_match(arcade_in(tmp_path))
    async with testing.play("duel", folder=tmp_path, players="Cy Ed", first_to=5) as pilot:
        assert "Cy 0 – 0 Ed" in pilot.text
    async with testing.play("duel", folder=tmp_path, players="Cy Di", first_to=5) as pilot:
        assert score in pilot.text


async def test_the_list_of_unfinished_games_gives_the_names_and_the_score_of_a_match(tmp_path):
    _, score = saved_match(arcade := arcade_in(tmp_path))
    play(begin(arcade, "mines", level="expert"), Open()).close()
    async with testing.play(folder=tmp_path) as pilot:
        await pilot.press("o")
        assert "Unfinished games" in pilot.text
        assert score in pilot.text


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("name", ["missiles", "siege", "mines"])
async def test_enter_after_esc_goes_back_to_the_game_that_was_left(name):
    async with testing.play(name, **({"level": "expert"} if name == "mines" else {})) as pilot:
        await pilot.press("space")
        await pilot.wait(1000)
        seed = pilot.world.seed
        await pilot.press("esc", "enter")
        assert pilot.world.seed == seed
