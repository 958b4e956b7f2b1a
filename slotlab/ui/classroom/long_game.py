"""The reveal's last page: the room sorted into its rules, and their long game against UCB."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from slotlab.classroom.projector.long_game import KIND_COLOURS, long_game_figure, single_games
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.rules.ending import UCB_COLOUR
from slotlab.classroom.rules.outlook import Fates
from slotlab.display.colours import Colour
from slotlab.model.players.ucb import UCB
from slotlab.teaching.rules import KINDS
from slotlab.text.messages import tr
from slotlab.text.numbers import percent, written
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.figure_view import plot_of
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import column, panel, row, sized
from slotlab.ui.kit.painting import RIGHT, Canvas, draw_text
from slotlab.ui.kit.theme import theme


class RuleList(Canvas):
    """Each kind of rule with its head count, and how its single games went."""

    def __init__(self) -> None:
        super().__init__(tr("The room's rules"))
        self.rows: list[tuple[str, str, str, Colour]] = []  # a name, a count, and a line below them

    def show_fates(self, fates: Fates) -> None:
        played, self.rows = {fate["kind"]: fate for fate in fates["kinds"]}, []
        for kind, name in KINDS.items():
            if fate := played.get(kind):
                self.rows.append(
                    (tr(name), written(fate["students"]), single_games(fate, fates["moves"]), KIND_COLOURS[kind])
                )
            else:
                self.rows.append((tr(name), "0", "", "muted"))
        self.rows.append((tr("No simple rule fits"), written(fates["unfitted"]), "", "muted"))
        if not fates["moves"]:
            self.rows.append((tr(UCB.label), "", tr("stuck in {stuck}", stuck=percent(fates["ucb_stuck"])), UCB_COLOUR))
        describe(self, "; ".join(" ".join(each[:3]) for each in self.rows))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        lines = [2.4 if below else 1.4 for _, _, below, _ in self.rows]
        pitch, top = min(theme.em * 1.6, area.height() / max(1, sum(lines))), 0.0
        size = min(theme.em * 1.15, pitch * 0.9)
        for (name, count, below, colour), height in zip(self.rows, lines, strict=True):
            box = QRectF(0, top + pitch * 0.3, area.width(), pitch)
            draw_text(painter, box.adjusted(0, 0, -2.5 * size, 0), name, size, theme.colour(colour), bold=True)
            draw_text(painter, box, count, size, theme.colour("text"), RIGHT, bold=True)
            draw_text(painter, box.translated(0, pitch), below, size * 0.85, theme.colour("text"), smallest=0.6)
            top += height * pitch


class LongGamePage(QWidget):
    """The lesson in large type, above the figure that bears it out."""

    def __init__(self) -> None:
        super().__init__()
        self.lesson, self.truths = sized(Caption(role="display"), height=2.4), Caption(role="headline")
        self._method, self._chart, self.rules = Caption(), Chart(tr("Figure"), has_cursor=True), RuleList()
        plot = panel(column(sized(self._method, height=1.9), (self._chart, 1), gap=0.3, margin=(0.9, 0.6)), "card")
        rules = column(Caption(tr("Students with each rule"), "title"), self.rules, gap=0.3, margin=(0.9, 0.6))
        self._cards = panel(row((plot, 1), sized(panel(rules, "card"), 23), gap=0.8))
        self.setLayout(column(self.lesson, (self._cards, 1), sized(self.truths, height=3.3), gap=0.4))

    def show_report(self, report: ClassReport) -> None:
        fates = report["fates"]
        figure = long_game_figure(report, fates) if fates else None
        self._cards.setVisible(bool(figure))
        self.lesson.setText(figure.title if figure else tr("The room's rules are playing the long game…"))
        self.truths.setText(figure.caption if figure else "")
        if fates and figure:
            self._method.setText(figure.assumption)
            self._chart.show_curves(*plot_of(figure), figure.notes)
            self.rules.show_fates(fates)
