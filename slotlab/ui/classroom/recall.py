"""Brings back a round that is over, off the window's thread."""

from functools import partial

from slotlab.classroom.past import Past, reports_of
from slotlab.ui.kit.worker import ProgressCallback, Worker


class Recall(Worker):
    """It reports the round, and again once the round has its long game."""

    def ask(self, past: Past, number: int) -> None:
        def job(report: ProgressCallback) -> None:
            for each in reports_of(past, number, partial(report, None)):
                report(each)

        self.start(job)
