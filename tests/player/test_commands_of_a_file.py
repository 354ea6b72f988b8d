"""The commands that `run FILE.py` offers."""

from pathlib import Path

from support import command, refusal

CATCH = Path(__file__).parents[2] / "examples/catch.py"


def test_a_game_that_cannot_be_shared_lists_no_daily_and_no_challenge():
    listed = command("run", CATCH, "--help").stdout.partition("Commands:")[2]
    assert "resume" in listed
    assert "daily" not in listed
    assert "challenge" not in listed


def test_the_unlisted_commands_still_say_why_they_cannot_work():
    assert "has no daily game" in refusal("run", CATCH, "daily")
    assert "not a challenge code" in refusal("run", CATCH, "challenge", "ABCD-EFGH-JKLM")
