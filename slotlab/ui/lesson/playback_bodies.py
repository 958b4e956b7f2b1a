"""A lesson's pages on which auto-players play. The last of them is the one watched."""

from dataclasses import replace

from slotlab.display.colours import player_colours
from slotlab.lab.dials import Dial, dials_of
from slotlab.model.game import Game
from slotlab.model.scenario import Scenario
from slotlab.reading.lesson_file import LessonPage
from slotlab.teaching.machines_in_words import machines_in_words
from slotlab.ui.charts.regret_pane import RegretPane
from slotlab.ui.kit.layout import column, row
from slotlab.ui.lesson.body import Body, Lecture
from slotlab.ui.watch.playback import Playback
from slotlab.ui.watch.proof.view import ProofView
from slotlab.ui.watch.stage import Stage
from slotlab.ui.watch.transport import Transport


class PlaybackBody(Body):
    """A game that stands at a stage's pull, and may play on from there."""

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        self.playback = Playback(self)
        self.playback.moved.connect(self.refresh)
        self.playback.failed.connect(self.failed)
        self.transport = Transport(self.playback, has_speed=False)
        self.controls = [self.transport]
        self._loaded: Scenario | None = None

    def refresh(self) -> None:
        raise NotImplementedError

    def show_stage(self, stage: LessonPage) -> None:
        self.page, self.playback.pacer.rate = stage, stage.speed or 1
        self._load(stage.scenario, stage.start)
        if stage.speed and not stage.ask and stage.start < stage.scenario.pulls and self.lecture.services:
            self.playback.play()
        self.transport.run.setFocus()

    def turn(self, dial: Dial, value: float) -> None:
        game = self.playback.game
        self._load(replace(dial.turn(game.scenario, value), seed=game.seed), self.playback.place)

    def leave(self) -> None:
        self.playback.stop()

    def _load(self, scenario: Scenario, at: int) -> None:
        if scenario == self._loaded:
            self.playback.seek(at)
        else:
            self._loaded = scenario
            self.playback.load(self.lecture.prepared.games.get(scenario) or Game(scenario), at)
        self.show_dials(dials_of(scenario))
        self.described.emit(machines_in_words(scenario))


class WatchBody(PlaybackBody):
    """An auto-player at the levers, and perhaps the regret beside it."""

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        self.stage, self.regret = Stage(in_a_lesson=True), RegretPane(has_choice=False)
        self.setLayout(column((row((self.stage, 3), (self.regret, 2)), 1), self.transport, gap=0.3))

    def refresh(self) -> None:
        game, at, watched = self.playback.game, self.playback.at, len(self.playback.game.seats) - 1
        if self.page.ask and at == self.page.start:
            self.stage.ask(game, watched, at, by_click=False)
        else:
            self.stage.show_pull(game, watched, at, self.playback.calm and self.lecture.services is not None)
        self.regret.setVisible(self.page.regret)
        self.regret.scale_to = game.seats[-1:]
        self.regret.show_game(game, player_colours(game.scenario.players), at, game.seats[-1], revealed=True)


class ProofBody(PlaybackBody):
    """One step of the proof."""

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        self.proof = ProofView([page.step])
        self.proof.steps[0].enlarge(with_formula=not page.stages[-1].lines)
        self.setLayout(column((self.proof, 1), self.transport, row(None, self.dials, None), gap=0.3))
        self.transport.setVisible(page.step != 2)  # that step is about many games, not this one

    def refresh(self) -> None:
        self.proof.show_pull(self.playback.game, len(self.playback.game.seats) - 1, self.playback.at)

    def leave(self) -> None:
        super().leave()
        self.proof.stop()
