"""Plays each visitor's long day, off the window's thread."""

from PySide6.QtCore import QObject

from slotlab.booth.long_day import AT_RANDOM, long_day, rule_of
from slotlab.lab.long_game import LongGames, warm_up
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.reading.worlds import in_world
from slotlab.ui.kit.worker import ProgressCallback, Worker


class Forecast(Worker):
    """A worker that finishes with a LongDay. It is `ready` once no visitor would have to wait for the compiler."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._games: LongGames | None = None
        self.warming = Worker(self)
        self.warming.finished.connect(self._keep)
        self.warming.failed.connect(self.failed)

    @property
    def ready(self) -> bool:
        return self._games is not None

    def prepare(self, scenario: Scenario) -> None:
        def warmed(report: ProgressCallback) -> LongGames:
            warm_up(lambda _: report(None))
            games = LongGames(in_world(scenario, stop_chance=0), scenario.seed or 0)  # a long day does not end early
            games.play(AT_RANDOM, report=lambda _: report(None))  # UCB's half is kept for every visitor
            return games

        self.stop()
        self.warming.start(warmed)

    def play_on(self, game: HumanGame) -> None:
        games = self._games
        assert games
        self.start(lambda report: long_day(games.play(rule_of(game), report=lambda _: report(None))))

    def stop(self) -> None:
        self._games = None
        self.warming.cancel()
        self.cancel()

    def _keep(self, games: LongGames) -> None:
        self._games = games
