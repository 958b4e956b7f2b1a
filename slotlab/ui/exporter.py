"""Saving tables, slides and scenarios to files that the user chooses."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from slotlab.lab.figures.figure import Figure
from slotlab.model.scenario import Scenario
from slotlab.store.files import PICTURES, write_scenario
from slotlab.store.tables import Table, write_table
from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.dialogs import SCENARIO_FILES, choose_file
from slotlab.ui.kit.notice import Notice
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.worker import ProgressCallback, Worker, relay_progress

_TABLES = {tr_later("Excel workbook"): "xlsx", "CSV": "csv"}
_SLIDES = {tr_later("Slide as PNG"): "png", tr_later("Slide as SVG"): "svg", tr_later("Slide as PDF"): "pdf"}
_DECK = {
    tr_later("Every page as slides"): "pdf",
    tr_later("This page as PNG"): "png",
    tr_later("This page as SVG"): "svg",
}


class Exporter(QObject):
    """Asks where a file should go, and writes it: a table in the background, anything else at once."""

    def __init__(self, window: QWidget, settings: Settings, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._settings, self._notice = window, settings, notice
        self.worker = Worker(self)
        self.worker.reported.connect(lambda text: notice.post(text, tr("Cancel"), self.worker.cancel))
        self.worker.finished.connect(self._say_saved)
        self.worker.failed.connect(notice.post)

    def lost_by_quitting(self) -> str:
        return tr("An export is still being written, and will be dropped.") if self.worker.busy else ""

    def ask(self, table: Table, name: str, figure: Figure | None = None, scenario: Scenario | None = None) -> None:
        """Suggests `name`. With a figure it offers slides too, and with a scenario its file."""
        kinds = _TABLES | (_SLIDES if figure else {})
        if scenario:
            kinds = _SLIDES | kinds | SCENARIO_FILES  # in the Lab, a slide is what is usually wanted
        save = partial(self.save, table, figure, scenario=scenario)
        choose_file(self._window, self._settings, tr("Save") if scenario else tr("Export"), kinds, save, save_as=name)

    def ask_for_slide(self, name: str, save_slide: Callable[[Path], None]) -> None:
        save = partial(self._save_now, save_slide)
        choose_file(self._window, self._settings, tr("Export"), _SLIDES, save, save_as=name)

    def ask_with_slides(self, table: Table, name: str, save_slides: Callable[[Path], None]) -> None:
        """For a screen of several pages, which writes its own pictures."""

        def save(path: Path) -> None:
            if path.suffix.lower() in PICTURES:
                self._save_now(save_slides, path)
            else:
                self.write(table, path)

        choose_file(self._window, self._settings, tr("Export"), _TABLES | _DECK, save, save_as=name)

    def save(self, table: Table, figure: Figure | None, path: Path, scenario: Scenario | None = None) -> None:
        """The suffix says which of them is written."""
        if figure and path.suffix.lower() in PICTURES:
            from slotlab.ui.charts.figure_file import save_figure

            self._save_now(partial(save_figure, figure), path)
        elif scenario and path.suffix.lower() == ".toml":
            self._save_now(partial(write_scenario, scenario), path)
        else:
            self.write(table, path)

    def write(self, table: Table, path: Path) -> None:
        def job(report: ProgressCallback) -> Path:
            relay = relay_progress(report)
            write_table(
                table, path, lambda share: relay(tr("Writing {file}: {share:.0%}", file=path.name, share=share))
            )
            return path

        if self.worker.busy:
            self._notice.post(tr("Another export is still being written. Try again when it is done."))
        else:
            self.worker.start(job)

    def _save_now(self, write: Callable[[Path], None], path: Path) -> None:
        write(path)
        self._say_saved(path)

    def _say_saved(self, path: Path) -> None:
        self._notice.post(tr("Saved {path}", path=path), brief=True)
