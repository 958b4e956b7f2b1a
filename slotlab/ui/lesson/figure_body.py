"""A lesson's page with one of the Lab's figures."""

from dataclasses import replace

from slotlab.lab.dials import Dial
from slotlab.lab.figures.figure import Figure
from slotlab.lab.lessons import question_for
from slotlab.lab.question import dials_for
from slotlab.reading.lesson_file import LessonPage
from slotlab.teaching.machines_in_words import machines_in_words
from slotlab.text.messages import tr
from slotlab.ui.charts.live_figure import LiveFigure
from slotlab.ui.kit.layout import column, row
from slotlab.ui.lesson.body import Body, Lecture


class QuietFigure(LiveFigure):
    """A figure that leaves the talking to the page's caption, and has no error bands to explain."""

    def show_figure(self, figure: Figure) -> None:
        series = figure.series
        if figure.y_scale != "none":  # there the bands are the histograms
            ends_matter = figure.x_unit == tr("pulls")
            series = [each._replace(band=None, value=each.value if ends_matter else "") for each in series]
        super().show_figure(figure._replace(series=series, caption="", assumption=""))
        self.caption.hide()

    def show_message(self, text: str) -> None:
        super().show_message(text)
        self.caption.show()


class FigureBody(Body):
    """The figure, over any sliders that the page asks for."""

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        self.figure, self.question = QuietFigure() if page.caption else LiveFigure(), question_for(page)
        self.setLayout(column((self.figure, 1), row(None, self.dials, None), gap=0.3))

    def show_stage(self, stage: LessonPage) -> None:
        self.page, self.question = stage, question_for(stage)
        if ready := self.lecture.prepared.figures.get(stage.picture):
            self.figure.stop()
            self.figure.show_figure(ready)
        else:
            self.figure.ask(self.question)
        self._show_settings()
        for first in list(self.dials.sliders.values())[:1]:
            first.slider.setFocus()

    def turn(self, dial: Dial, value: float) -> None:
        self.question = replace(self.question, scenario=dial.turn(self.question.scenario, value))
        self.figure.ask(self.question)
        self._show_settings()

    def leave(self) -> None:
        self.figure.stop()

    def _show_settings(self) -> None:
        question = self.question
        self.show_dials(dials_for(question))
        swept = question.sweep[0] if question.view == "sweep" else ""
        self.described.emit(machines_in_words(question.scenario, swept=swept))
