"""What a phone may say. docs/class-protocol.md describes both directions."""

import json
from typing import NamedTuple

LONGEST_MESSAGE = 1024  # bytes


class Join(NamedTuple):
    """Asks for a seat. With a token of the phone's own making, asking twice gets the same one."""

    room: str
    name: str = ""
    simulated: bool = False
    token: str = ""


class Resume(NamedTuple):
    """Asks for a seat back."""

    token: str


class Pull(NamedTuple):
    """Pulls a machine."""

    heat: int
    n: int  # the student's n-th pull of this heat
    machine: int  # from 1, as the student sees them


class Ping(NamedTuple):
    """Asks for a view, to show that the connection is alive."""


Message = Join | Resume | Pull | Ping
_KINDS: dict[str, type[Message]] = {"join": Join, "resume": Resume, "pull": Pull, "ping": Ping}


def read_message(text: str) -> Message | None:
    """None for anything but a well-formed message."""
    try:
        fields = json.loads(text)
        kind = _KINDS[fields.pop("type")]
        message = kind(**fields)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return message if list(map(type, message)) == list(kind.__annotations__.values()) else None


def write_message(kind: str, **fields: object) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))
