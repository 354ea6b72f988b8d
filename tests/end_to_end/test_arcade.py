"""The menu, replays, resuming, settings and a stranger's game, on a pseudo-terminal."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Terminal, click, command, refusal

ROOT = Path(__file__).parents[2]


def test_the_menu_sets_a_speed_plays_and_continues():
    with Terminal() as arcade:
        arcade.wait("Shoot down fifty")
        arcade.send("o" + DOWN * 3 + ENTER + UP * 3, then="Missile speed")
        arcade.send(DOWN * 5 + ENTER + "fast" + ENTER, then="is not a time")
        arcade.send(ENTER + "60s" + ENTER, then="◂ 60s ▸")
        arcade.send(UP * 5, then="records of its own")
        arcade.send(ENTER, then="0/50")
        arcade.send(LEFT, then=lambda: arcade.find("█") == [(23, 39)])
        arcade.send(ESC, then="Continue")
        arcade.send(click(*arcade.find("Continue")[0]), then="PAUSED")
        assert arcade.find("█") == [(23, 39)]


@pytest.mark.exhaustive
def test_the_mouse_alone_changes_and_saves_an_option(home):
    with Terminal() as arcade:
        arcade.wait("Minesweeper")
        line, column = arcade.find("Minesweeper")[0]
        arcade.send(f"\x1b[<35;{column + 1};{line + 1}M", then="Open every cell")
        arcade.send(click(*arcade.find("Options")[0]), then="◂ pocket ▸")
        line, column = arcade.find("◂ pocket ▸")[0]
        arcade.send(click(line, column), then="◂ expert ▸")
        arcade.send(click(*arcade.find("Save as defaults")[0]), then="Saved")
        arcade.send(click(*arcade.find("Play")[0]), then="► 99")
    assert (home / "config/arcade-ecs/config.toml").read_text() == '[mines]\nlevel = "expert"\n'


def test_a_form_takes_a_paste_and_saves_nothing_unasked(home):
    with Terminal() as arcade:
        arcade.wait("Shoot down fifty")
        arcade.send("o" + DOWN * 3 + ENTER + UP * 3, then="Missile speed")
        arcade.send(UP * 4 + ENTER, then="esc cancel")
        arcade.send("\x1b[200~12345\r\x1b[201~6" + ENTER, then="123456  unsaved")
        arcade.send("q")
        assert arcade.exit_status() == 0
    assert not (home / "config/arcade-ecs/config.toml").exists()


def test_a_field_has_cursor_keys_and_takes_a_huge_paste():
    with Terminal() as arcade:
        arcade.wait("Shoot down fifty")
        arcade.send("o" + DOWN * 3 + ENTER + UP * 3, then="Missile speed")
        arcade.send(DOWN * 3 + ENTER + "\x1b[H1" + RIGHT + "\x1b[3~0" + ENTER, then="◂ 130ms ▸")
        arcade.send(ENTER + "\x1b[200~")
        for _ in range(100):
            arcade.send("7" * 1000)
            arcade.read(0)
        arcade.send("\x1b[201~", then="7777_")


def test_enter_held_in_the_menu_does_not_go_on_into_the_game():
    with Terminal() as arcade:
        arcade.wait("Blackjack")
        arcade.send(DOWN * 2 + "\x1b[13u" + "\x1b[13;1:2u" * 5 + "\x1b[13;1:3uf", then="Start!")
        arcade.wait(lambda: arcade.text.count("►") == 1)


@pytest.mark.exhaustive
def test_the_menu_survives_any_size():
    with Terminal() as arcade:
        arcade.wait("Settings")
        for size in ((24, 12), (1, 1), (200, 3), (3, 60)):
            arcade.resize(*size)
            arcade.send(DOWN + "o" + UP + "\x1b[27u")
            arcade.read()
        arcade.resize(80, 24)
        arcade.wait("Settings")
        arcade.send("q")
        assert arcade.exit_status() == 0


def test_a_finished_game_reaches_the_scores_and_the_replays():
    with Terminal("duel") as arcade:
        arcade.wait("Player 1's turn")
        arcade.send("s", then="Player 2's turn")
        arcade.send("s", then="DRAW")
        arcade.send(ESC, then="Scores")
        arcade.send(click(*arcade.find("Scores")[0]), then="best  played")
        arcade.send(ESC, then="Replays")
        arcade.send(UP + ENTER, then="draw")
        arcade.send(ENTER, then="seek")
        arcade.wait("DRAW")
    (result,) = json.loads(command("scores", "--json").stdout)["results"]
    assert (result["game"], result["outcome"], result["ranked"]) == ("duel", "draw", True)
    assert "verified: duel, draw" in command("replay", "--verify").stdout


@pytest.mark.exhaustive
def test_replay_plays_a_file():
    with Terminal("replay", ROOT / "tests/recordings/missiles.rec") as replay:
        replay.wait("0/50")
        replay.send("9" + UP * 9, then="CHAMPION")


def test_resume_after_kill_9_is_paused_and_needs_no_board_file(tmp_path):
    assert "no unfinished game" in refusal("resume")
    (board := tmp_path / "board.txt").write_text("S..*.\n...*.\n...*.\n")
    with Terminal("mines", "--board", board, "--ascii") as game:
        game.wait("Start!")
        game.send(" " + RIGHT * 4 + " ", then="[     2     ]")
    board.unlink()
    with Terminal("resume", env={"NO_COLOR": "1"}) as game:
        game.wait("PAUSED")
        game.send("p", then="[     2     ]")
        game.send(DOWN + " " + DOWN + " ", then="YOU WIN")


def test_rebound_keys_work_and_hints_and_help_follow(tmp_path):
    (config := tmp_path / "my.toml").write_text(
        '[keys]\nhelp = "tab"\n[missiles.keys]\nfire = "z"\n'
    )
    with Terminal("missiles", "--seed=1", "--config", config) as game:
        game.wait("z fire")
        game.send("Z", then="pow")
        game.send("\t", then="Destroy 50")
        assert "space" not in game.text


def test_record_refuses_to_replace_a_file_that_is_no_recording(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("precious")
    assert "--record" in refusal("mines", "--record", notes)
    assert notes.read_text() == "precious"


@pytest.fixture(scope="module")
def plug_ins(tmp_path_factory):
    """The environment of an arcade that has Snake installed, and a game that fails to load."""
    site = tmp_path_factory.mktemp("site")
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    pip = (sys.executable, "-m", "pip", "install", "--quiet", *offline)
    subprocess.run([*pip, "--target", site, ROOT / "examples/snake"], check=True)
    (broken := site / "broken-1.dist-info").mkdir()
    (broken / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (broken / "entry_points.txt").write_text("[arcade_ecs.games]\nbroken = broken:GAME\n")
    (site / "broken.py").write_text("raise SystemExit('no luck')")
    return {"PYTHONPATH": str(site)}


@pytest.mark.exhaustive
def test_a_strangers_game_gets_a_command_flags_resume_replay_and_scores(plug_ins):
    with Terminal("snake", "--seed=1", "--snake-speed=100ms", env=plug_ins) as game:
        game.wait("Apples 0")
        game.send(UP + "q")
        assert game.exit_status() == 0
    with Terminal("resume", env=plug_ins) as game:
        game.wait("PAUSED")
        game.send("p", then="GAME OVER")
    report = json.loads(command("replay", "--verify", "--json", env=plug_ins).stdout)
    assert (report["verified"], report["game"], report["outcome"]) == (True, "snake", "lost")
    assert "snake" in command("scores", env=plug_ins).stdout


@pytest.mark.exhaustive
def test_a_game_with_no_autopilot_does_not_offer_one(plug_ins):
    assert "autopilot" not in command("snake", "--help", env=plug_ins).stdout
    assert "--autopilot" in command("mines", "--help", env=plug_ins).stdout


@pytest.mark.exhaustive
def test_a_plug_in_that_fails_to_load_fails_alone(plug_ins):
    assert "broken failed to load: SystemExit: no luck" in refusal("broken", "--fast", env=plug_ins)
    assert (
        command("--help", env=plug_ins).returncode
        == command("config", env=plug_ins).returncode
        == 0
    )
    with Terminal(env=plug_ins) as arcade:
        arcade.wait("Snake")
        arcade.send(DOWN * 6, then="no luck")
        arcade.send(UP, then="Eat the apples")
        arcade.send(ENTER, then="Apples 0")
