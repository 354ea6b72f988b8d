"""`arcade-ecs run`, as a process."""

import json
from pathlib import Path

import pytest

from support import ESC, LEFT, Terminal, command, refusal

CATCH = Path(__file__).with_name("released_catch.py").read_text("utf-8")
FAST = CATCH.replace("return 200", "return self.options.pace").replace("import Action", "import *#")
FAST = FAST.replace(
    "GAME = Game(",
    'class Rules(Options):\n    pace = Speed(200, "Fall.")\nGAME = Game(options=Rules, ',
)


def write(folder, source=FAST, name="catch.py"):
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / name).write_text(source, "utf-8")
    return path


def lose(path, *words):
    with Terminal("run", path, "--pace", "30", *words) as terminal:
        terminal.wait("★")
        terminal.send(LEFT * 20, "GAME OVER")
        terminal.send("q")
        assert (terminal.exit_status(), terminal.restored) == (0, True)
    return terminal


def results(*words):
    return json.loads(command(*words, "scores", "--json").stdout)["results"]


def test_a_file_has_flags_help_resume_scores_and_replays(home):
    path = write(home)
    assert all(w in command("run", path, "--help").stdout for w in ("--pace", "--watch", "resume"))
    assert "--pace: 'x' is not a time" in refusal("run", path, "--pace", "x")
    with Terminal("run", path, "--pace", "60s") as terminal:
        terminal.wait("★")
        terminal.send(LEFT + "p", "PAUSED")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert "arcade-ecs run FILE.py" in refusal("resume")
    with Terminal("run", path, "resume") as terminal:
        terminal.wait("PAUSED")
        terminal.send(ESC, "Replays")
        assert "Catch" in terminal.text
    write(home, FAST.replace("+= move.step", "-= move.step"))
    with Terminal("run", path, "resume") as terminal:
        terminal.wait("The file has changed")
    write(home)
    lose(path)
    assert [(row["game"], row["ranked"]) for row in results("run", path)] == [("catch.py", True)]
    assert "verified: catch.py, lost" in command("run", path, "replay", "--verify").stdout


def test_a_recording_never_leads_to_a_file_being_run(home, monkeypatch):
    path = write(home, FAST + "open(__file__ + '.ran', 'w').close()\n")
    lose(path, "--record", recording := home / "game.rec")
    (ran := home / "catch.py.ran").unlink()
    monkeypatch.chdir(home)
    forged = home / "forged.rec"
    forged.write_text(recording.read_text().replace('"catch.py"', json.dumps(str(path))))
    for words in ([recording], [forged], []):
        assert "arcade-ecs run FILE.py" in refusal("replay", *words, "--verify")
    assert results()
    assert not ran.exists()
    renamed = path.rename(home / "catch (1).py")
    assert "verified" in command("run", renamed, "replay", recording, "--verify").stdout


@pytest.mark.exhaustive
def test_a_challenge_from_a_file_needs_that_file_to_be_named(home):
    lose(path := write(home, FAST.replace("Game(", "Game(sharing=Sharing(), "), "game.py"))
    [row] = results()
    assert "That code is" in refusal("challenge", row["code"])
    with Terminal("run", path, "challenge", row["code"]) as terminal:
        terminal.wait("to beat")


