"""The text of config.toml: parses it within limits, and edits it so that its layout stays."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from arcade_ecs.engine.errors import BadInput, quoted

MOST_VALUES = 5000
DEEPEST = 20
_LONGEST_MESSAGE = 100
_LONG_DOTTED_KEY = rf"""(?:\.[ \t]*(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*')[ \t]*){{{DEEPEST}}}"""
_STRING_OR_COMMENT = (
    r"(?s)'{3}.*?'{3,5}|'[^']*'" r'|"{3}(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|(#[^\r\n]*)'
)
"""Only a comment is captured. Strings are matched so that a # inside one is passed over."""
_HEADING_OF_EMPTY_TABLE = r"(?m)^\[([^\[\]\n]+)\]\s*+(?=\[|\Z)"

Changes = Mapping[tuple[str, ...], object]
"""New values, each under the names of its tables and then its flag. None drops a value."""


def spelling(key: str) -> str:
    """The one form of a name that may be written in any case, and with _ for -."""
    return key.strip().lower().replace("_", "-")


# Parsing


def parsed(text: str) -> dict[str, Any]:
    """The tables and values of a text. Raises BadInput."""
    import tomllib  # A player with no settings file starts sooner without it.

    if re.search(_LONG_DOTTED_KEY, text):  # The parser's time grows with the square of its length.
        raise BadInput(f"a key has more than {DEEPEST} parts")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_with_its_line(str(error), text)) from None
    except RecursionError:
        raise BadInput(f"values are nested more than {DEEPEST} deep") from None
    except ValueError:
        raise BadInput("a number is too long") from None
    _check_limits(data)
    return data


def _with_its_line(message: str, text: str) -> str:
    """The parser's message, after the number and the text of the line that it names.

    Before Python 3.14, the error has that number only at the end of its message.
    """
    place = re.search(r" \(at line (\d+), column \d+\)$", message)
    if place:
        number = int(place[1])
        complaint = message[: place.start()]
    else:  # The message says that the parser came to the end of the text.
        number = text.rstrip().count("\n") + 1
        complaint = message
    line = text.split("\n")[number - 1]
    return f"line {number}, {quoted(line.strip())}: {complaint[:_LONGEST_MESSAGE]}"


def _check_limits(data: Mapping[str, object]) -> None:
    """Refuse data that would be slow to check, or too long to show in a message."""
    found = [(key, value, 1) for key, value in data.items()]
    for key, value, depth in found:  # The list grows as tables and arrays are opened.
        if len(found) > MOST_VALUES:
            raise BadInput(f"there are more than {MOST_VALUES} tables and values")
        if depth > DEEPEST:
            raise BadInput(f"values are nested more than {DEEPEST} deep")
        if isinstance(value, dict):
            found += [(name, inner, depth + 1) for name, inner in value.items()]
        elif isinstance(value, list):
            found += [(key, inner, depth + 1) for inner in value]
        elif isinstance(value, int) and abs(value) > 10**100:
            raise BadInput(f"the number for {quoted(key)} is too long")


# Editing


def edited(text: str, changes: Changes) -> str:
    """The text with these changes, checked to read back as it should.

    If a change leaves a table with no value and no comment, the table's heading goes too.
    """
    has_windows_line_ends = 0 < text.count("\r\n") == text.count("\n")
    text = _with_values(text, changes)
    if has_windows_line_ends:
        text = re.sub(r"\r?\n", "\r\n", text)
    changed_tables = {".".join(path[:end]) for path in changes for end in range(1, len(path))}
    return _without_empty(changed_tables, text)


def _with_values(text: str, changes: Changes) -> str:
    """tomlkit keeps the layout, but garbles some tables that are written in several pieces.

    Such a file is written afresh, with its comments at the top.
    """
    import tomlkit

    data = parsed(text)
    for path, value in changes.items():
        _put(data, path, value)
    fresh_text = tomlkit.dumps(data)
    meaning = _meaning(fresh_text)
    with suppress(Exception):  # tomlkit's errors about such tables are of no one kind.
        document = tomlkit.parse(text)
        for path, value in changes.items():
            has_removed = _put(document, path, value)
            if has_removed:  # A removal leaves the document's indexes stale.
                document = tomlkit.parse(document.as_string())
        text_with_layout = document.as_string()
        if _meaning(text_with_layout) == meaning:
            return text_with_layout
    comments = filter(None, re.findall(_STRING_OR_COMMENT, text))
    return "".join(f"{comment}\n" for comment in comments) + fresh_text


def _put(document: Any, path: tuple[str, ...], value: object) -> bool:
    """Set or drop one flag, however it is spelt, and say whether anything was removed."""
    *table_names, flag = path
    tables = [document]
    for name in table_names:
        if value is not None and not _places(tables, name):
            tables[-1][name] = {}
        tables = [table[key] for table, key in _places(tables, name)]
        if not all(isinstance(table, dict) for table in tables):
            raise BadInput(f"[{name}] must be a table")
    places = _places(tables, flag)
    if value is not None:
        table, key = places.pop() if places else (tables[-1], flag)
        table[key] = value
    for table, key in places:
        del table[key]
    return bool(places)


def _places(tables: list[Any], name: str) -> list[tuple[Any, str]]:
    """Each table that has this name in some spelling, with that spelling."""
    return [(table, key) for table in tables for key in table if spelling(key) == name]


def _without_empty(table_names: set[str], text: str) -> str:
    """Drop the heading of each of these tables that has nothing under it."""
    headings = list(re.finditer(_HEADING_OF_EMPTY_TABLE, text))
    for heading in reversed(headings):
        name = spelling(re.sub("[\"']", "", heading[1]))
        if name not in table_names:
            continue
        shorter = text[: heading.start()] + text[heading.end() :]
        drops_a_table = parsed(shorter) != parsed(text)
        if drops_a_table and _meaning(shorter) == _meaning(text):
            text = shorter
    return text


def _meaning(text: str) -> str:
    """A string that is equal for texts with the same values. An empty table counts as none."""
    import json

    return json.dumps(_filled(parsed(text)), sort_keys=True, default=str)


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table without the empty tables in it, at any depth."""
    filled = {}
    for name, value in table.items():
        if isinstance(value, dict):
            value = _filled(value)
        if value != {}:
            filled[name] = value
    return filled
