"""The last page of a visit: two crowds at the end of a very long day, and the coins that they missed."""

from collections.abc import Callable
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from slotlab.booth.long_day import CROWD, LongDay, Way
from slotlab.display.face import Face
from slotlab.text.messages import tr
from slotlab.ui.booth.picture import Picture, draw_machine
from slotlab.ui.booth.touch import TouchPage, centred, touch_button
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import column, row, sized
from slotlab.ui.kit.painting import CENTRE, dot, draw_image, draw_text, line
from slotlab.ui.kit.theme import theme
from slotlab.ui.machines.cabinet import Pose

_ABREAST, _HEAD, _COIN = 10, 23, 27
_COLUMN = _ABREAST * _HEAD
_HEAP_MIDDLE, _FLOOR = 615, 365


class WayCard(QFrame):
    """One way of playing: its crowd at the best machine and at a worse one, and its heap of missed coins."""

    def __init__(self, who: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self._who = who
        self.way: Way | None = None
        self.name, self.rule = centred("", "display", 2.2), centred("", "muted", 2.4)
        self.picture = Picture(tr("The end of a very long day"), self._paint, width=710)
        self.setLayout(column(self.name, self.rule, (self.picture, 1), gap=0.1, margin=(0.9, 0.5)))

    def show_way(self, way: Way | None) -> None:
        self.way = way
        self.name.setText("" if not way else tr("{way} wins", way=way.name) if way.wins else way.name)
        self.rule.setText(way.rule if way else "")
        describe(self.picture, ", ".join(map(" ".join, _counts(way))) if way else "")
        self.picture.update()

    def _paint(self, painter: QPainter) -> None:
        if not (way := self.way):
            return
        best = Face(1, win_or_lose=True, pulls=1, total=1, recent=(1,), latest=True)
        draw_machine(painter, 45, 0, 0.52, best, Pose(celebrates=True))
        draw_machine(painter, 295, 0, 0.52, best._replace(number=2, total=0, recent=(0,)), Pose())
        # These hide the numbers, which are not those of the game just played.
        draw_image(painter, QRectF(87, -8, 58, 58), "star")
        dot(painter, QPointF(366, 22), 12, theme.colour("plate"))
        _draw_crowd(painter, 0, CROWD - way.astray, self._who)
        _draw_crowd(painter, 250, way.astray, "sad")
        _draw_heap(painter, way.heap)
        boxes = (QRectF(0, 372, _COLUMN, 40), QRectF(250, 372, _COLUMN, 40), QRectF(_HEAP_MIDDLE - 95, 372, 190, 40))
        colours = ("good", "bad" if way.astray else "muted", "text" if way.wins else "bad")
        for box, (number, words), colour in zip(boxes, _counts(way), colours, strict=True):
            draw_text(painter, box, number, 38, theme.colour(colour), CENTRE, True)
            draw_text(painter, box.translated(0, 32), words, 22, theme.colour(colour), CENTRE)


def _counts(way: Way) -> list[tuple[str, str]]:
    return [
        (str(CROWD - way.astray), tr("at the best")),
        (str(way.astray), tr("stuck here") if way.stuck else tr("at a worse one")),
        (way.missed, tr("coins missed")),
    ]


def _draw_crowd(painter: QPainter, left: float, count: int, who: str) -> None:
    for place in range(count):
        rank, file = divmod(place, _ABREAST)
        indent = (_ABREAST - min(_ABREAST, count - rank * _ABREAST)) / 2
        draw_image(painter, QRectF(left + (indent + file) * _HEAD, 135 + rank * _HEAD, _HEAD, _HEAD), who)


def _draw_heap(painter: QPainter, count: int) -> None:
    """Faded and struck out, or the larger heap would look like the prize."""
    base = ceil((sqrt(8 * count + 1) - 1) / 2)
    places = [(level, along) for level in range(base) for along in range(base - level)]
    for level, along in places[:count]:
        left = _HEAP_MIDDLE + (along - (base - level) / 2) * _COIN
        box = QRectF(left, _FLOOR - (level + 1) * _COIN, _COIN, _COIN)
        painter.setOpacity(0.6)
        draw_image(painter, box, "win", theme.skin.folder)
        painter.setOpacity(1)
        line(painter, box.bottomLeft() + QPointF(4, -4), box.topRight() + QPointF(-4, 4), theme.colour("bad"), 3)


class EndingPage(TouchPage):
    """The visitor's way beside UCB's, and one sentence on what UCB does."""

    def __init__(self, finish: Callable[[], object]) -> None:
        super().__init__()
        self.day: LongDay | None = None
        self.cards = WayCard("visitor"), WayCard("robot")
        self.legend, self.moral = centred("", "lead", 1.7), sized(Caption(role="display"), height=4.4)
        self.finish = touch_button(tr("Finish"), finish, "primary")
        ways = row(*((each, 1) for each in self.cards), gap=0.8)
        foot = row((self.finish, 1), (self.moral, 5), gap=1)  # away from the button before, which may be hit twice
        self.turning = [ways, foot]
        self.setLayout(column(self.legend, (ways, 1), foot, gap=0.4))

    def show_day(self, day: LongDay | None) -> None:
        """None while it is being played."""
        self.day = day
        self.legend.setText(day.legend if day else "")
        self.moral.setText(day.moral if day else "")
        for place, each in enumerate(self.cards):
            each.show_way(day.ways[place] if day else None)
