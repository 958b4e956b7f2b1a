"""Class: the instructor's side of a room that plays from its phones."""

import json
import time
from contextlib import suppress
from functools import partial
from typing import Self

from PySide6.QtWidgets import QLayout, QStackedWidget

from slotlab.classroom.exports import class_table
from slotlab.classroom.past import PastClass
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.server.network import public_address
from slotlab.classroom.server.options import Opened, Options
from slotlab.classroom.server.saving import class_to_resume, students_of
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import built_in, to_table
from slotlab.store.classes import load_class
from slotlab.text.errors import InputError
from slotlab.text.messages import language, tr, tr_later
from slotlab.ui.classroom.controls import BACK, FORWARD
from slotlab.ui.classroom.homework import HomeworkScreen
from slotlab.ui.classroom.link import ServerProcess
from slotlab.ui.classroom.recall import Recall
from slotlab.ui.classroom.room_page import RoomPage
from slotlab.ui.classroom.roster import Roster
from slotlab.ui.classroom.welcome import Welcome
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.layout import button, column
from slotlab.ui.kit.theme import theme
from slotlab.ui.screen import MARGIN, Screen, Services

_REHEARSAL = 100  # students
_RECENT = 12 * 3600  # seconds for which the last class is offered again
_STILL_OPEN = tr_later("A class room is open, and its phones will be cut off. The class stays in History.")