@pytest.mark.exhaustive
def test_files_mix_with_no_installed_game_and_with_no_other_file_of_their_name(home):
    for folder, title in [("a", "Mines"), ("b", "Other")]:
        lose(write(home / folder, FAST.replace('"Catch"', f'"{title}"'), "mines.py"))
    assert {row["game"] for row in results()} == {"mines.py", "other@mines.py"}
    write(
        home / "config/arcade-ecs",
        '["mines.py"]\npace = "x"\n[mines]\nlevel = "expert"',
        "config.toml",
    )
    assert command("config").returncode == 0
    assert "pace: 'x'" in refusal("run", home / "a/mines.py")


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        ("x = = 1", "a.py", "a.py, line 1\n    x = = 1\nSyntaxError"),
        ("\nimport nothing_such", "random.py", "random.py, line 2"),
        ("", "a.py", "GAME = Game"),
        ("exit()", "a.py", "calls exit()"),
        ("x\0", "a.py", "not UTF-8"),
        ("", "a.rec", "takes a Python file"),
        ("raise ValueError('\\x1b[2J')", "a.py", "ValueError: ?[2J"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(home, source, name, words):
    assert words in refusal("run", write(home, source, name))


def test_a_file_with_a_bom_and_crlf_loads(home):
    (path := home / "Catch.PY").write_bytes(("\ufeff" + FAST).replace("\n", "\r\n").encode())
    assert "--pace" in command("run", path, "-h").stdout


def test_a_file_with_an_autopilot_simulates_on_several_processes(home):
    path = write(home, FAST.replace("Game(", "Game(autopilot=System, "))
    done = command("run", path, "simulate", "--games", 4, "--jobs", 2, "--json")
    assert json.loads(done.stdout)["losses"] == 4


@pytest.mark.exhaustive
def test_an_error_in_play_gives_the_terminal_back_and_names_its_line(home):
    with Terminal("run", write(home, FAST.replace("sky.y += 1", "sky.z += 1"))) as terminal:
        assert (terminal.exit_status(), terminal.restored) == (2, True)
        assert b", in Fall.process\r\n    sky.z += 1" in terminal.output
        assert b"Traceback" not in terminal.output


@pytest.mark.exhaustive
def test_what_a_game_prints_or_logs_comes_after_the_game(home):
    noisy = "print('said'); logging.warning('logged'); canvas.put(sky.x"
    source = "import logging\nlogging.basicConfig()\n" + FAST.replace("canvas.put(sky.x", noisy)
    during, _, after = lose(write(home, source)).output.rpartition(b"?1049l")
    assert all(word in after and word not in during for word in (b"said", b"logged"))


@pytest.mark.exhaustive
def test_watch_reloads_survives_an_endless_loop_and_keeps_nothing(home):
    path = write(home, "x = = 1")
    with Terminal("run", path, "--watch", "--pace", "30", "--theme", "dark") as terminal:
        terminal.wait("catch.py, line 1")
        write(home)
        terminal.wait("★")
        terminal.send(LEFT * 20, "GAME OVER")
        patient = "from arcade_ecs.engine import watchdog as w\nw._event_loop_limit_s = 0.5\n"
        write(home, patient + FAST.replace("sky.y += 1", "while True: pass"))
        terminal.wait("a loop that never ends")
        assert "in Fall.process" in terminal.text
        write(home, patient.replace("0.5", "5") + FAST)
        terminal.wait("GAME OVER")
        terminal.send("q")
        assert (terminal.exit_status(), terminal.restored) == (0, True)
    assert not (home / "data").exists()
    assert "extra argument (resume)" in refusal("run", "--watch", path, "resume")


@pytest.mark.exhaustive
def test_replay_finds_the_last_game_from_the_files_own_folder(home, monkeypatch):
    write(home)
    monkeypatch.chdir(home)
    assert "no recording of catch.py yet" in refusal("run", "catch.py", "replay", "--verify")
    lose("catch.py")
    assert "verified: catch.py, lost" in command("run", "catch.py", "replay", "--verify").stdout


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_in_a_simulation_names_its_line_on_any_cores(home, jobs):
    source = FAST.replace("Game(", "Game(autopilot=System, ").replace("sky.y += 1", "sky.z += 1")
    message = refusal("run", write(home, source), "simulate", "--jobs", jobs)
    assert "process\n    sky.z += 1\nAttributeError" in message


def test_a_simulation_of_a_game_that_never_ends_says_so(home):
    source = FAST.replace("Game(", "Game(autopilot=System, ").replace("sky.y += 1", "pass")
    path = write(home, source)
    assert "no result in a day" in refusal("run", path, "simulate", "--games", 1, "--pace", "60s")


def test_misplaced_options_are_shown_in_a_command_that_works(home):
    assert "catch.py scores --..." in (text := refusal("run", write(home), "--seed=1", "scores"))
    assert " run " in text
