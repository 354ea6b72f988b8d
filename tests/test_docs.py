"""The manual's examples are run, or held to the files that they come from."""

import doctest
import re
from pathlib import Path

import pytest

import arcade_ecs
from arcade_ecs.storage.settings import Settings
from arcade_mines.files import parse_board, parse_position
from arcade_mines.solver.odds import solve

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def blocks(page, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)
    found = [text for name, text in fenced if name == language]
    assert found
    return found


def test_the_python_sessions_print_what_they_show():
    result = doctest.testfile(str(DOCS / "writing-a-game.md"), False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_walk_through_quotes_the_example():
    source = (ROOT / "examples/snake/arcade_snake.py").read_text("utf-8")
    assert [block for block in blocks("writing-a-game.md", "python") if block not in source] == []


def test_the_api_page_names_every_public_name():
    words = set(re.findall(r"\w+", (DOCS / "api.md").read_text("utf-8")))
    assert set(arcade_ecs.__all__) - words == set()


def test_the_sample_settings_load(tmp_path):
    (path := tmp_path / "config.toml").write_text(*blocks("arcade.md", "toml"))
    keymap = Settings(path, ["missiles"]).of("missiles", arcade_ecs.load_game("missiles")).keymap
    assert (keymap.by_key["f"].name, keymap.by_key["tab"].name) == ("fire", "pause")


def test_the_sample_board_and_position_load():
    board, position = blocks("mines.md", "")
    assert len(parse_board(board)) == 3
    assert solve(parse_position(position)).safe


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
