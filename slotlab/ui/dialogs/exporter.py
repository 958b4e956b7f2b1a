"""Asks where a table should go, and writes it in the background."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from slotlab.store.tables import Table, write_table
from slotlab.ui.dialogs.questions import choose_file
from slotlab.ui.settings import Settings
from slotlab.ui.widgets.notice import Notice
from slotlab.ui.worker import Report, Worker

TABLES = {"Excel workbook (*.xlsx)": "xlsx", "CSV (*.csv)": "csv"}


class Exporter(QObject):
    def __init__(self, window: QWidget, settings: Settings, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._settings, self._notice = window, settings, notice
        self.worker = Worker(self)
        self.worker.reported.connect(lambda text: notice.post(text, "Cancel", self.worker.cancel))
        self.worker.finished.connect(lambda path: notice.post(f"Saved {path}", brief=True))
        self.worker.failed.connect(notice.post)

    def ask(self, table: Table, name: str) -> None:
        choose_file(self._window, self._settings, "Export", TABLES, partial(self.write, table), save_as=name)

    def write(self, table: Table, path: Path) -> None:
        def job(report: Report) -> Path:
            write_table(table, path, lambda share: report(f"Writing {path.name}: {share:.0%}"))
            return path

        if self.worker.busy:
            self._notice.post("Another export is still being written. Try again when it is done.")
        else:
            self.worker.start(job)
