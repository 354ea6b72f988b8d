"""A command asks before it unranks a game."""

import json

import pytest

from arcade_mines.events import Move, Open
from sessions import begin, finish_mines, play, play_out, rows
from support import Terminal, command, refusal


@pytest.fixture
def board(arcade):
    """The latest recording, which is unfinished and ranked."""
    play_out(begin(arcade, "missiles", missile_speed="10ms"))
    return play(begin(arcade, "mines", level="beginner"), Open(), 500, Move(1, 0))


def is_ranked_at_its_end(arcade, board):
    finish_mines(board).close()
    return rows(arcade)[-1].ranked


@pytest.mark.exhaustive
def test_a_command_that_names_no_file_passes_over_an_unfinished_board(arcade, board, tmp_path):
    assert command("replay", "--export", tmp_path / "a.cast").returncode == 0
    header = json.loads((tmp_path / "a.cast").read_text("utf-8").splitlines()[0])
    assert "Missile" in header["title"]
    assert "arcade-ecs resume mines" in refusal("replay", "mines", "--export", tmp_path / "b.cast")
    assert is_ranked_at_its_end(arcade, board)


def test_with_no_terminal_to_ask_on_an_export_is_refused(arcade, board, tmp_path):
    path = arcade.library.path_for(board.header)
    message = refusal("replay", path, "--export", tmp_path / "a.cast", stdin="y\n")
    assert "arcade-ecs resume mines" in message
    assert not (tmp_path / "a.cast").exists()
    assert is_ranked_at_its_end(arcade, board)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("answer", "is_blocked", "status"), [("y", False, 0), ("n", False, 1), ("y", True, 2)]
)
def test_only_an_export_that_was_agreed_and_made_unranks(
    arcade, board, tmp_path, answer, is_blocked, status
):
    path, target = arcade.library.path_for(board.header), tmp_path / "a.cast"
    with Terminal("replay", path, "--export", target) as terminal:
        terminal.wait("your unfinished game will not count")
        if is_blocked:
            target.mkdir()
        terminal.send(f"{answer}\n")
        assert terminal.exit_status() == status
    assert target.is_file() == (status == 0)
    assert is_ranked_at_its_end(arcade, board) == (status != 0)


def test_the_replay_of_a_named_board_asks_first(arcade, board):
    with Terminal("replay", arcade.library.path_for(board.header)) as terminal:
        terminal.wait("your unfinished game will not count")
        terminal.send("\n")
        assert terminal.exit_status() == 1
    assert is_ranked_at_its_end(arcade, board)
