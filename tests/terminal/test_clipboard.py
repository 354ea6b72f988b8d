"""`c` reaches the clipboard also where the terminal ignores OSC 52."""

import sys

import pytest

from friends import served_by_the_command
from support import Terminal


@pytest.fixture
def clipboard(tmp_path, monkeypatch):
    """The file that a stand-in for xclip writes. The program that is tried before it fails."""
    copied = tmp_path / "copied"
    programs = {
        "wl-copy": "raise SystemExit(1)",
        "xclip": f"import sys; open({str(copied)!r}, 'wb').write(sys.stdin.buffer.read())",
    }
    for name, source in programs.items():
        (tmp_path / name).write_text(f"#!{sys.executable}\n{source}\n")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("SSH_CONNECTION")
    return copied


def test_the_systems_own_program_gets_the_result(clipboard):
    with Terminal("missiles", "--missile-speed", "5") as terminal:
        terminal.wait("i details")
        terminal.send("i", then="c copy")
        terminal.send("c", then="Copied. ")
    assert clipboard.read_text("utf-8").startswith("arcade-ecs · Missile Defence")


@pytest.mark.exhaustive
def test_after_a_login_by_ssh_only_the_terminal_is_asked(clipboard):
    with Terminal("missiles", "--missile-speed", "5", env={"SSH_CONNECTION": "far"}) as terminal:
        terminal.wait("i details")
        terminal.send("i", then="c copy")
        terminal.send("c", then="if your terminal allows it")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert not clipboard.exists()


@pytest.mark.exhaustive
async def test_a_server_leaves_its_own_machines_clipboard_alone(clipboard, tmp_path):
    async with served_by_the_command(tmp_path / "server") as door:
        ann = await door.join("ann", "missiles --missile-speed 5", "i details")
        await ann.press("i", "c copy")
        await ann.press("c", "if your terminal allows it")
        await ann.quit()
    assert not clipboard.exists()
