"""History: the saved games, to reopen, export or delete."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QTableView

from slotlab.classroom.exports import class_table
from slotlab.display.standings import marks
from slotlab.store.game_table import saved_game_table
from slotlab.store.library import CLASS, GAME, Entry
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, ordinal, written
from slotlab.ui.history.progress_chart import ProgressChart
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.layout import button, column, panel, row
from slotlab.ui.kit.painting import LEFT
from slotlab.ui.kit.theme import theme
from slotlab.ui.screen import MARGIN, Screen, Services

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole
_HEADINGS = (
    tr_later("Game"),
    tr_later("Played"),
    tr_later("Scenario"),
    tr_later("Pulls"),
    tr_later("Coins"),
    tr_later("Regret, luck removed"),
    tr_later("Result"),
)
_WIDTHS = (4.6, 10.5, 0, 8, 5.5, 11.5, 0)  # ems; those with none share what is left


def cells(entry: Entry) -> tuple[str, ...]:
    first = (str(entry.id), datetime.fromtimestamp(entry.played).strftime("%Y-%m-%d %H:%M"), tr(entry.title))
    if entry.kind == CLASS:
        size = tr_n(
            "class of {students:,}, {count:,} round",
            "class of {students:,}, {count:,} rounds",
            entry.rounds,
            students=entry.seats,
        )
        return (*first, written(entry.pulls), "", "", size)
    result = (
        tr("{place} of {players}", place=ordinal(entry.place), players=entry.seats)
        if entry.finished
        else tr("unfinished")
    )
    return (
        *first,
        written(entry.rounds)
        if entry.finished or not entry.pulls
        else tr("{made:,} of {pulls:,}", made=entry.rounds, pulls=entry.pulls),
        amount(entry.coins),
        amount(entry.pseudo_regret) if entry.finished else "",  # it would give an unfinished game away
        ", ".join([result, *marks(entry.open_book, entry.replay, entry.exported, entry.assisted)]),
    )


class _Entries(QAbstractTableModel):
    """The library's entries as the rows of a table."""

    entries: Sequence[Entry] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        return cells(self.entries[index.row()])[index.column()] if role == _DISPLAY else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return tr(_HEADINGS[section]) if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None


class HistoryScreen(Screen):
    """The tab that lists the library's games and classes."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._model = _Entries(self)
        self.table = named(QTableView(showGrid=False, wordWrap=False), tr("Saved games"))
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self._model)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setSectionsClickable(False)
        header.setResizeContentsPrecision(10)
        for section, width in enumerate(_WIDTHS):
            if not width:
                header.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)
        self.table.activated.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._enable_buttons)
        QShortcut(QKeySequence.StandardKey.Delete, self.table, self._ask_to_delete)

        self.summary = Caption(role="headline")
        self.open_button = button(tr("Open"), self._open, "primary")
        self.export_button = button(tr("Export…"), self.export)
        self.delete_button = button(tr("Delete…"), self._ask_to_delete)
        top = row((self.summary, 1), self.delete_button, self.export_button, self.open_button)
        self.progress = ProgressChart()
        games = panel(column(self.table, margin=(0.6, 0.6)), "card")
        self.setLayout(column(top, (self.progress, 1), (games, 2), margin=MARGIN))

    def enter(self) -> None:
        try:
            entries = self.services.library.entries(kinds=[GAME, CLASS])
            self.summary.setText(
                tr_n("{count:,} saved game", "{count:,} saved games", len(entries))
                if entries
                else tr("Games that you play are kept here.")
            )
        except InputError as error:
            entries = []
            self.summary.setText(str(error))
        self.progress.show_skills([entry.skill for entry in reversed(entries) if entry.ranked])
        self._model.beginResetModel()
        self._model.entries = entries
        self._model.endResetModel()
        self.restyle()
        self.table.selectRow(0)
        self.table.setFocus()
        self._enable_buttons()

    def restyle(self) -> None:
        self.table.verticalHeader().setDefaultSectionSize(theme.px(2.3))
        for section, width in enumerate(_WIDTHS):
            self.table.setColumnWidth(section, theme.px(width))

    def export(self) -> None:
        if len(chosen := self._chosen()) != 1:
            raise InputError(tr("Select one game to export."))
        table_of = class_table if chosen[0].kind == CLASS else saved_game_table
        self.services.exporter.ask(table_of(self.services.library, chosen[0].id), tr(chosen[0].title))

    def _chosen(self) -> list[Entry]:
        spans = self.table.selectionModel().selection().toList()
        return [entry for span in spans for entry in self._model.entries[span.top() : span.bottom() + 1]]

    def _enable_buttons(self) -> None:
        count = len(self._chosen())
        self.open_button.setEnabled(count == 1)
        self.export_button.setEnabled(count == 1)
        self.delete_button.setEnabled(count > 0)

    def _open(self) -> None:
        if chosen := self._chosen():
            self.services.open_game(chosen[0].id)

    def _ask_to_delete(self) -> None:
        from slotlab.ui.classroom.screen import ClassroomScreen

        def delete() -> None:
            self.services.library.delete(entry.id for entry in chosen)
            self.enter()

        chosen = self._chosen()
        classes = [entry.id for entry in chosen if entry.kind == CLASS]
        if any(self.services.screen_of(ClassroomScreen).holds_open(class_id) for class_id in classes):
            raise InputError(tr("That class is open now. Close its room first."))
        if chosen:
            games = tr_n("Delete {count:,} game for good?", "Delete {count:,} games for good?", len(chosen))
            confirm(
                self, tr("Delete this class for good?") if classes and len(chosen) == 1 else games, tr("Delete"), delete
            )
