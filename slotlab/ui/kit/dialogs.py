"""Small dialogs. None blocks: each calls back when it is answered."""

import re
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.theme import theme

SCENARIO_FILES = {tr_later("Scenario"): "toml"}


class Dialog(QDialog):
    """A dialog with slotlab in its title, deleted when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{title} – slotlab")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def confirm(parent: QWidget, question: str, verb: str, then: Callable[[], object]) -> None:
    """Asks before something that cannot be undone. Return and Escape both cancel."""
    box = _message_box(parent, verb, question, Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    agree = box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    agree.setProperty("role", "primary")
    agree.style().polish(agree)  # the box styled it before it had a role
    box.accepted.connect(then)
    box.open()


def inform(parent: QWidget, title: str, paragraphs: Mapping[str, str]) -> None:
    text = "".join(f"<p><b>{escape(heading)}</b><br>{escape(words)}</p>" for heading, words in paragraphs.items())
    box = _message_box(parent, title, text, Qt.TextFormat.RichText)
    box.addButton(tr("Close"), QMessageBox.ButtonRole.AcceptRole)
    box.open()


def choose_file(
    parent: QWidget,
    settings: Settings,
    title: str,
    kinds: Mapping[str, str],
    then: Callable[[Path], object],
    save_as: str | None = None,
) -> None:
    """`kinds` maps a message to its suffix. With `save_as`, the name to suggest, the file need not exist."""
    filters = {f"{tr(kind)} (*.{suffix})": suffix for kind, suffix in kinds.items()}
    dialog = QFileDialog(parent, f"{title} – slotlab", settings.get("folder", str(Path.cwd())), ";;".join(filters))
    if save_as is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds.values())))
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(filters[kind]))
        dialog.selectFile(re.sub(r"\W+", "-", save_as).strip("-").lower()[:60])
    _ask_for_path(dialog, settings, then)


def choose_folder(parent: QWidget, settings: Settings, title: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, f"{title} – slotlab", settings.get("folder", str(Path.cwd())))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _ask_for_path(dialog, settings, then)


def _ask_for_path(dialog: QFileDialog, settings: Settings, then: Callable[[Path], object]) -> None:
    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        settings.set("folder", str(path.parent))
        then(path)

    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(chosen)
    dialog.open()


def _message_box(parent: QWidget, title: str, text: str, form: Qt.TextFormat) -> QMessageBox:
    box = QMessageBox(parent, text=text, textFormat=form)
    box.setWindowTitle(f"{title} – slotlab")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setContentsMargins(*[theme.px(0.6)] * 4)
    return box
