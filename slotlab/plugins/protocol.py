"""What passes between slotlab and the process that hosts a plug-in."""

import pickle
from pathlib import Path
from typing import IO, Any, NamedTuple

_START = b"\0"  # of each message; anything else is Python's last words, as it stops a host that has hung or crashed


class Source(NamedTuple):
    """A plug-in as it was when it was loaded, whatever has happened to its files since."""

    path: Path
    name: str
    code: bytes  # its file's text, or a pickled function or class
    pickled: bool
    helpers: dict[str, bytes]  # the files beside it that it imports, by path


class Hosted(NamedTuple):
    """Stands for a function that stays in the host."""

    attribute: str
    parameter: int | None = None  # its place, if the function is a parameter's and not the record's


class HostEnded(Exception):
    """The other end has gone. The argument is whatever it wrote as it went."""


def send(pipe: IO[bytes], *message: Any) -> None:
    pipe.write(_START + pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    if (first := pipe.read(1)) != _START:
        raise HostEnded((first + pipe.read()).decode("ascii", "replace"))
    return pickle.load(pipe)
