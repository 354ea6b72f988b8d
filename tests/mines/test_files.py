"""Files as other programs write them."""

import pytest

from arcade_ecs import BadInput
from arcade_mines.components import position
from arcade_mines.events import Flag, Open, Point
from arcade_mines.files import exported, parse_position, read_board, read_position

CORNER = ("*..", "...")


@pytest.mark.parametrize(
    "text",
    [
        "5x3x2\n002Mh\n002hh\n001hh",
        "5x3x2\n002I.\n002O?\n001#x\n",
        "5x3x2 (custom)\r\n002HH\r\n002HH\r\n001HH\r\nGame created by another program\r\n",
    ],
)
def test_any_mark_but_a_digit_is_hidden_and_remarks_are_passed_over(text):
    assert parse_position(text) == parse_position("5x3x2\n002HH\n002HH\n001HH")


@pytest.mark.parametrize(
    ("name", "data", "rows"),
    [
        ("a.mbf", bytes([3, 2, 0, 1, 0, 0]), CORNER),
        ("a.abf", bytes([3, 2, 0, 1, 0, 0]), CORNER),
        ("A.ABF", b"03 02 00 01 00 00", CORNER),
        ("a.mbf", b"03 02 00 01 00 00\r\n", CORNER),
        ("a.txt", b"\xef\xbb\xbf03 02 00 01\n00 00", CORNER),
        ("a", b"0x03, 0x02, 0x00, 0x01, 0x00, 0x00", CORNER),
        ("a.mine", b"3x2x1\nMHH\nHHH", CORNER),
        ("a.mine", b"4x2x3\nF10H\n?2HM", ("*.S.", "*..*")),
    ],
)
def test_a_board_in_each_form(tmp_path, name, data, rows):
    (tmp_path / name).write_bytes(data)
    assert read_board(str(tmp_path / name)) == rows


@pytest.mark.parametrize("read", [read_board, read_position])
@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        *(
            (f"game{end}", b"\x01\xff", f"{end} is another")
            for end in (".avf", ".rmv", ".mvf", ".evf")
        ),
        ("game", b"\x01\xff", "not UTF-8"),
        ("board.bin", bytes([5, 5, 0, 1, 0, 0]), "name a binary board .mbf"),
        ("game.txt", b"RawVF_Version: Rev6\nPlayer: Zo\xeb\n", "RawVF file is another"),
        ("game.rawvf", b"\xef\xbb\xbfRawVF_Version: Rev5\r\n", "RawVF file is another"),
        ("id.txt", b"9x9:4,4,m8a2f", "Tatham"),
        ("id.txt", b"9x9n10#1234", "Tatham"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, read, name, data, words):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput, match=words):
        read(str(tmp_path / name))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    ("read", "name", "text"),
    [
        (read_board, "a.txt", "*..\r\n...\r\n"),
        (read_board, "a.mbf", "03 02 00 01 00 00"),
        (read_position, "a.mine", "3x1x1\r\n01H\r\n"),
    ],
)
def test_text_in_another_encoding_is_refused_for_that(tmp_path, read, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    with pytest.raises(BadInput, match="as UTF-8") as refused:
        read(str(tmp_path / name))
    assert ".avf" not in str(refused.value)


@pytest.mark.parametrize("name", ["a.mbf", "a.abf"])
def test_a_binary_board_is_no_position(tmp_path, name):
    (tmp_path / name).write_bytes(bytes([3, 2, 0, 1, 0, 0]))
    with pytest.raises(BadInput, match="play it with --board"):
        read_position(str(tmp_path / name))


def test_a_position_plays_only_if_it_marks_every_mine(tmp_path):
    (tmp_path / "a.mine").write_text("3x1x2\nMHH")
    with pytest.raises(BadInput, match="marks 1 of its 2 mines"):
        read_board(str(tmp_path / "a.mine"))


def test_what_is_saved_reads_back(start, tmp_path):
    world = start("mines", board="S..*.\n...**\n...**")
    for action in (Open(), Point(3, 0), Flag()):
        world.act(action)
    for suffix, data in exported(world).items():
        (tmp_path / f"a{suffix}").write_bytes(data)
    assert (tmp_path / "a.mine").read_text() == "5x3x5\n002FH\n003HH\n002HH\n"
    seen = position(world)
    assert read_position(str(tmp_path / "a.mine"))._replace(steps=seen.steps) == seen
    assert read_board(str(tmp_path / "a.txt")) == world.options.board
    assert read_board(str(tmp_path / "a.mbf")) == ("...*.", "...**", "...**")


def test_a_blank_position_is_called_empty():
    with pytest.raises(BadInput, match="is empty"):
        parse_position(" \r\n")


def test_an_empty_mbf_file_is_called_empty(tmp_path):
    (tmp_path / "a.mbf").touch()
    with pytest.raises(BadInput, match="is empty"):
        read_board(str(tmp_path / "a.mbf"))
