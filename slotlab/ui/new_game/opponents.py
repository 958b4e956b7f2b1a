"""The part of the New Game form that lists auto-players. Its fields come from each algorithm's record."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QScrollArea, QWidget

from slotlab.model import limits
from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.catalog import Registry
from slotlab.model.players.player import Player, player_of
from slotlab.reading.parameters import read_value
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named, tooltip
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import add_item, button, column, discard, label, panel, row, sized


class OpponentRow(QWidget):
    """One auto-player, with a field for each of its parameters."""

    edited = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        algorithm = player.algorithm
        self.fields = {parameter: self._field(parameter) for parameter in algorithm.parameters}
        self._as_opened = self._options()
        self.remove = sized(button("×", role="chip", tip=tr("Remove")), 1.9)
        named(self.remove, tr("Remove {player}", player=tr(algorithm.label)))
        name = sized(Caption(tr(algorithm.label)), 6)
        name.setToolTip(tooltip(tr(algorithm.description)))
        self._parts = {p: panel(row(label(p.symbol or p.name, "muted"), f, gap=0.3)) for p, f in self.fields.items()}
        self.setLayout(row(name, *self._parts.values(), None, self.remove, gap=0.35))

    def hide_idle_fields(self, briefing: Briefing) -> None:
        for parameter, part in self._parts.items():
            part.setVisible(not parameter.matters or bool(parameter.matters(briefing)) or parameter in self._options())

    def player(self) -> Player:
        options = self._options()
        if options == self._as_opened:
            return self._player  # with its spelling as it was given
        return player_of(self._player.algorithm, {p: read_value(p, text) for p, text in options.items()})

    def _options(self) -> dict[Parameter, str]:
        texts = {p: f.currentText() if isinstance(f, QComboBox) else f.text().strip() for p, f in self.fields.items()}
        return {parameter: text for parameter, text in texts.items() if text}

    def _field(self, parameter: Parameter) -> QLineEdit | QComboBox:
        chosen = self._player.chosen.get(parameter)
        field: QLineEdit | QComboBox
        if parameter.choices:
            field = QComboBox()
            field.addItems(parameter.choices)
            field.setCurrentIndex(int((parameter.default or 0) if chosen is None else chosen))
            field.activated.connect(self.edited)
        else:
            field = QLineEdit("" if chosen is None else parameter.write(chosen))
            field.setPlaceholderText(tr("auto") if parameter.default is None else parameter.write(parameter.default))
            field.textChanged.connect(self.edited)
        field.setToolTip(tooltip(tr("{setting}: {meaning}", setting=parameter.name, meaning=tr(parameter.help))))
        return named(
            sized(field, 6.2 if parameter.choices else 4),
            tr("{player} {setting}", player=tr(self._player.algorithm.label), setting=parameter.name),
        )


class Opponents(QWidget):
    """The editable list of auto-players."""

    edited = Signal()

    def __init__(self, registry: Registry) -> None:
        super().__init__()
        self.rows: list[OpponentRow] = []
        self._list = column(None, gap=0.3)
        self._scroll = named(QScrollArea(widgetResizable=True), tr("Opponents"))
        self._scroll.setWidget(panel(self._list))
        self.add_button = button(tr("Add"))
        self.menu = QMenu(self, toolTipsVisible=True)
        for algorithm in registry.values():
            action = add_item(self.menu, tr(algorithm.label), partial(self._add, player_of(algorithm)))
            action.setToolTip(tooltip(tr(algorithm.description)))
        self.add_button.setMenu(self.menu)
        self.setLayout(column(row(label(tr("Opponents"), "title"), None, self.add_button), (self._scroll, 1)))

    def players(self) -> tuple[Player, ...]:
        return tuple(line.player() for line in self.rows)

    def show_players(self, players: Sequence[Player]) -> None:
        for line in list(self.rows):
            self._remove(line)
        for player in players:
            self._add(player)

    def _add(self, player: Player) -> None:
        line = OpponentRow(player)
        line.edited.connect(self.edited)
        line.remove.clicked.connect(lambda: self._remove(line))
        self._list.insertWidget(len(self.rows), line)
        self.rows.append(line)
        self._changed()

    def _remove(self, line: OpponentRow) -> None:
        self.rows.remove(line)
        self._list.removeWidget(line)
        discard(line)
        self._changed()

    def _changed(self) -> None:
        self.add_button.setEnabled(len(self.rows) < limits.AUTO_PLAYERS)
        self.edited.emit()