class ClassroomScreen(Screen):
    """The tab that opens a room, gives its server orders and shows its reports."""

    scenario: Scenario

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.scenario = built_in()
        self.report: ClassReport | None = None  # the open room's latest
        self._past: PastClass | None = None  # while a round from the library is on show
        self.opened: Opened | None = None
        self._class_id = 0  # the one on show
        self._chosen_at: object = None  # the moment at which `scenario` was chosen for the open room
        self.link, self.recall = ServerProcess(self, services.registry), Recall(self)
        self.link.opened.connect(self._show_address)
        self.link.reported.connect(self._take_report)
        self.link.failed.connect(self._show_welcome)
        self.recall.reported.connect(self._show)
        self.recall.failed.connect(self._give_up_recalling)
        for said in (self.link.warned, self.link.failed, self.recall.failed):
            said.connect(services.notice.post)

        self.new_class = button(tr("New class"), self._show_welcome)
        self.welcome, self.page = Welcome(), RoomPage(self.new_class)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self.page)
        self._column = column(self._stack, margin=MARGIN)
        self.setLayout(self._column)
        self._connect_controls()

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self.scenario = scenario
        if not self.link.options:
            self._show_welcome()
            return
        self._chosen_at = self._moment()
        if any(player.algorithm.source for player in scenario.players):
            self.link.open(self.link.options)  # the server loads plug-ins as it starts
        self._send_scenario()
        if self.report and self.report["phase"] != Phase.LOBBY:
            self.services.notice.post(tr("The next round will play that game."), brief=True)

    def enter(self) -> None:
        if self.link.options or self._past:
            self._show_live()
            self.setFocus()
        else:
            self._show_welcome()

    def lost_by_quitting(self) -> str:
        return tr(_STILL_OPEN) if self.link.options else ""

    def shut(self) -> None:
        self.link.close(wait=True)

    def check_replaceable(self) -> None:
        if self.link.options:
            raise InputError(tr("Close the class room before you change the skin or the language."))

    def take_over(self, old: Self) -> None:
        self.scenario = old.scenario
        self.use_public_url(old.welcome.public_url.text())
        self.welcome.typed_names.setChecked(old.welcome.typed_names.isChecked())
        self.welcome.network.refresh(old.welcome.network.currentData())
        if old._past:
            self.show_saved(old._class_id)

    def use_public_url(self, url: str) -> None:
        self.welcome.public_url.setText(url)

    def holds_open(self, entry_id: int) -> bool:
        """Whether this entry of the library is the open room, and so cannot be deleted."""
        return self.link.options is not None and entry_id == self._class_id

    def show_saved(self, class_id: int) -> None:
        if not self.link.options:
            self._class_id = class_id
            self.page.forget()
            self._show_round()
        elif class_id != self._class_id:
            raise InputError(tr("Another class is open. Close its room first."))

    def export(self) -> None:
        shown = self.page.report
        if not shown or (shown["phase"] == Phase.LOBBY and shown["heat"] == 1):
            raise InputError(tr("There is nothing to export until a round has started."))
        self.page.export(self.services.exporter, class_table(self.services.library, self._class_id), "class")

    def lend_to(self, layout: QLayout | None) -> None:
        """Shows the room on a lesson's page, which then has the clicker's keys. None takes it back."""
        (layout or self._column).addWidget(self._stack)
        self._stack.show()
        for key in self.page.controls.clicker:
            key.setEnabled(layout is None)
        self._show_live()

    def step_in_round(self, by: int) -> bool:
        """Does what a clicker's key should. False if that would lead out of the round, at either end."""
        if not (shown := self.page.report):
            return False
        if shown["reveal"]:
            return self.page.turn(by)
        if command := (FORWARD if by > 0 else BACK).get(Phase(shown["phase"])):
            self.link.order(command.order)
        return command is not None

    def open_room(self, resume: int = 0) -> None:
        welcome = self.welcome
        url = public_address(text) if (text := welcome.public_url.text().strip()) else ""
        table, host = to_table(self.scenario), welcome.network.currentData() or ""
        typed = welcome.typed_names.isChecked()
        self.link.open(Options(table, host, None, url, typed, theme.skin.key, resume=resume, language=language()))
        self._stop_recalling()
        self.page.lobby.network.refresh(host)
        welcome.setEnabled(False)

    def _connect_controls(self) -> None:
        welcome, controls = self.welcome, self.page.controls
        for widget, action in (
            (welcome.open_button, self.open_room),
            (welcome.reopen, lambda: self.open_room(self._recent_class())),
            (welcome.homework, lambda: self.services.screen_of(HomeworkScreen).ask_for_folder()),
            (welcome.hands, self._show_of_hands),
            (controls.forward, partial(self._step, 1)),
            (controls.back, partial(self._step, -1)),
            (controls.lock, lambda: self.link.order("unlock" if self._now("locked") else "lock")),
            (
                controls.rehearse,
                lambda: self.link.order("dismiss" if self._now("simulated") else f"rehearse {_REHEARSAL}"),
            ),
            (controls.students, self._list_students),
            (controls.export, self.export),
            (controls.room_button, self._close_or_reopen),
        ):
            widget.clicked.connect(lambda _=False, action=action: action())
        self.page.round_chosen.connect(self._show_round)
        self.page.lobby.network.activated.connect(self._change_network)

    def _now(self, key: str) -> bool:
        return bool(self.report and self.report.get(key))

    def _moment(self) -> object:
        return self._class_id, self.report and (self.report["heat"], self.report["phase"] == Phase.LOBBY)

    def _send_scenario(self) -> None:
        """Also after the server restarts, because it saves a scenario only once its round begins."""
        if self._chosen_at == self._moment():
            self.link.order(f"scenario {json.dumps(to_table(self.scenario))}")

    def _recent_class(self) -> int:
        with suppress(InputError):
            if entry := class_to_resume(self.services.library):
                return entry.id if time.time() < entry.played + _RECENT else 0
        return 0

    def _show_welcome(self) -> None:
        self._stop_recalling()
        self.report = self.opened = None
        self.page.forget()
        self.welcome.setEnabled(True)
        self.welcome.show_scenario(self.scenario, bool(self._recent_class()))
        self._stack.setCurrentWidget(self.welcome)
        self.welcome.open_button.setFocus()

    def _show_of_hands(self) -> None:
        self.services.start("hands", self.scenario)

    def _show_address(self, opened: Opened) -> None:
        self.opened, self._class_id = opened, opened.class_id
        self._send_scenario()
        self.page.lobby.show_address(opened)
        self.page.board.show_address(opened)

    @property
    def _live_round(self) -> int:
        return self.report["heat"] if self.report else 0

    def _take_report(self, report: ClassReport) -> None:
        self.report = report
        self.page.lobby.show_report(report)
        if self._stack.isVisible():
            self._show_live()

    def _show_live(self) -> None:
        if self.report and not self._past:
            self._show(self.report)

    def _show(self, report: ClassReport) -> None:
        if self._stack.currentWidget() is not self.page:
            self._stack.setCurrentWidget(self.page)
            self.setFocus()
        live = self._live_round
        self.page.show_report(report, self._past.rounds if self._past and not live else range(1, live + 1), live)
        self.new_class.setVisible(not live)

    def _show_round(self, number: int | None = None) -> None:
        """By default, the last that was started."""
        self._stop_recalling()
        if number == self._live_round:
            self._show_live()
        else:
            self._past = PastClass(self.services.library, self._class_id)
            self.recall.ask(self._past, number or self._past.rounds[-1])

    def _stop_recalling(self) -> None:
        self.recall.cancel()
        self._past = None

    def _give_up_recalling(self) -> None:
        self._stop_recalling()
        self.enter()

    def _step(self, by: int) -> None:
        """Past the end of a reveal comes another round, or the one that the room is at."""
        if self.step_in_round(by) or by < 0 or not (shown := self.page.report):
            return
        if shown["heat"] == self._live_round:
            self.link.order("again")
        else:
            self._show_round(self._live_round)

    def _list_students(self) -> None:
        students = students_of(load_class(self.services.library, self._class_id))
        Roster(self, students, self.page.controls.names.isChecked(), self.link.order).open()

    def _change_network(self) -> None:
        if self.link.options:
            self.link.open(self.link.options._replace(host=self.page.lobby.network.currentData()))

    def _close_or_reopen(self) -> None:
        def close() -> None:
            self.link.close()
            self._show_welcome()

        if self.opened:
            confirm(
                self, tr("Close the room? The phones are cut off, and the class stays in History."), tr("Close"), close
            )
        else:
            self.open_room(self._class_id)
