"""The proof's steps, following a playback."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from slotlab.model.game import Game
from slotlab.teaching.proof import Proof
from slotlab.ui.kit.layout import spaced
from slotlab.ui.kit.worker import Worker
from slotlab.ui.watch.proof.steps import GoodEvent, Hoeffding, Moment, Optimism, Sum

_STEPS = (Hoeffding, GoodEvent, Optimism, Sum)
_QUICK = 5_000  # rounds; a longer game is measured off the window's thread


class ProofView(QWidget):
    """A grid of the proof's cards, kept at one pull of a game."""

    def __init__(self, numbers: Sequence[int] = (1, 2, 3, 4)) -> None:
        super().__init__()
        self.steps = [_STEPS[number - 1]() for number in numbers]
        grid = spaced(QGridLayout(self), 0.6)
        for index, step in enumerate(self.steps):
            line, place = divmod(index, 2)
            grid.addWidget(step, line, place)
            grid.setRowStretch(line, 1)
            grid.setColumnStretch(place, 1)
        self.worker = Worker(self)
        self.worker.finished.connect(self._measured)
        self._wanted: tuple[Game, int, int] | None = None
        self._moment: Moment | None = None

    def show_pull(self, game: Game, auto: int, t: int) -> None:
        self._wanted = (game, auto, t)
        known = self._moment if self._moment and self._moment[:2] == (game, auto) else None
        if known is None or known.proof.rounds < t:
            if game.rounds <= _QUICK:
                known = Moment(game, auto, Proof(game, auto), t)
            elif not self.worker.busy:
                self.worker.start(lambda _: Moment(game, auto, Proof(game, auto), t))
        if known:
            self._moment = known._replace(t=min(t, known.proof.rounds))
            for step in self.steps:
                step.show_moment(self._moment)

    def stop(self) -> None:
        self.worker.cancel()
        for step in self.steps:
            if isinstance(step, GoodEvent):
                step.stop()

    def _measured(self, moment: Moment) -> None:
        assert self._wanted
        self._moment = moment
        self.show_pull(*self._wanted)
