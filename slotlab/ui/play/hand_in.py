"""Hand in: asks for the student's name, and saves their games of a scenario as one file."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from slotlab.classroom.homework.file import SUFFIX, write_hand_in
from slotlab.classroom.homework.hand_in import MOST_GAMES, NAME_LENGTH, HandIn, finished_games
from slotlab.model.scenario import Scenario
from slotlab.text import names
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.dialogs import Dialog, choose_file
from slotlab.ui.kit.layout import button, column, label, row, sized
from slotlab.ui.screen import Services


def ask_to_hand_in(parent: QWidget, services: Services, scenario: Scenario | None) -> None:
    if not (scenario and (games := finished_games(services.library, scenario))):
        raise InputError(tr("There is nothing to hand in yet. Open your instructor's scenario, and finish a game."))

    def save(name: str, path: Path) -> None:
        write_hand_in(HandIn(name, scenario, games), path)
        services.notice.post(tr("Saved {path}. Now send that file to your instructor.", path=path))

    def ask_where() -> None:
        name, kinds = dialog.name, {tr_later("Hand-in"): SUFFIX}
        choose_file(parent, services.settings, tr("Hand in"), kinds, lambda path: save(name, path), save_as=name)

    dialog = HandInDialog(parent, tr(scenario.title)[:60], len(games), sum(bool(game.marks) for game in games))
    dialog.accepted.connect(ask_where)
    dialog.open()


class HandInDialog(Dialog):
    """Says what the file will hold, and takes the name."""

    def __init__(self, parent: QWidget, title: str, games: int, marked: int) -> None:
        super().__init__(parent, tr("Hand in"))
        about = [
            tr_n(
                "Your finished game of “{title}” goes into a small file, for you to send to your instructor.",
                "Your {count} finished games of “{title}” go into one small file, for you to send to your instructor.",
                games,
                title=title,
            )
        ]
        if games == MOST_GAMES:
            about.append(tr("It holds only the first {most}.", most=MOST_GAMES))
        if marked:
            about.append(
                tr_n(
                    "{count} is marked, as History shows, and will not be ranked.",
                    "{count} are marked, as History shows, and will not be ranked.",
                    marked,
                )
            )
        self.field = named(QLineEdit(maxLength=NAME_LENGTH), tr("Your name"))
        self.save_button = button(tr("Save…"), self.accept, "primary")
        self.save_button.setDefault(True)
        self.save_button.setEnabled(False)
        self.field.textChanged.connect(lambda: self.save_button.setEnabled(bool(self.name)))
        words = sized(label(" ".join(about), wrap=True), 28)
        name = row(label(tr("Your name"), "value"), (self.field, 1))
        buttons = row(None, button(tr("Cancel"), self.reject), self.save_button)
        self.setLayout(column(words, name, buttons, gap=1, margin=(1.2, 1.2)))

    @property
    def name(self) -> str:
        return names.tidy(self.field.text())[:NAME_LENGTH]
