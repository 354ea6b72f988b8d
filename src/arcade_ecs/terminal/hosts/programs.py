"""Finds the system's own programs, and copies text through its clipboard program."""

import os
import shutil
import sys
from contextlib import suppress


def find_program(name: str) -> str | None:
    """Never one from the current folder, even if PATH leads there."""
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    return shutil.which(name, path=path)


PROGRAMS = {
    "pbcopy": [],
    "wl-copy": [],
    "xclip": ["-selection", "clipboard"],
    "xsel": ["--clipboard", "--input"],
}
"""With their arguments, in the order that they are tried. Windows Terminal reads OSC 52."""
PATIENCE_S = 3.0


def copy_to_clipboard(text: str) -> bool:
    """Gives whether a program took the text. This waits, so call it off the event loop."""
    import subprocess  # Not needed for the first frame.

    if sys.platform == "win32" or "SSH_CONNECTION" in os.environ:
        return False  # After logging in by SSH, the player's clipboard is on another machine.
    for name, arguments in PROGRAMS.items():
        if program := find_program(name):
            with suppress(OSError, subprocess.SubprocessError):
                subprocess.run(
                    [program, *arguments],
                    input=text.encode(errors="replace"),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"LC_ALL": "en_US.UTF-8"},  # pbcopy decodes by the locale.
                    start_new_session=True,  # On Linux it stays, to serve the text after we quit.
                    timeout=PATIENCE_S,
                    check=True,
                )
                return True
    return False
