"""The one error that reaches users as a message rather than a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user gave us cannot be used. The message names the cause."""


def quoted(text: object) -> str:
    """A user's words, short enough for a message."""
    words = str(text)
    return f"'{words}'" if len(words) <= 60 else f"'{words[:57]}...'"


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """An error that suggests the nearest known name, or lists them all."""
    names = list(known)
    nearest = get_close_matches(name[:60].lower(), names, n=1)
    if nearest:
        advice = f"Did you mean '{nearest[0]}'?"
    else:
        advice = f"Choose from: {', '.join(names)}." if names else "It takes none."
    return InputError(f"Unknown {what} {quoted(name)}. {advice}")
