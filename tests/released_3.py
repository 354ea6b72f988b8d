"""The folders and games that are kept from the release that wrote version 3."""

import json
import os
import shutil
import time
from datetime import date
from hashlib import sha256
from pathlib import Path

import msgspec

from arcade_ecs import load_game

RELEASED = Path(__file__).parent / "released/version-3"
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))
LAST_DAY = date.fromisoformat(EXPECTED["today"])


def copy_of(name, target):
    """Git keeps no times, so each recording of the copy is given its own again."""
    shutil.copytree(RELEASED / name, target)
    folders = {target: EXPECTED["player"]} if name == "player" else _players_in(target)
    for folder, expected in folders.items():
        for file, known in expected["recordings"].items():
            os.utime(folder / "recordings" / file, ns=(known["mtime_ns"],) * 2)
    return target


def _players_in(folder):
    server = EXPECTED["server"]
    return {
        folder / "players" / player["id"]: server["players"][player["name"]]
        for player in server["admin_players"]
    }


def go_back_to_the_last_day(monkeypatch, calendar):
    """An hour after the folders were last used."""
    real_time = time.time
    shift = EXPECTED["server"]["room"]["left_at"] + 3600 - real_time()
    monkeypatch.setattr(time, "time", lambda: real_time() + shift)
    calendar.today = LAST_DAY


def fingerprint(game, world):
    facts = msgspec.json.encode(load_game(game).facts(world), order="deterministic")
    return sha256(facts).hexdigest()[:12]


def with_keys_of(expected, found):
    """A later release may add fields, and must keep those that there were."""
    return {key: found[key] for key in expected}


def assert_results_are_kept(printed, expected):
    """`printed` is the output of `scores --json`."""
    found = json.loads(printed)["results"]
    wanted = expected["scores"]["results"]
    assert [with_keys_of(*pair) for pair in zip(wanted, found, strict=True)] == wanted


def has_row(text, *cells):
    return any(all(cell in line for cell in cells) for line in text.split("\n"))
