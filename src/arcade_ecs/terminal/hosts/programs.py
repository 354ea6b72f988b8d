"""Finds the system's own programs, and copies text through its clipboard program."""

import os
import shutil
import sys
from contextlib import suppress

CLIPBOARD_PROGRAMS = {
    "pbcopy": [],
    "wl-copy": [],
    "xclip": ["-selection", "clipboard"],
    "xsel": ["--clipboard", "--input"],
}
"""Each program's arguments, in the order that they are tried. Windows Terminal reads OSC 52."""
COPY_TIMEOUT_S = 3.0


def find_program(name: str) -> str | None:
    """The path of a program, but never of one in the current folder, even if PATH leads there."""
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    return shutil.which(name, path=path)


def copy_to_clipboard(text: str) -> bool:
    """For terminals that ignore OSC 52, such as Apple's and GNOME's.

    Returns whether a program took the text. This waits, so call it off the event loop.
    """
    import subprocess  # Not needed for the first frame.

    if sys.platform == "win32" or "SSH_CONNECTION" in os.environ:
        return False  # After logging in by SSH, the player's clipboard is on another machine.
    for name, arguments in CLIPBOARD_PROGRAMS.items():
        program = find_program(name)
        if not program:
            continue
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(
                [program, *arguments],
                input=text.encode(errors="replace"),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"LC_ALL": "en_US.UTF-8"},  # pbcopy decodes by the locale.
                start_new_session=True,  # On Linux it stays, to serve the text after we quit.
                timeout=COPY_TIMEOUT_S,
                check=True,
            )
            return True
    return False
