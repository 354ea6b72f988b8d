"""Finds the system's own programs, such as its sound player."""

import os
import shutil


def find_program(name: str) -> str | None:
    """Never one from the current folder, even if PATH leads there."""
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    return shutil.which(name, path=path)
