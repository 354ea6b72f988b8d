import json
import re

import pytest

from arcade_ecs import BadInput
from arcade_mines.files import parse_board, read_board
from support import Terminal, click, command, refusal


@pytest.fixture
def board(tmp_path):
    (path := tmp_path / "board.txt").write_text("S..*.\n...*.\n...*.\n")
    return path


@pytest.mark.exhaustive
def test_the_keyboard_alone_wins_and_the_bell_rings_twice(board):
    with Terminal("mines", "--board", board, "--sound", "bell", size=(40, 12)) as game:
        game.wait("Start!")
        game.send(" p", then="PAUSED")
        assert not re.search("[1-8]", "".join(game.text.splitlines()[1:]))
        game.send("pddLL\rj s ", then="YOU WIN")
        game.send("q")
        game.exit_status()
        assert game.output.count(b"\a") == 2


@pytest.mark.exhaustive
def test_the_mouse_alone_flags_loses_and_starts_again(board):
    board.write_text("S..*.......\n" + "...*.......\n" * 2)
    with Terminal("mines", "--board", board, size=(40, 14)) as game:
        game.wait("Start!")
        cells = game.find("■")
        game.send(click(*cells[0]), then="▌3▌")
        game.send(click(*cells[3], button=2), then="► 2")
        game.send(click(*cells[14]), then="GAME OVER")
        game.send(click(*game.find("new game")[0]), then="Start!")


def test_the_smallest_end_screen_names_the_key_for_a_new_game(board):
    board.write_text("S..*....\n" + "...*....\n" * 7)
    with Terminal("mines", "--board", board, size=(24, 12)) as game:
        game.wait("Start!")
        game.send("lll ", then="r new")


@pytest.mark.exhaustive
def test_levels_tips_and_odds():
    with Terminal("mines", "--no-guess", "--seed=1") as game:
        game.wait("pocket")
        game.send("4", then="expert")
        game.send(" ")
        game.wait(lambda: "1" in "".join(game.text.splitlines()[4:20]))
        game.send("t", then="Look at")
        game.send("tt", then="Safe:")
        game.send("o", then="risk 0%")
        game.send("1", then="Start a new game?")


def test_analyze_reads_a_position_as_people_save_it():
    done = command(
        "mines", "analyze", "-", "--json", stdin="\ufeff3X2X1\r\n\r\nhF? \r\n11h\r\n\r\n"
    )
    report = json.loads(done.stdout)
    assert report["probabilities"] == [[0.5, 0.5, 0.0], [None, None, 0.0]]
    assert report["best"] == [2, 0]
    assert "Safe:" in command("mines", "analyze", "-", stdin="3x1x1\n0HH").stdout


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2x1x1\n2H", "impossible"),
        ("2x2x1\nHH\n\nH", "line 4 has 1 cells"),
        ("2x1x1\nH\x1b", "line 2 has"),
        ("2x2x1\nHH", "promises 2 rows"),
        ("999x1x1\nH", "255x255"),
        ("", "WIDTHxHEIGHTxMINES"),
    ],
)
def test_analyze_names_what_is_wrong(text, cause):
    assert cause in refusal("mines", "analyze", "-", stdin=text)


@pytest.mark.exhaustive
def test_generate_prints_boards_that_can_be_played():
    args = (
        "mines",
        "generate",
        "--no-guess",
        "--level=expert",
        "--mines=170",
        "--count=3",
        "--seed=1",
    )
    boards = command(*args).stdout.split("\n\n")
    assert [(text.count("*"), text.count("S"), len(parse_board(text))) for text in boards] == [
        (170, 1, 16)
    ] * 3
    assert command(*args).stdout.split("\n\n") == boards


def test_board_files(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbf\r\ns . * \r\n\r\n...\r\n")
    (tmp_path / "a.MBF").write_bytes(bytes([3, 2, 0, 1, 2, 0]))
    (tmp_path / "b.mbf").write_bytes(bytes([3, 2, 0, 1, 3, 0]))
    assert read_board(str(tmp_path / "a.txt")) == ("S.*", "...")
    assert read_board(str(tmp_path / "a.MBF")) == ("..*", "...")
    with pytest.raises(BadInput, match="outside"):
        read_board(str(tmp_path / "b.mbf"))
    assert "cannot read" in refusal("mines", "--board", tmp_path / "missing")
