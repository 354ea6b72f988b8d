"""What the command line prints, wherever that goes."""

import os
import subprocess
import sys
import tomllib

import pytest

ARCADE = [sys.executable, "-m", "arcade_ecs"]
CODES = "\x1b]0;title\x07\x9b2J\r"


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "args",
    [
        [CODES],
        ["scores", CODES],
        ["scores", f"--{CODES}"],
        ["scores", f"-{CODES}"],
        ["mines", CODES],
        ["mines", "simulate", "--jobs", CODES],
        ["mines", "--board", CODES],
        ["mines", "--record", f"{CODES}/a.rec"],
        ["replay", "--verify", CODES],
        ["config", "--config", CODES],
    ],
    ids=ascii,
)
def test_control_codes_in_an_argument_are_not_repeated(args):
    done = subprocess.run([*ARCADE, *args], capture_output=True)
    message = done.stderr.decode(errors="replace").replace(os.linesep, " ")
    assert (done.returncode, done.stdout) == (2, b"")
    assert "Error: " in message
    assert message.isprintable()


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    (file := tmp_path / "Łukasz.toml").write_bytes('duel.players = ["Łukasz", "Zoë"]'.encode())
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*ARCADE, "config", "--config", file], env=env).decode()
    assert "Łukasz" in str(tomllib.loads(printed)["duel"]["players"])


@pytest.mark.exhaustive
@pytest.mark.parametrize("args", ["config", "--help", "scores --json"])
@pytest.mark.parametrize("kind", ["pipe", pytest.param("openpty", marks=pytest.mark.posix)])
def test_output_that_nobody_reads_gives_no_traceback(kind, args):
    reader, writer = getattr(os, kind)()
    os.close(reader)
    done = subprocess.run([*ARCADE, *args.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) <= 1
