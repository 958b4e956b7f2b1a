"""A lesson's pages, one stage at a time."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRectF, Signal
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QStackedWidget, QWidget

from slotlab.reading.lesson_file import LessonPage
from slotlab.text.messages import tr
from slotlab.ui.charts.chart import drawn_for_a_file
from slotlab.ui.kit.accessible import announce, named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, label, panel, row, sized
from slotlab.ui.kit.theme import theme
from slotlab.ui.lesson.body import Body, Lecture
from slotlab.ui.lesson.class_body import ClassBody
from slotlab.ui.lesson.figure_body import FigureBody
from slotlab.ui.lesson.game_body import GameBody
from slotlab.ui.lesson.lines import Lines
from slotlab.ui.lesson.long_game_body import LongGameBody
from slotlab.ui.lesson.playback_bodies import ProofBody, WatchBody

_BODIES: dict[str, type[Body]] = {  # the rest are figures
    "play": GameBody,
    "class": ClassBody,
    "long-game": LongGameBody,
    "watch": WatchBody,
    "proof": ProofBody,
}


class Deck(QWidget):
    """A title and a caption, over a page's picture and its lines. Each picture is built when it is first reached."""

    closed = Signal()
    failed = Signal(str)

    def __init__(self, pages: Sequence[LessonPage], lecture: Lecture) -> None:
        super().__init__()
        self.pages, self.lecture = pages, lecture
        self.number = self.stage = 0  # from 0
        self._bodies: dict[int, Body] = {}
        self._stack, self.lines = QStackedWidget(), sized(Lines(), width=23)
        self.title, self.caption = Caption(role="display"), sized(Caption(role="lead"), height=2.9)
        self.machines, self.count = Caption(role="muted"), label(role="muted")
        self._buttons = (
            named(button("‹", partial(self.step, -1), "chip"), tr("Back")),
            named(button("›", partial(self.step, 1), "chip"), tr("Next")),
            named(button("✕", self.closed.emit, "chip"), tr("Leave the lesson")),
        )
        self._heading = panel(column(self.title, self.caption, gap=0))
        foot = row((self.machines, 1), self._buttons[0], self.count, *self._buttons[1:], gap=0)
        middle = row((self._stack, 1), self.lines)
        self.setLayout(column(self._heading, (middle, 1), foot, gap=0.2, margin=(1.2, 0.35)))

    @property
    def body(self) -> Body:
        return self._bodies[self.number]

    @property
    def page(self) -> LessonPage:
        """At the stage on show."""
        return self.pages[self.number].stages[self.stage]

    def step(self, by: int) -> None:
        """To the next stage or the one before, on whichever page that is."""
        if self.body.take_step(by):
            return
        if 0 <= self.stage + by < len(self.pages[self.number].stages):
            self.go_to(self.number, self.stage + by)
        elif 0 <= self.number + by < len(self.pages):
            self.go_to(self.number + by, 0 if by > 0 else len(self.pages[self.number + by].later))

    def go_to(self, number: int, stage: int) -> None:
        before = self.page.picture if number == self.number else None
        if number != self.number:
            self.leave()
        self.number, self.stage = number, stage
        if self.page.picture == before and number in self._bodies:
            self._show_words()  # whatever the lecturer has done to the picture stays
        else:
            self.enter()

    def enter(self) -> None:
        if self.number not in self._bodies:
            first = self.pages[self.number]
            body = self._bodies[self.number] = _BODIES.get(first.show, FigureBody)(first, self.lecture)
            body.described.connect(self.machines.setText)
            body.failed.connect(self.failed)
            self._stack.addWidget(body)
        self._stack.setCurrentWidget(self.body)
        self.setFocus()
        self.body.show_stage(self.page)
        self._show_words()

    def leave(self) -> None:
        if self.number in self._bodies:
            self.body.leave()

    def draw_slide(self, painter: QPainter, area: QRectF) -> None:
        """What is on show, without the controls."""
        controls = [widget for widget in (*self._buttons, *self.body.controls) if not widget.isHidden()]
        for widget in controls:
            widget.hide()
        scale = min(area.width() / self.width(), area.height() / self.height())
        painter.fillRect(area, theme.colour("page"))
        painter.save()
        painter.translate(area.center() - QRectF(self.rect()).center() * scale)
        painter.scale(scale, scale)
        with drawn_for_a_file(self.body):
            self.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
        painter.restore()
        for widget in controls:
            widget.show()

    def _show_words(self) -> None:
        page, whole = self.page, self.pages[self.number].stages[-1].lines
        self.title.setText(tr(page.title))
        self.caption.setText(tr(page.caption))
        self._heading.setVisible(not self.body.fills_the_page)
        self.lines.setVisible(bool(whole) and not self.body.fills_the_page)
        self.lines.show_lines(whole, len(page.lines))
        self.count.setText(f"{self.number + 1} / {len(self.pages)}")
        announce(self, f"{self.title.text()}. {self.caption.text()}")
