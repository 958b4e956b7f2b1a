"""A game of auto-players with a place in it, which can be played, stepped and scrubbed."""

from collections.abc import Callable
from dataclasses import replace
from math import exp, log

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from slotlab.lab.simulation import Progress
from slotlab.lab.single_games import play_out
from slotlab.model.game import Game
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.kit.pacer import FLAT_OUT, Pacer
from slotlab.ui.kit.worker import Worker, relay_progress

_NEAR = 600  # scores; a place further ahead than this is reached off the window's thread
_LONG = 50_000  # pulls; flat out, the engine finishes such a game sooner
_GLIDE_MS = 4000


class Playback(QObject):
    """Keeps the place, and has the game played as far as it."""

    moved = Signal()
    toggled = Signal(bool)
    waiting = Signal(str)  # for what, or nothing once the wait is over
    failed = Signal(str)
    game: Game

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.at = 0  # the rounds on show, which the game may have played beyond
        self._wanted: int | None = None
        self._then: Callable[[], None] | None = None  # what to do once the whole game has been played
        self.pacer = Pacer(self, self._step)
        self.pacer.ticked.connect(self.moved)
        self.pacer.toggled.connect(self.toggled)
        self.worker = Worker(self)
        self.worker.reported.connect(self._report)
        self.worker.finished.connect(self._adopt)
        self.worker.failed.connect(self._fail)
        self._glide = QVariantAnimation(self, duration=_GLIDE_MS)
        self._glide.valueChanged.connect(self._glide_on)
        self._glide.stateChanged.connect(lambda: self.toggled.emit(self.running))

    @property
    def running(self) -> bool:
        return self.pacer.running or self._glide.state() == QVariantAnimation.State.Running

    @property
    def place(self) -> int:
        """Where it is, or is on its way to."""
        return self.at if self._wanted is None else self._wanted

    @property
    def calm(self) -> bool:
        """Slow enough for the reels to spin."""
        return not self.running or (self.pacer.running and self.pacer.rate <= 2)

    def load(self, game: Game, at: int = 0) -> None:
        self.stop()
        self.game, self.at = game, 0
        self.seek(at)

    def seek(self, rounds: int) -> None:
        self.pause()
        game = self.game
        rounds = max(0, min(rounds, game.length))
        if rounds > game.rounds + max(1, _NEAR // (len(game.order) * len(game.seats))):
            self._wanted = rounds
            self._play_out()
        else:
            try:
                while game.rounds < rounds:
                    game.advance()
            except InputError as error:  # from a plug-in; show the game as far as it got
                self._fail(str(error))
            self.at = min(rounds, game.rounds)
        self.moved.emit()

    def play(self) -> None:
        if self._wanted is not None:
            self._then = self.play
            return
        if self.at == self.game.length:
            self.at = 0
        if self.pacer.rate == FLAT_OUT and self.game.length > _LONG:
            self._play_out()
        self.pacer.start()

    def glide_to_end(self) -> None:
        """Faster and faster, so that each tenfold stretch of the game takes the same time."""
        self.pause()
        if self.game.finished:
            self._glide.setStartValue(log(max(self.at, 10)))
            self._glide.setEndValue(log(self.game.length))
            self._glide.start()
        else:
            self._then = self.glide_to_end
            self._play_out()

    def pause(self) -> None:
        self._wanted = self._then = None
        self.pacer.stop()
        self._glide.stop()

    def stop(self) -> None:
        self.pause()
        self.worker.cancel()
        self.waiting.emit("")

    def _step(self) -> bool:
        if self.game.rounds == self.at:
            self.game.advance()
        self.at += 1
        return self.at < self.game.length

    def _play_out(self) -> None:
        if not (self.worker.busy or self.game.finished):
            scenario = replace(self.game.scenario, seed=self.game.seed)
            self.worker.start(lambda report: play_out(scenario, relay_progress(report)))

    def _report(self, progress: Progress) -> None:
        self.waiting.emit(tr("{stage}: {share:.0%}", stage=progress.stage, share=progress.share))

    def _adopt(self, game: Game) -> None:
        game.order, self.game = self.game.order, game
        self.waiting.emit("")
        then = self._then
        if self._wanted is not None:
            self.seek(self._wanted)
        if then:
            then()

    def _fail(self, message: str) -> None:
        self.stop()
        self.failed.emit(message)

    def _glide_on(self, log_rounds: float) -> None:
        if self._glide.state() == QVariantAnimation.State.Running:
            self.at = min(round(exp(log_rounds)), self.game.rounds)
            self.moved.emit()
