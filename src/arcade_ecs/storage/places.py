"""Where the files live."""

from pathlib import Path

import platformdirs

NAME = "arcade-ecs"


def settings_file() -> Path:
    return platformdirs.user_config_path(NAME, appauthor=False) / "config.toml"


def scores_file() -> Path:
    return platformdirs.user_data_path(NAME, appauthor=False) / "scores.db"


def recordings_folder() -> Path:
    return scores_file().with_name("recordings")


def locks_folder() -> Path:
    return scores_file().with_name("locks")


def cause(error: Exception) -> str:
    """What went wrong with a file, without its number or its path."""
    return (getattr(error, "strerror", None) or str(error)).lower()
