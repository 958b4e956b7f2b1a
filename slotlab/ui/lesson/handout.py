"""A whole lesson as a PDF, drawn with no display."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from slotlab.reading.lesson_file import LessonPage
from slotlab.ui.charts.figure_file import SLIDE, save_pages, start_without_display
from slotlab.ui.kit.theme import em_for_a_room, theme
from slotlab.ui.kit.worker import Worker
from slotlab.ui.lesson.body import Lecture
from slotlab.ui.lesson.deck import Deck


def write_handout(pages: Sequence[LessonPage], path: Path, progress: Callable[[float], object]) -> None:
    """`progress` hears the share that is done."""
    start_without_display()
    theme.em, theme.still = em_for_a_room(SLIDE.width(), SLIDE.height()), True
    theme.smallest_text = theme.px(0.8)
    QApplication.setPalette(theme.palette())
    deck = Deck(pages, Lecture(services=None))
    deck.setStyleSheet(theme.style_sheet())
    deck.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    deck.setFixedSize(SLIDE.size())
    deck.show()
    places = [(number, stage) for number, page in enumerate(pages) for stage in _stages_to_print(page)]

    def draw(index: int, painter: QPainter, area: QRectF) -> None:
        progress(index / len(places))
        _settle_at(deck, *places[index])
        deck.draw_slide(painter, area)

    try:
        save_pages([partial(draw, index) for index in range(len(places))], path)
    finally:
        Worker.shut_down_all()


def _stages_to_print(page: LessonPage) -> list[int]:
    """The last that has each caption."""
    changes = [n for n, (stage, following) in enumerate(pairwise(page.stages)) if stage.caption != following.caption]
    return [*changes, len(page.later)]


def _settle_at(deck: Deck, number: int, stage: int) -> None:
    deck.go_to(number, stage)
    while any(worker.busy for worker in deck.findChildren(Worker)):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
