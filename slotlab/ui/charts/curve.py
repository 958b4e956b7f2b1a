"""A line on a chart, and the labels at the lines' ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from slotlab.display.colours import Colour
from slotlab.model.regret import Floats
from slotlab.ui.charts.markers import draw_marker
from slotlab.ui.kit.painting import draw_text, fill, line, text_width
from slotlab.ui.kit.theme import theme

_SMALLEST = 0.85  # of a label's size; one that is still too wide takes two lines

BAND_ALPHA = 0.2


class Curve(NamedTuple):
    """A named line of points, and how it is drawn."""

    label: str
    colour: Colour
    x: Floats
    y: Floats
    value: str = ""  # follows the label
    leading: bool = False  # the one to look at first
    guide: bool = False  # theory rather than data: thin and dashed
    band: tuple[Floats, Floats] | None = None

    def named(self, value: str) -> str:
        """A colon keeps a label such as "M=5" apart from the number after it."""
        return f"{self.label}{':' if re.search(r'[0-9].?$', self.label) else ''} {value}" if value else self.label

    def pen(self) -> QPen:
        width = theme.em * (0.1 if self.guide else 0.26 if self.leading else 0.17)
        style = Qt.PenStyle.DashLine if self.guide else Qt.PenStyle.SolidLine
        return QPen(theme.colour(self.colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)

    def band_outline(self) -> tuple[Floats, Floats]:
        assert self.band
        return np.concatenate([self.x, self.x[::-1]]), np.concatenate([self.band[0], self.band[1][::-1]])


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Places as near to the wanted ones as can be, at least `gap` apart and in the same order."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    clusters: list[list[float]] = []

    def start(cluster: list[float]) -> float:
        span = gap * (len(cluster) - 1)
        return max(low, min(sum(cluster) / len(cluster) - span / 2, high - span))

    for index in order:
        clusters.append([wanted[index]])
        while len(clusters) > 1 and start(clusters[-2]) + gap * len(clusters[-2]) > start(clusters[-1]):
            clusters[-2:] = [clusters[-2] + clusters[-1]]
    places = [start(cluster) + gap * n for cluster in clusters for n in range(len(cluster))]
    return [places[order.index(index)] for index in range(len(wanted))]


def draw_end_labels(
    painter: QPainter, ends: Sequence[tuple[Curve, QPointF]], area: QRectF, after: float | None = None
) -> list[tuple[QRectF, str]]:
    """Names each curve where it ends, so that colour is never the only cue. Returns each label with its box."""
    drawn = []
    pitch = min(theme.px(1.2), area.height() / len(ends))
    size, left = min(theme.em, pitch * 0.9), (after or max(point.x() for _, point in ends)) + theme.em
    room = area.right() - left
    wraps = 2 * pitch * len(ends) <= area.height() and any(_too_wide(curve, size, room) for curve, _ in ends)
    gap = 2 * pitch if wraps else pitch
    places = spread([point.y() for _, point in ends], gap, area.top() + gap / 2, area.bottom() - gap / 2)
    for (curve, point), y in sorted(zip(ends, places, strict=True), key=lambda end: end[0][0].leading):
        colour = theme.colour(curve.colour)
        if abs(y - point.y()) > gap / 3 or left - point.x() > theme.px(1.5):
            line(painter, point, QPointF(left - theme.px(0.2), y), theme.colour(curve.colour, 0.55), 1)
        if not curve.guide:
            draw_marker(painter, point, theme.em * (0.38 if curve.leading else 0.3), curve.colour)
        words = curve.named(curve.value)
        lines = _halves(words) if wraps and _too_wide(curve, size, room) else [words]
        for place, text in enumerate(lines):
            box = QRectF(left, y + pitch * (place - len(lines) / 2), room, pitch)
            behind = QRectF(left, box.center().y() - size * 0.4, text_width(text, size, True), size * 0.8)
            fill(painter, behind, theme.colour("card"))  # or a grid line would strike it through
            draw_text(painter, box, text, size, colour, bold=not curve.guide, smallest=_SMALLEST)
            drawn.append((QRectF(left, box.top(), behind.width(), pitch), curve.label))
    return drawn


def _too_wide(curve: Curve, size: float, room: float) -> bool:
    return text_width(curve.named(curve.value), size * _SMALLEST, not curve.guide) > room


def _halves(text: str) -> list[str]:
    words = text.split(" ")
    splits = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)), default=[text])
