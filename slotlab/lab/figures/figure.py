"""A figure as plain data: what the Lab draws, saves as a picture, and exports as numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from slotlab.display.colours import Colour
from slotlab.model.players.player import Player
from slotlab.model.regret import Floats


class Series(NamedTuple):
    """One curve."""

    label: str
    player: int | None  # whose colour it takes
    x: Floats
    y: Floats
    value: str = ""
    band: tuple[Floats, Floats] | None = None
    guide: bool = False  # theory; it never sets the range of an axis
    colour: Colour = "text"  # of a series that is no player's


class Figure(NamedTuple):
    """Some curves, their axes, and the words around them."""

    title: str
    caption: str  # computed from the numbers
    players: Sequence[Player]
    series: Sequence[Series]
    x_unit: str
    columns: Sequence[tuple[str, Sequence[float] | Sequence[str]]]  # its numbers, under their headings
    log_x: bool = False
    log_y: bool = False
    y_scale: str = "number"  # or "percent", or "none" for rows that stand on their own base lines
    x_end: float = 0  # the axis reaches at least this far
    assumption: str = ""  # the scale that the players were told
