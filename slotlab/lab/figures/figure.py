"""A figure as plain data: what the Lab draws, saves as a picture, and exports as numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from slotlab.display.colours import Colour
from slotlab.model.players.player import Player
from slotlab.model.regret import Floats

_RUNAWAY = 4  # times the middle curve
_NEAR = 2.5  # times the curve below; so close, it flattens nothing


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
    heading: str = ""  # of a guide's column in an export, which stays in English


class Note(NamedTuple):
    """Words on a plot. They point at (x, y) or, with no y, label a shaded stretch that ends at x."""

    text: str
    x: float
    y: float | None = None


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
    y_top: float = 0  # where the axis ends, if curves are to leave the top of the plot
    notes: Sequence[Note] = ()
    y_reach: float = 0  # the axis reaches at least this high
    y_range: tuple[float, float] | None = None  # both ends of the axis, if they were chosen


def top_below_runaways(series: Sequence[Series]) -> float:
    """A `y_top` that lets a curve far above the middle one leave the plot, or 0 if there is none."""
    peaks = sorted(peak for curve in series if not curve.guide and (peak := float(curve.y.max())) > 0)
    kept = [peak for peak in peaks if peak <= _RUNAWAY * peaks[(len(peaks) - 1) // 2]]
    while len(kept) < len(peaks) and peaks[len(kept)] <= _NEAR * kept[-1]:
        kept.append(peaks[len(kept)])
    return 1.5 * kept[-1] if len(kept) < len(peaks) else 0
