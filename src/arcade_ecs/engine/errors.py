"""The error that users see, and help with wording it."""

from collections.abc import Iterable

QUOTE_LIMIT = 40


class BadInput(ValueError):
    """Something a user typed or supplied is wrong. The message names the cause and the fix."""


def quoted(value: object) -> str:
    """A user's value, short and free of control codes, for use in a message."""
    text = str(value)
    if len(text) > QUOTE_LIMIT:
        text = text[:QUOTE_LIMIT] + "..."
    return repr(text)


def nearest(word: str, choices: Iterable[str], likeness: float = 0.0) -> str | None:
    """The choice that looks most like the word, if it is at least that alike (0 to 1)."""
    from difflib import get_close_matches  # Only mistakes pay for the import.

    matches = get_close_matches(word[:QUOTE_LIMIT].lower(), list(choices), n=1, cutoff=likeness)
    return matches[0] if matches else None


def not_an_instance(given: object, wanted: str) -> TypeError:
    """The error for an author who has left out the brackets, or given something else."""
    if isinstance(given, type):
        return TypeError(f"{given.__name__} is a class; write {given.__name__}(...) for {wanted}")
    return TypeError(f"{given!r} is not {wanted}")


def unknown(kind: str, word: object, choices: Iterable[str]) -> BadInput:
    """The error for a mistyped name, with the nearest valid one."""
    guess = nearest(str(word), choices)
    advice = f"; did you mean '{guess}'?" if guess else ""
    return BadInput(f"unknown {kind} {quoted(word)}{advice}")
