"""The one error that reaches users as a message rather than a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

from slotlab.text.messages import tr


class InputError(ValueError):
    """Something the user gave us cannot be used. The message names the cause."""


def quoted(text: object) -> str:
    """A user's words, short enough for a message."""
    words = str(text)
    return f"'{words}'" if len(words) <= 60 else f"'{words[:57]}...'"


def unknown_name(complaint: str, name: str, known: Iterable[str], **values: object) -> InputError:
    """An error that suggests the nearest known name, or lists them all. `complaint` is a `tr_later` with a {name}."""
    names = list(known)
    if nearest := get_close_matches(name[:60].lower(), names, n=1):
        advice = tr("Did you mean '{name}'?", name=nearest[0])
    else:
        advice = tr("Choose from: {names}.", names=", ".join(names)) if names else tr("It takes none.")
    return InputError(" ".join([tr(complaint, name=quoted(name), **values), advice]))
