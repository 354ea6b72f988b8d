"""An author's code that exits, reads the keys or crashes gets an error that names the cause."""

from pathlib import Path

import pytest

from support import LEFT, Terminal, command, refusal

CATCH = Path(__file__).with_name("released_catch.py").read_text("utf-8")
PLACES = {
    "load": ("GAME = ", "{}\nGAME = "),
    "start": ("self.world.spawn(Sky())", "{}"),
    "system": ("sky.y += 1", "{}"),
    "view": ('canvas.put(sky.x, sky.y, "★", "yellow")', "{}"),
}


def catch_with(folder, place, statement):
    old, new = PLACES[place]
    path = folder / "catch.py"
    path.write_text(CATCH.replace(old, new.format(statement)), "utf-8")
    return path


def bot_with(folder, statement):
    path = folder / "bot.py"
    path.write_text(f"import os, signal\ndef move(seen):\n    {statement}\n")
    return path


@pytest.mark.exhaustive
def test_the_keys_outlast_exit_and_input_anywhere_in_a_watched_file(tmp_path):
    path = catch_with(tmp_path, "load", "exit()")
    with Terminal("run", path, "--watch") as terminal:
        terminal.wait("calls exit()")
        for place in PLACES:
            catch_with(tmp_path, place, "input()")
            terminal.wait("cannot use input()")
            catch_with(tmp_path, place, "exit()")
            terminal.wait(lambda: "exit()" in terminal.text and "input()" not in terminal.text)
            assert "catch.py, line" in terminal.text
        path.write_text(CATCH, "utf-8")
        terminal.wait("╰───╯")
        terminal.send(LEFT + "q")
        assert terminal.exit_status() == 0
        assert terminal.restored


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("place", "statement"),
    [("start", "exit()"), ("system", "exit()"), ("view", "exit()"), ("system", "input()")],
)
def test_a_game_that_exits_or_reads_the_keys_ends_with_its_line(tmp_path, place, statement):
    with Terminal("run", catch_with(tmp_path, place, statement)) as terminal:
        assert terminal.exit_status() == 2
        assert terminal.restored
    assert "catch.py, line" in terminal.text
    assert "a game or a bot" in terminal.text
    assert b"Traceback" not in terminal.output


def test_a_bot_cannot_take_the_keys(tmp_path):
    with Terminal("mines", "--bot", bot_with(tmp_path, "input()")) as terminal:
        assert terminal.exit_status() == 2
    assert "bot.py, line 3" in terminal.text
    assert "cannot use input()" in terminal.text


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("os.kill(os.getpid(), signal.SIGSEGV)", "Segmentation fault"),
        ("os._exit(0)", "exited with status 0"),
        ("exit()", "must not call exit()"),
        ("input()", "cannot use input()"),
    ],
)
def test_a_simulation_names_what_ended_its_bot(tmp_path, statement, cause):
    bot = bot_with(tmp_path, statement)
    assert cause in refusal("mines", "simulate", "--bot", bot, "--jobs", 2, "--games", 4)


def test_a_simulation_names_an_error_that_cannot_be_pickled(tmp_path):
    path = catch_with(tmp_path, "system", "raise Odd(1, 2)")
    odd = "class Odd(Exception):\n    def __init__(self, a, b):\n        super().__init__('odd')\n"
    path.write_text(odd + path.read_text("utf-8").replace("Screen)", "Screen, autopilot=System)"))
    message = refusal("run", path, "simulate", "--jobs", 2, "--games", 4)
    assert "Odd: odd" in message
    assert "catch.py, line" in message


def test_a_bot_in_one_process_can_be_debugged(tmp_path):
    bot = bot_with(tmp_path, "breakpoint()")
    done = command("mines", "simulate", "--bot", bot, "--jobs", 1, stdin="p 6 * 7\nq\n")
    assert "(Pdb) 42" in done.stderr


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("words", [["--help"], ["simulate", "--help"], ["scores"], ["--odd"]])
def test_a_files_name_and_an_authors_text_stay_text(tmp_path, words):
    path = tmp_path / "a\x1b]0;title\x07.py"
    source = CATCH.replace("Catch the", r"\x1b]0;x\x07").replace(
        "Screen)", "Screen, autopilot=System)"
    )
    path.write_text(source, "utf-8")
    done = command("run", path, *words)
    printed = done.stdout + done.stderr
    assert printed
    assert printed.replace("\n", "").isprintable()
