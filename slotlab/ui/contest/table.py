"""The league table, large enough for the back of a hall."""

from collections.abc import Sequence
from math import isnan
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from slotlab.contest import wording
from slotlab.contest.league import Row
from slotlab.lab.results import Difference
from slotlab.text.messages import tr
from slotlab.text.numbers import amount, beside
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.painting import LEFT, RIGHT, Canvas, dot, draw_text, fill, line
from slotlab.ui.kit.theme import font, theme

_EDGES = (
    0,
    0.085,
    0.11,
    0.47,
    0.59,
    0.62,
    0.77,
    0.985,
)  # of the place, name, regret, interval and gap, with two spaces
_Index = QModelIndex | QPersistentModelIndex


def _cells(area: QRectF) -> list[QRectF]:
    xs = [area.left() + edge * area.width() for edge in _EDGES]
    return [QRectF(xs[n], area.top(), xs[n + 1] - xs[n], area.height()) for n in (0, 2, 3, 5, 6)]


class Headings(Canvas):
    """The words above the table's columns."""

    def __init__(self) -> None:
        super().__init__(tr("Headings"))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        _, name, regret, interval, gap = _cells(area.adjusted(0, 0, -theme.px(0.6), 0))  # less the scroll bar
        for box, words, align in (
            (name, tr("Player"), LEFT),
            (name | regret, tr("Regret"), RIGHT),
            (interval | gap, tr("Behind the best entry"), RIGHT),
        ):
            draw_text(painter, box, words, theme.px(0.9), theme.colour("muted"), align)


class _RowPainter(QStyledItemDelegate):
    """Draws each row, with its paired interval on a scale that all the rows share."""

    rows: Sequence[Row] = ()
    reach = 1.0  # the gap at the right end of that scale

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, theme.px(2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, area, size = self.rows[index.row()], QRectF(option.rect), theme.px(1.2)
        place, name, regret, interval, gap = _cells(area)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            fill(painter, area, theme.colour("raised"), theme.px(0.4))
        is_new_place = row.place > 1 and not any(above.place == row.place for above in self.rows[: index.row()])
        if is_new_place or not row.result:
            line(painter, area.topLeft(), area.topRight(), theme.colour("line"), 2)  # a tie has no line through it
        own = row.player.algorithm.colour
        ink = theme.colour("you" if row.place == 1 else "text" if row.file or own is None else own)
        draw_text(painter, place, wording.place_of(row), size, ink, RIGHT, bold=True)
        if row.result and row.message:
            draw_text(painter, name, tr("prints"), theme.px(0.8), theme.colour("muted"), RIGHT)
            name.setRight(name.right() - theme.px(3))
        draw_text(painter, name, row.player.label, size, ink, bold=bool(row.file))
        if row.result:
            draw_text(painter, regret, beside(row.result.regret, row.result.regret), size, ink, RIGHT, bold=True)
            draw_text(painter, gap, wording.gap_of(row), theme.px(1.05), theme.colour("text"), RIGHT)
            if row.behind:
                self._draw_interval(painter, interval, row.behind)
        else:
            painter.setFont(font(theme.px(0.8)))
            painter.setPen(theme.colour("bad" if row.failed else "muted"))
            message = row.message.removeprefix(f"{Path(row.file).name}, ")
            short = painter.fontMetrics().elidedText(
                message, Qt.TextElideMode.ElideRight, int(1.7 * (regret | gap).width())
            )
            painter.drawText(regret | gap, LEFT | Qt.TextFlag.TextWordWrap, short)
        painter.restore()

    def _draw_interval(self, painter: QPainter, box: QRectF, gap: Difference) -> None:
        """It touches the upright line if it cannot be told from the best entry."""

        def at(value: float) -> QPointF:
            share = min(1, max(0, 0.2 + 0.8 * value / self.reach))
            return QPointF(box.left() + share * box.width(), box.center().y())

        zero, margin = at(0).x(), 0 if isnan(gap.margin) else gap.margin
        line(painter, QPointF(zero, box.top()), QPointF(zero, box.bottom()), theme.colour("edge"), 1)
        colour = theme.colour("you" if gap.is_tie else "muted")
        line(painter, at(gap.mean - margin), at(gap.mean + margin), colour, theme.px(0.2))
        dot(painter, at(gap.mean), theme.px(0.24), colour)


class LeagueTable(QListView):
    """A list of rows. The one that is picked stays picked as it moves up and down."""

    picked = Signal()

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        named(self, tr("League table"))
        self._lines, self._painter = QStringListModel(self), _RowPainter(self)
        self.setModel(self._lines)
        self.setItemDelegate(self._painter)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListView { border: none; }")
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def row(self) -> Row | None:
        return next((self._painter.rows[index.row()] for index in self.selectedIndexes()), None)

    def show_rows(self, rows: Sequence[Row]) -> None:
        picked, scrolled = self.row, self.verticalScrollBar().value()
        was_in_view = self.viewport().rect().intersects(self.visualRect(self.currentIndex()))
        gaps = sorted(row.behind.mean for row in rows if row.behind and row.behind.mean > 0)
        self._painter.rows, self._painter.reach = rows, 2 * gaps[len(gaps) // 2] if gaps else 1
        self._lines.setStringList(list(map(_spoken, rows)))
        if picked and rows:
            self.setCurrentIndex(self._lines.index([row.seat for row in rows].index(picked.seat)))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if picked and was_in_view:
            self.scrollTo(self.currentIndex())


def _spoken(row: Row) -> str:
    """The label comes first, so that typing a name finds its row."""
    regret = amount(row.result.regret) if row.result else ""
    return ", ".join(filter(None, [row.player.label, wording.place_of(row), regret, wording.gap_of(row), row.message]))
