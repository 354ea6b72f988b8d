"""This machine's clipboard, for terminals that ignore OSC 52, such as Apple's and GNOME's."""

import os
import sys
from contextlib import suppress

from arcade_ecs.terminal.hosts.programs import find_program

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
