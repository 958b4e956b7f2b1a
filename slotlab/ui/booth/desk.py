"""Desk: where the booth's staff export or clear the day."""

from slotlab.text.messages import tr, tr_n
from slotlab.ui.booth.day_board import DayBoard
from slotlab.ui.booth.screen import BoothScreen
from slotlab.ui.booth.touch import HOLD_SECONDS, TouchPage, touch_button
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.keys import STAFF_KEYS, keys_in_words
from slotlab.ui.kit.layout import column, label, row
from slotlab.ui.screen import MARGIN, Screen, Services


class DeskScreen(Screen):
    """The staff's view of the booth's day, and of its latest mishap."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._booth = services.screen_of(BoothScreen)
        self.board = DayBoard()
        self.trouble = label(role="error", wrap=True)
        self.resume = touch_button(tr("Open the booth"), self._reopen, "primary")
        self.clear = touch_button(tr("Clear today…"), self._ask_to_clear)
        buttons = row(self.resume, touch_button(tr("Export…"), self.export), self.clear, None)
        today = TouchPage()
        today.turning = [self.board.layout]
        today.setLayout(self.board.layout)
        way_out = tr_n(
            "To come back here, press {keys}, or hold the word “slotlab” for {count} second.",
            "To come back here, press {keys}, or hold the word “slotlab” for {count} seconds.",
            HOLD_SECONDS,
            keys=keys_in_words(STAFF_KEYS),
        )
        words = (label(tr("The booth"), "display"), label(way_out, wrap=True), self.trouble)
        self.setLayout(column(*words, buttons, (today, 1), gap=0.8, margin=MARGIN))

    def enter(self) -> None:
        today = self._booth.visits.today
        self.board.show_day(today)
        self.clear.setEnabled(today.games > 0)
        self.trouble.setText(tr("{mishap} See booth.log in slotlab's folder.", mishap=self._booth.log.latest))
        self.trouble.setVisible(bool(self._booth.log.latest))
        self.resume.setFocus()

    def export(self) -> None:
        self.services.exporter.ask(self._booth.visits.table(), "booth")
        self.enter()

    def _reopen(self) -> None:
        self._booth.log.latest = ""
        self.services.go_to("booth")

    def _ask_to_clear(self) -> None:
        def clear() -> None:
            self._booth.visits.clear_today()
            self.enter()

        question = tr_n(
            "Delete today's {count:,} game for good? Other days are kept.",
            "Delete today's {count:,} games for good? Other days are kept.",
            self._booth.visits.today.games,
        )
        confirm(self, question, tr("Clear"), clear)
