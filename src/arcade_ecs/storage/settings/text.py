"""The text of config.toml: parses it, says why it does not parse, and edits it."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from arcade_ecs.engine.errors import BadInput, quoted

MOST_VALUES = 5000
DEEPEST = 20
_LONG_DOTTED_KEY = rf"""(?:\.[ \t]*(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*')[ \t]*){{{DEEPEST}}}"""
_STRING_OR_COMMENT = (
    r"(?s)'{3}.*?'{3,5}|'[^']*'" r'|"{3}(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|(#[^\r\n]*)'
)
_BARE_HEADING = r"(?m)^\[([^\[\]\n]+)\]\s*+(?=\[|\Z)"
_CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
BACKSLASH = (
    "a backslash between double quotes starts an escape; "
    r"put the value in single quotes, as in 'C:\boards\a.txt'"
)


def parsed(text: str) -> dict[str, Any]:
    import tomllib

    if re.search(_LONG_DOTTED_KEY, text):  # The parser's time grows with the square of its length.
        raise BadInput(f"a key has more than {DEEPEST} parts")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explained(str(error), text)) from None
    except RecursionError:
        raise BadInput(f"values are nested more than {DEEPEST} deep") from None
    except ValueError:
        raise BadInput("a number is too long") from None
    _check_limits(data)
    return data


def _explained(complaint: str, text: str) -> str:
    """The parser says what it expected, and where. This says what the writer did."""
    lines = text.replace("\r\n", "\n").split("\n")
    complaint, _, place = complaint.rpartition(" (at ")
    number, column = [*map(int, re.findall(r"\d+", place))] or (len(lines), len(lines[-1]) + 1)
    if complaint == 'Expected "\'"':  # The parser has looked for it to the end of the file.
        number, column = text.count("\n", 0, text.rfind("'")) + 1, 1
    line = lines[number - 1]
    if cause := _cause(complaint, line[: column - 1], line[column - 1 :]):
        return f"line {number}: {cause}"
    where = f"line {number}, {quoted(line.strip())}" if line.strip() else "the end of the file"
    return f"{where}: {complaint[:1].lower()}{complaint[1:100]}"


def _cause(complaint: str, before: str, after: str) -> str | None:
    """Given the line before and after the place at which the parser stopped."""
    line, found = (before + after).strip(), after[:1]
    key, _, value = (part.strip() for part in line.partition("="))
    unclosed = complaint.startswith(("Unterminated", 'Expected "\'"')) or "'\\n'" in complaint
    if complaint.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return BACKSLASH
    if complaint.startswith("Cannot") and ("=" in line or line.startswith("[")):
        name = line.partition("#")[0].strip() if line.startswith("[") else key
        return f"{quoted(name)} repeats a name from an earlier line; write it once"
    if set(line if unclosed else found) & set(_CURLY_QUOTES):
        return 'these quotes are curly; type straight ones, as in "dark"'
    if unclosed:
        return BACKSLASH if '\\"' in line else "a closing quote is missing" if line else None
    if found and not found.isprintable() and found != "\t":
        name = f"U+{ord(found):04X} {unicodedata.name(found, '').lower()}".strip()
        return f"column {len(before) + 1} has an invisible character, {name}; retype the line"
    if after.startswith((";", "//")) and complaint != "Invalid value":
        return "a comment starts with #"
    in_a_word = complaint.startswith("Unclosed") and before[-1:].isalnum()  # As in [5s, 6s].
    if in_a_word or complaint.startswith(("Invalid value", "Invalid date", "Expected newline")):
        if not after.partition("#")[0].strip():
            return f"{quoted(key)} has no value" if before.rstrip().endswith("=") else None
        if value.startswith(("[", "{")) or "=" not in before:  # One of several values.
            start = re.split(r"[\[{,=]", before)[-1]
            return _bare(start + re.split(r"[\]},]", after)[0]) if start[-1:] != "]" else None
        return _bare(value)
    return None


def _bare(value: str) -> str | None:
    """Advice for a value that is one word or phrase with no quotes, and for no other."""
    word = value.partition("#")[0].strip()
    if not word or set(word) & set("\"'=[]{}"):
        return None
    if word.lower() in ("true", "false"):
        return f"write {word.lower()} in small letters"
    if re.fullmatch(r"0[0-9]+|[0-9]+,", word):
        return f"write the number {quoted(word)} with no 0 before it and no comma after it"
    if "\\" in word:
        return r"a path goes in single quotes, as in 'C:\boards\a.txt'"
    return f'words and times go in quotes, as in "{quoted(word)[1:-1]}"'


def _check_limits(data: Mapping[str, object]) -> None:
    """What passes is quick to check, and can be shown in a message."""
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


def edited(text: str, wanted: Mapping[tuple[str, ...], object]) -> str:
    """The text with these values set, or dropped where they are None. It is known to read back.

    Each is named by the tables that it is in, and then its flag. If one of those tables is left
    with no value and no comment, its heading goes too.
    """
    has_windows_line_ends = 0 < text.count("\r\n") == text.count("\n")
    text = _with_values(text, wanted)
    if has_windows_line_ends:
        text = re.sub(r"\r?\n", "\r\n", text)
    tables = {".".join(path[:n]) for path in wanted for n in range(1, len(path))}
    for heading in reversed([*re.finditer(_BARE_HEADING, text)]):
        if spelling(re.sub("[\"']", "", heading[1])) in tables:
            without = text[: heading.start()] + text[heading.end() :]
            if parsed(without) != parsed(text) and _meaning(without) == _meaning(text):
                text = without
    return text


def _with_values(text: str, wanted: Mapping[tuple[str, ...], object]) -> str:
    """tomlkit keeps the layout, but garbles some tables that are written in several pieces.

    Such a file is written afresh, with its comments at the top.
    """
    import tomlkit

    data = parsed(text)
    for path, value in wanted.items():
        _put(data, path, value)
    plain = tomlkit.dumps(data)
    meaning = _meaning(plain)
    with suppress(Exception):  # What tomlkit raises then is of no one kind.
        document = tomlkit.parse(text)
        for path, value in wanted.items():
            if _put(document, path, value):  # A removal leaves its indexes stale.
                document = tomlkit.parse(document.as_string())
        if _meaning(kept := document.as_string()) == meaning:
            return kept
    return "".join(f"{note}\n" for note in re.findall(_STRING_OR_COMMENT, text) if note) + plain


def _put(document: Any, path: tuple[str, ...], value: object) -> bool:
    """Set or drop one flag, however it is spelt, and say whether anything was removed."""
    tables, (*names, flag) = [document], path
    for name in names:
        if value is not None and not any(name in map(spelling, table) for table in tables):
            tables[-1][name] = {}
        tables = [table[key] for table in tables for key in table if spelling(key) == name]
        if not all(isinstance(table, dict) for table in tables):
            raise BadInput(f"[{name}] must be a table")
    places = [(table, key) for table in tables for key in table if spelling(key) == flag]
    if value is not None:
        table, key = places.pop() if places else (tables[-1], flag)
        table[key] = value
    for table, key in places:
        del table[key]
    return bool(places)


def _meaning(text: str) -> str:
    """Equal for texts that hold the same values. An empty table is as good as none."""
    import json

    return json.dumps(_filled(parsed(text)), sort_keys=True, default=str)


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    values = ((name, _filled(one) if isinstance(one, dict) else one) for name, one in table.items())
    return {name: value for name, value in values if value != {}}


def spelling(key: str) -> str:
    return key.strip().lower().replace("_", "-")
