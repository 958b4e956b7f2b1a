"""What the server is asked to do, and what it answers once it is listening."""

from typing import Any, NamedTuple

from slotlab.text.notation import ENGLISH
from slotlab.text.skins import USUAL

RESTART = "#restart"  # from the window: another server will take this one's place, so the room is not closing


class Options(NamedTuple):
    """How to open a room."""

    scenario: dict[str, Any]  # as in a scenario file
    host: str = ""  # empty: the likeliest address
    port: int | None = None  # None: the usual one, or the next that is free
    public_url: str = ""
    typed_names: bool = False
    skin: str = USUAL
    start: bool = False
    resume: int = 0  # a class in the library, which brings its own scenario
    language: str = ENGLISH  # the instructor's, and that of a phone whose own we lack


class Opened(NamedTuple):
    """Where an open room can be joined."""

    class_id: int
    address: str
    code: str
    secret: str

    @property
    def join_url(self) -> str:
        return f"{self.address}?room={self.secret}"

    @property
    def short_address(self) -> str:
        return self.address.removeprefix("http://").removesuffix("/")
