"""A figure that answers a question in the background, and sharpens as the runs come in."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from slotlab.lab.question import Answer, Question, answer
from slotlab.text.messages import tr
from slotlab.ui.charts.figure_view import FigureView
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.layout import label, row, sized
from slotlab.ui.kit.worker import Worker


class LiveFigure(FigureView):
    """A figure view that is asked questions, with a progress bar."""

    answered = Signal(object)  # with every Answer that brought a figure

    def __init__(self) -> None:
        super().__init__()
        self.worker = Worker(self)
        self.worker.reported.connect(self._show_answer)
        self.worker.finished.connect(self._show_answer)
        self.worker.failed.connect(self._fail)
        self._stage = label(role="muted")
        self._bar = sized(named(QProgressBar(textVisible=False, maximum=1000), tr("Progress")), 6)
        self._bar.hide()
        self.heading.addLayout(row(self._stage, self._bar))
        self._asked: Question | None = None
        self._next: Question | None = None
        self._drawn = True

    def ask(self, question: Question) -> None:
        """While a slider is dragged, each question gets one figure drawn before the latest replaces it."""
        if self.worker.busy and not self._drawn and self._asked and _is_quick(self._asked):
            self._next = question
            return
        self._asked, self._next, self._drawn = question, None, False
        self.worker.start(partial(answer, question))

    def stop(self) -> None:
        self.worker.cancel()
        self._next = None
        self._bar.hide()
        self._stage.clear()

    def _show_answer(self, news: Answer) -> None:
        self._stage.setText(news.stage if news.compiling else "")
        self._bar.setValue(round(news.share * 1000))
        self._bar.setVisible(self.worker.busy)
        self._drawn |= news.compiling  # so that the next question does not wait behind a compiler
        if news.figure:
            self._drawn = True
            self.show_figure(news.figure)
            self.answered.emit(news)
        if self._drawn and self._next:
            self.ask(self._next)

    def _fail(self, message: str) -> None:
        waiting = self._next
        self.stop()
        self.show_message(message)
        self.title.setText(tr("This cannot be run. See below."))
        if waiting:
            self.ask(waiting)


def _is_quick(question: Question) -> bool:
    scenario = question.scenario
    return question.view != "sweep" and scenario.pulls * len(scenario.machines) <= 50_000
