"""Before a contest. Nothing in the folder has run yet."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from slotlab.contest import wording
from slotlab.contest.entries import Folder, find_entries
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, combo, label, panel, row, sized
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.worker import Worker

_ABOUT = tr_later("Every student's algorithm plays the same games, with the same luck. The least regret wins.")
_RUNS = (20, 100, 500, 2_000)


class ContestForm(QWidget):
    """Chooses the folder and the game, and warns of what starting will do."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.folder: Folder | None = None
        self.finder = Worker(self)
        self.finder.finished.connect(self.show_folder)
        self.finder.failed.connect(lambda problem: self.show_folder(None, problem))
        self._found, self._game = (sized(Caption(), height=4) for _ in range(2))
        self.warning = sized(Caption(role="yours"), height=2.8)
        self.runs = combo(tr("Games"), {str(n): tr_n("{count:,} game", "{count:,} games", n) for n in _RUNS}, "100")
        self.choose_button, self.game_button = button(tr("Choose a folder…"), self._ask), button(tr("Change…"))
        self.start_button, self.close_button = button(tr("Run these files"), role="primary"), button(tr("Close"))
        form = column(
            label(tr("Hold a contest"), "display"),
            label(tr(_ABOUT), "lead", wrap=True),
            row(sized(label(tr("Entries"), "value"), 5), (self._found, 1), sized(self.choose_button, 13)),
            row(sized(label(tr("Game"), "value"), 5), (self._game, 1), sized(self.game_button, 13)),
            self.warning,
            row(self.start_button, self.runs, None, self.close_button),
            gap=0.8,
            margin=(2, 1.6),
        )
        self.setLayout(column(None, row(None, sized(panel(form, "card"), 56), None), None))
        self.show_folder(None, tr("A folder of Python files, as your course site unpacks them."))

    def show_scenario(self, scenario: Scenario) -> None:
        self._game.setText(f"{wording.scenario_line(scenario)} {wording.loophole(scenario)}".strip())

    def open_folder(self, path: Path) -> None:
        self.show_folder(None, tr("Looking in {folder}…", folder=path.name))
        self.finder.start(lambda report: find_entries(path, lambda: report(None)))

    def show_folder(self, folder: Folder | None, instead: str = "") -> None:
        self.folder = folder
        self._found.setText(f"{folder.path.name}\n{wording.left_out(folder, most=3)}".strip() if folder else instead)
        self.warning.setText(wording.rights(folder) if folder else "")
        self.start_button.setEnabled(folder is not None)

    def _ask(self) -> None:
        title = tr("Choose the entries")
        dialog = QFileDialog(self, f"{title} – slotlab", self._settings.get("folder", str(Path.cwd())))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.accepted.connect(lambda: self.open_folder(Path(dialog.selectedFiles()[0])))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
