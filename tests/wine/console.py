"""Runs the arcade on Windows, with what a pseudo-terminal cannot do to Wine's console.

Each line added to mouse.txt, `x y buttons flags`, becomes a mouse record. With LEGACY=1 the console
is taken to have no VT mode. Wine accepts that mode, but does not act on it.
"""

import os
import threading
import time
from ctypes import byref, windll
from ctypes.wintypes import DWORD, HANDLE
from pathlib import Path

from prompt_toolkit.input import win32
from prompt_toolkit.output import windows10
from prompt_toolkit.win32_types import COORD, INPUT_RECORD, MOUSE_EVENT_RECORD, STD_INPUT_HANDLE

from arcade_ecs.cli import main


def move_the_mouse():
    console = HANDLE(windll.kernel32.GetStdHandle(STD_INPUT_HANDLE))
    done = 0
    while True:
        for line in Path("mouse.txt").read_text().split("\n")[done:-1]:
            done += 1
            x, y, buttons, flags = map(int, line.split())
            record = INPUT_RECORD(2)
            record.Event.MouseEvent = MOUSE_EVENT_RECORD(COORD(x, y), buttons, 0, flags)
            windll.kernel32.WriteConsoleInputW(console, byref(record), 1, byref(DWORD()))
        time.sleep(0.05)


if os.environ["LEGACY"] == "1":
    win32._is_win_vt100_input_enabled = windows10.is_win_vt100_enabled = lambda: False
threading.Thread(target=move_the_mouse, daemon=True).start()
main()
