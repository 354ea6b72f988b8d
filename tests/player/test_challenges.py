"""Challenge codes."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import BadInput, Outcome, Speed, load_game
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.streams import SEEDS
from arcade_ecs.session import opening
from arcade_ecs.sharing import codes
from arcade_ecs.sharing.codes import Challenge
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.sharing.sharing_text import sharing_text
from arcade_mines.components import Board, Mine, faces, indexes_with
from arcade_mines.events import Move, Open
from sessions import (
    arcade_in,
    begin,
    challenge,
    daily,
    finish_mines,
    lose_mines,
    play,
    play_out,
    rows,
)
from support import refusal

MISSILES = load_game("missiles")
SAMPLE = codes.encode(Challenge("missiles", Outcome.WON, 9850, False, 123456789), MISSILES)


@pytest.fixture
def friend(tmp_path):
    return arcade_in(tmp_path / "friend")


@pytest.mark.parametrize(
    "options",
    [{}, {"level": "expert"}, {"no_guess": True}, {"width": 20, "mines": "7-30"}],
)
def test_a_minesweeper_challenge_has_the_same_board_and_first_cell(arcade, friend, options):
    source = play(begin(arcade, "mines", **options), Move(-2, 1), Open(), 0)
    opening = faces(source.world)
    finish_mines(play(source, 1000))
    mines = indexes_with(source.world, Mine)
    same = play(challenge(friend, rows(arcade)[0].code), 0)
    assert (faces(same.world), indexes_with(same.world, Mine)) == (opening, mines)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["missiles", "siege"])
def test_changed_speeds_travel_with_a_challenge_and_the_friends_settings_stay_out(
    arcade, friend, name
):
    source = play_out(begin(arcade, name, missile_speed="37ms", difficulty="hard"))
    friend.folders.data.mkdir()
    friend.folders.settings.write_text(f'[{name}]\nsight_speed = "1s"\n')
    same = play_out(challenge(friend, rows(arcade)[0].code))
    assert (same.header.seed, same.header.options) == (source.header.seed, source.header.options)
    assert same.world.result == source.world.result


def test_a_challenge_never_enters_a_top_ten(arcade, friend):
    finish_mines(play(begin(arcade, "mines"), Open(), 1000))
    finish_mines(play(challenge(friend, rows(arcade)[0].code), 500))
    assert [(row.outcome, row.ranked) for row in rows(friend)] == [(Outcome.WON, False)]
    assert friend.scores.pages({})[0].top == []


def test_a_code_is_short_enough_to_say(arcade):
    play_out(begin(arcade, "missiles"))
    lose_mines(play(begin(arcade, "mines", level="expert"), Open()))
    finish_mines(play(begin(arcade, "mines", level="expert"), Open(), 200_000))
    assert all(len(row.code.replace("-", "")) <= 24 for row in rows(arcade))
    assert len(SAMPLE.replace("-", "")) <= 19


@given(
    seed=st.integers(SEEDS[0], SEEDS[-1]),
    outcome=st.sampled_from(Outcome),
    score=st.none() | st.integers(-(2**62), 2**62),
    speed=st.integers(1, 60_000),
)
def test_a_code_gives_back_all_that_went_in(seed, outcome, score, speed):
    sent = Challenge("missiles", outcome, score, True, seed, {"reload": speed})
    assert codes.decode(codes.encode(sent, MISSILES), Catalogue()) == sent


def test_a_code_takes_either_case_look_alikes_and_any_spacing():
    loose = SAMPLE.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    pasted = f"arcade-ecs · Missile Defence 9,850 points arcade-ecs challenge {SAMPLE}\n"
    found = {codes.decode(codes.found_in(text), Catalogue()).score for text in (loose, pasted)}
    assert found == {9850}


@pytest.mark.parametrize(
    "message",
    ["try {}!", "Next: win it   code {}", "`{}`", "_{}_", "{} is my best-ever-run, 2027-01-02"],
)
def test_a_code_is_found_in_any_message(message):
    assert codes.found_in(message.format(SAMPLE)) == SAMPLE


def test_a_code_with_some_dashes_left_out_is_taken_whole():
    start, _, end = SAMPLE.rpartition("-")
    assert codes.decode(codes.found_in(f"{start} {end}"), Catalogue()).score == 9850


def test_every_single_typing_slip_is_caught():
    text, letters = SAMPLE.replace("-", ""), "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
    slips = set()
    for at in range(len(text) + 1):
        slips |= {text[:at] + letter + text[at + 1 :] for letter in (*letters, "")}
        slips |= {text[:at] + letter + text[at:] for letter in letters}
        slips.add(text[:at] + text[at : at + 2][::-1] + text[at + 2 :])
    for slip in slips - {text}:
        with pytest.raises(BadInput):
            codes.decode(slip, Catalogue())


@given(st.integers(2**30, 2**300), st.sampled_from(["mines", "missiles", "siege"]))
def test_a_forged_code_gives_a_game_or_a_message(number, name):
    game, packer = load_game(name), codes._Packer()
    packer.put(codes._tag(name, 128), 128)
    packer.put(game.revision % 8, 8)
    packer.put(codes._fingerprint(name, game, 32), 32)
    packer.put(number, number + 1)
    try:
        found = codes.decode(codes._spelt(packer.number), Catalogue())
        game.start(seed=found.seed, **found.options).close()
    except BadInput as error:
        assert len(str(error)) < 200


def test_a_code_from_other_rules_is_refused_by_name():
    newer = replace(MISSILES, revision=MISSILES.revision + 1)
    with pytest.raises(BadInput, match="other rules of Missile Defence: it has revision 1, and"):
        codes.decode(SAMPLE, Catalogue({"missiles": newer}))
    retuned = type("Retuned", (MISSILES.options,), {"blast_ms": Speed(500)})
    with pytest.raises(BadInput, match="other rules of Missile Defence"):
        codes.decode(SAMPLE, Catalogue({"missiles": replace(MISSILES, options=retuned)}))
    strange = codes.encode(Challenge("pong", Outcome.WON, 1, False), MISSILES)
    assert "a game that this arcade does not have" in refusal("challenge", strange)


def test_the_code_of_todays_daily_game_is_the_friends_first_try(arcade, friend, calendar):
    play_out(daily(arcade, "missiles"))
    code = rows(arcade)[0].code
    assert play_out(challenge(friend, code)).counts().ranked
    assert SharedGames(friend).day().streak == 1
    again = play_out(challenge(friend, code))
    assert (again.counts().ranked, again.counts().why) == (False, "practice")
    [practice] = [row for row in rows(friend) if not row.first_try]
    assert f"daily {calendar.today} · practice\n" in sharing_text(practice, again.game)


def test_a_fork_and_a_board_from_a_file_have_no_code(arcade):
    source = play_out(begin(arcade, "missiles"))
    play_out(opening.fork(arcade, arcade.playback(arcade.library.path_for(source.header))))
    given_board = begin(arcade, "mines", board="*..\n...\n...")
    assert finish_mines(given_board).world.one(Board).opened
    assert [bool(row.code) for row in rows(arcade)] == [True, False, False]
