"""Asks where a table should go, and writes it in the background."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from slotlab.lab.figures.figure import Figure
from slotlab.store.files import PICTURES
from slotlab.store.tables import Table, write_table
from slotlab.ui.kit.dialogs import choose_file
from slotlab.ui.kit.notice import Notice
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.worker import ProgressCallback, Worker, relay_progress

TABLES = {"Excel workbook (*.xlsx)": "xlsx", "CSV (*.csv)": "csv"}
SLIDES = {"Slide as PNG (*.png)": "png", "Slide as SVG (*.svg)": "svg", "Slide as PDF (*.pdf)": "pdf"}


class Exporter(QObject):
    def __init__(self, window: QWidget, settings: Settings, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._settings, self._notice = window, settings, notice
        self.worker = Worker(self)
        self.worker.reported.connect(lambda text: notice.post(text, "Cancel", self.worker.cancel))
        self.worker.finished.connect(lambda path: notice.post(f"Saved {path}", brief=True))
        self.worker.failed.connect(notice.post)

    def lost_by_quitting(self) -> str:
        return "An export is still being written, and will be dropped." if self.worker.busy else ""

    def ask(self, table: Table, name: str, figure: Figure | None) -> None:
        kinds = TABLES | SLIDES if figure else TABLES
        choose_file(self._window, self._settings, "Export", kinds, partial(self.save, table, figure), save_as=name)

    def save(self, table: Table, figure: Figure | None, path: Path) -> None:
        if figure and path.suffix.lower() in PICTURES:
            from slotlab.ui.charts.figure_file import save_figure

            save_figure(figure, path)
            self._notice.post(f"Saved {path}", brief=True)
        else:
            self.write(table, path)

    def write(self, table: Table, path: Path) -> None:
        def job(report: ProgressCallback) -> Path:
            relay = relay_progress(report)
            write_table(table, path, lambda share: relay(f"Writing {path.name}: {share:.0%}"))
            return path

        if self.worker.busy:
            self._notice.post("Another export is still being written. Try again when it is done.")
        else:
            self.worker.start(job)
