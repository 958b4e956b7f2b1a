"""The booth at rest: an auto-player at the levers, and an invitation."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from slotlab.display.face import faces
from slotlab.display.introductions import introduction
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr, tr_n
from slotlab.ui.booth.day_board import DayBoard
from slotlab.ui.booth.touch import TouchPage, centred, touch_button, untouchable
from slotlab.ui.kit.layout import column, row
from slotlab.ui.machines.machine_row import MachineRow

_PULL_MS = 1300
_PAUSE = 4  # beats for which a finished game shows its odds


class AttractPage(TouchPage):
    """The booth's first page: a demonstration over the day's board."""

    def __init__(self, begin: Callable[[], object]) -> None:
        super().__init__()
        self.machines = untouchable(MachineRow(playable=False, audible=False))
        self.board = DayBoard()
        self.start = touch_button(tr("Touch to play"), begin, "primary")
        self._who, self._how = centred("", "lead", 3), centred("", "lead", 2.2)
        self._beat = QTimer(self, interval=_PULL_MS)
        self._beat.timeout.connect(self._pull)
        invitation = column(None, centred(tr("Can you beat the computer?"), "poster", 7.4), self._who, self.start, None)
        top = row((invitation, 2), (column((self.machines, 1), self._how, gap=0.2), 3), gap=2)
        self.turning = [top, self.board.layout]
        self.setLayout(column((top, 10), (self.board.layout, 10), gap=1))

    def demonstrate(self, scenario: Scenario) -> None:
        self.game = HumanGame(replace(scenario, players=(), seed=None))
        self._scenario, self._helper, self._rested = scenario, self.game.helper(scenario.players[0]), 0
        self._who.setText(
            tr("This is {player}, a computer player.\nAny pull may be the last.", player=self._helper.player.label)
            if scenario.world.stop_chance
            else tr_n(
                "This is {player}, a computer player.\nYou each get {count:,} pull.",
                "This is {player}, a computer player.\nYou each get {count:,} pulls.",
                scenario.pulls,
                player=self._helper.player.label,
            )
        )
        self._how.setText(introduction(self._helper.player.algorithm))
        self._draw(animate=False)

    def showEvent(self, event: QShowEvent) -> None:
        self._beat.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._beat.stop()

    def _pull(self) -> None:
        if not self.game.finished:
            self.game.pull_with(self._helper)
            self._draw(animate=True)
        elif self._rested < _PAUSE:
            self._rested += 1
        else:
            self.demonstrate(self._scenario)

    def _draw(self, animate: bool) -> None:
        self.machines.show_faces(faces(self.game, self.game.human, self.game.rounds, self.game.finished), True, animate)
