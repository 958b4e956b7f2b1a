"""One player's 1,000 games, as dots."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from slotlab.lab.figures.long_game import stuck_sentence
from slotlab.lab.results import PlayerResult
from slotlab.text.messages import tr
from slotlab.ui.charts.run_grid import RunGrid
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, label, row, sized


class GamesCard(QFrame):
    """A dot for each game, with the stuck ones marked. Its grid says which is chosen."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self.grid, self.count = RunGrid("edge"), sized(Caption(role="muted"), height=1.3)
        self.grid.setCursor(Qt.CursorShape.PointingHandCursor)
        self._stuck: list[bool] = []
        self.watch = button(tr("Watch a stuck game"), lambda: self.grid.chosen.emit(self._stuck.index(True)), "small")
        heading = row(label(name, "title"), None, self.watch)
        self.setLayout(column(heading, self.count, (self.grid, 1), gap=0.1, margin=(0.9, 0.6)))

    def show_games(self, result: PlayerResult | None, moves: bool = False) -> None:
        """None while they are being played."""
        self._stuck = result.stuck.tolist() if result else []
        self.grid.show_runs(self._stuck)
        self.count.setText(stuck_sentence(result, moves) if result else "")
        describe(self.grid, self.count.text())
        self.watch.setVisible(any(self._stuck))
