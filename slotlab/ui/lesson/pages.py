"""The live body of each kind of lesson page."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from slotlab.display.colours import player_colours
from slotlab.lab.dials import Dial, dials_of
from slotlab.lab.lessons import question_for, slider_keys
from slotlab.lab.question import dials_for
from slotlab.model.game import Game
from slotlab.reading.lesson_file import LessonPage
from slotlab.ui.charts.dial_panel import DialPanel
from slotlab.ui.charts.live_figure import LiveFigure
from slotlab.ui.charts.regret_pane import RegretPane
from slotlab.ui.kit.layout import column, row
from slotlab.ui.play.screen import PlayScreen
from slotlab.ui.screen import Services
from slotlab.ui.watch.playback import Playback
from slotlab.ui.watch.proof.view import ProofView
from slotlab.ui.watch.stage import Stage
from slotlab.ui.watch.transport import Transport


class Body(QWidget):
    """What a lesson's page shows under its caption, with any sliders that it asks for."""

    def __init__(self, page: LessonPage, services: Services) -> None:
        super().__init__()
        self.page = page
        self.dials = DialPanel(across=True)
        self.dials.turned.connect(self.turn)

    def show_dials(self, dials: Sequence[Dial]) -> None:
        wanted = slider_keys(self.page)
        self.dials.show_dials([dial for dial in dials if dial.key in wanted])

    def turn(self, dial: Dial, value: float) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError


class PlayBody(Body):
    """A game for the lecturer to play."""

    def __init__(self, page: LessonPage, services: Services) -> None:
        super().__init__(page, services)
        self.play = PlayScreen(services, bare=True)
        self.play.start(replace(page.scenario, title=page.title or page.scenario.title), page.open_book)
        self.setLayout(column(self.play))

    def enter(self) -> None:
        self.play.enter()

    def leave(self) -> None:
        self.play.leave()


class PlaybackBody(Body):
    """A game of auto-players that plays itself. The last of them is the one watched."""

    def __init__(self, page: LessonPage, services: Services) -> None:
        super().__init__(page, services)
        self.playback = Playback(self)
        self.playback.moved.connect(self.refresh)
        self.playback.failed.connect(services.notice.post)
        self.transport = Transport(self.playback, has_speed=False)
        self.playback.pacer.rate = page.speed or 1
        self._begun = False

    def refresh(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        if not self._begun:
            self._begun = True
            self.playback.load(Game(self.page.scenario), self.page.start)
            self.show_dials(dials_of(self.page.scenario))
        else:
            self.playback.seek(self.page.start)
        if self.page.speed and self.page.start < self.page.scenario.pulls:
            self.playback.play()
        self.transport.run.setFocus()

    def leave(self) -> None:
        self.playback.stop()


class WatchBody(PlaybackBody):
    """An auto-player at the levers, beside the regret plot."""

    def __init__(self, page: LessonPage, services: Services) -> None:
        super().__init__(page, services)
        self.stage, self.regret = Stage(titled=False), RegretPane(has_choice=False)
        self.setLayout(column((row((self.stage, 3), (self.regret, 2)), 1), self.transport))

    def refresh(self) -> None:
        game, at = self.playback.game, self.playback.at
        self.stage.show_pull(game, len(game.seats) - 1, at, self.playback.calm)
        self.regret.scale_to = game.seats[-1:]
        self.regret.show_game(game, player_colours(game.scenario.players), at, game.seats[-1], revealed=True)


class ProofBody(PlaybackBody):
    """One step of the proof."""

    def __init__(self, page: LessonPage, services: Services) -> None:
        super().__init__(page, services)
        self.proof = ProofView([page.step])
        self.proof.steps[0].enlarge()
        self.setLayout(column((self.proof, 1), row((self.transport, 1), self.dials, gap=1.5)))
        self.transport.setVisible(page.step != 2)  # that step is about many games, not this one

    def refresh(self) -> None:
        self.proof.show_pull(self.playback.game, len(self.playback.game.seats) - 1, self.playback.at)

    def turn(self, dial: Dial, value: float) -> None:
        game = self.playback.game
        scenario = replace(dial.turn(game.scenario, value), seed=game.seed)
        self.playback.load(Game(scenario), self.playback.place)
        self.show_dials(dials_of(scenario))

    def leave(self) -> None:
        super().leave()
        self.proof.stop()


class FigureBody(Body):
    """One of the Lab's figures."""

    def __init__(self, page: LessonPage, services: Services) -> None:
        super().__init__(page, services)
        self.figure, self._question = LiveFigure(), question_for(page)
        self.setLayout(column((self.figure, 1), row(None, self.dials, None)))

    def turn(self, dial: Dial, value: float) -> None:
        self._question = replace(self._question, scenario=dial.turn(self._question.scenario, value))
        self.enter()

    def enter(self) -> None:
        self.figure.ask(self._question)
        self.show_dials(dials_for(self._question))
        for first in list(self.dials.sliders.values())[:1]:
            first.slider.setFocus()

    def leave(self) -> None:
        self.figure.stop()


def body_for(page: LessonPage, services: Services) -> Body:
    return {"play": PlayBody, "watch": WatchBody, "proof": ProofBody}.get(page.show, FigureBody)(page, services)
