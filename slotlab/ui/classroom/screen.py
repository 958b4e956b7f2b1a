"""Class: the instructor's side of a room that plays from its phones."""

import json
import time
from concurrent.futures import wait
from contextlib import closing, suppress
from functools import partial
from typing import Self

from PySide6.QtWidgets import QStackedWidget

from slotlab.classroom.exports import class_table
from slotlab.classroom.projector.report import ClassReport, Reporter
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.server.network import public_address
from slotlab.classroom.server.options import Opened, Options
from slotlab.classroom.server.outlook_process import OutlookProcess
from slotlab.classroom.server.saving import RoomSaver, class_to_resume, students_of
from slotlab.model.scenario import Scenario
from slotlab.reading.lesson_file import LessonPage
from slotlab.reading.scenario_file import built_in, to_table
from slotlab.store.classes import load_class
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later
from slotlab.ui.classroom.controls import BACK, FORWARD
from slotlab.ui.classroom.link import ServerProcess
from slotlab.ui.classroom.room_page import HEADLINES, RoomPage, pages_of
from slotlab.ui.classroom.roster import Roster
from slotlab.ui.classroom.welcome import Welcome
from slotlab.ui.kit.accessible import announce
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.layout import column
from slotlab.ui.kit.theme import theme
from slotlab.ui.kit.worker import ProgressCallback, Worker
from slotlab.ui.screen import MARGIN, Screen, Services

_REHEARSAL = 100  # students
_RECENT = 12 * 3600  # seconds for which the last class is offered again
_STILL_OPEN = tr_later("A class room is open, and its phones will be cut off. The class stays in History.")
_HANDS = tr_later("Hands up for the machine to pull next. The most hands win.")


class ClassroomScreen(Screen):
    """The tab that opens a room, gives its server orders and shows its reports."""

    scenario: Scenario

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.scenario = built_in()
        self.report: ClassReport | None = None
        self.opened: Opened | None = None
        self._class_id = 0  # the one on show
        self._chosen_at: object = None  # the moment at which `scenario` was chosen for the open room
        self.link, self.loader = ServerProcess(self, services.registry), Worker(self)
        self.link.opened.connect(self._show_address)
        self.link.warned.connect(services.notice.post)
        self.loader.reported.connect(self._take_report)
        for reported, failed in ((self.link.reported, self.link.failed), (self.loader.finished, self.loader.failed)):
            reported.connect(self._take_report)
            failed.connect(services.notice.post)
            failed.connect(self._show_welcome)

        self.welcome, self.page = Welcome(), RoomPage()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self.page)
        self.setLayout(column(self._stack, margin=MARGIN))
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
        if self.report:
            self._refresh()
            self.setFocus()
        elif not (self.link.options or self.loader.busy):
            self._show_welcome()

    def lost_by_quitting(self) -> str:
        return tr(_STILL_OPEN) if self.link.options else ""

    def shut(self) -> None:
        self.link.close(wait=True)

    def check_replaceable(self) -> None:
        if self.link.options:
            raise InputError(tr("The phones have this skin too. Close the class room before you change it."))

    def take_over(self, old: Self) -> None:
        self.scenario = old.scenario
        self.use_public_url(old.welcome.public_url.text())
        self.welcome.typed_names.setChecked(old.welcome.typed_names.isChecked())
        self.welcome.network.refresh(old.welcome.network.currentData())
        if old.report or old.loader.busy:
            self.show_saved(old._class_id)

    def use_public_url(self, url: str) -> None:
        self.welcome.public_url.setText(url)

    def holds_open(self, entry_id: int) -> bool:
        """Whether this entry of the library is the open room, and so cannot be deleted."""
        return self.link.options is not None and entry_id == self._class_id

    def show_saved(self, class_id: int) -> None:
        def load(report: ProgressCallback) -> ClassReport:
            with closing(self.services.library.another()) as library:
                room = RoomSaver.reopen(library, class_id, to_look_at=True).room
            reporter = Reporter(room)
            if room.heat.phase == Phase.REVEALED:
                report(reporter.report())  # the other pages need not wait for the long game
                with closing(OutlookProcess()) as process:
                    answer = process.ask(room.heat)
                    while not wait([answer], 0.05).done:
                        report(None)
                    room.heat.outlook = answer.result()
            return reporter.report()

        if not self.link.options:
            self._class_id, self.report = class_id, None
            self.loader.start(load)
        elif class_id != self._class_id:
            raise InputError(tr("Another class is open. Close its room first."))

    def export(self) -> None:
        if not self.report or (self.report["phase"] == Phase.LOBBY and self.report["heat"] == 1):
            raise InputError(tr("There is nothing to export until a round has started."))
        self.services.exporter.ask(class_table(self.services.library, self._class_id), "class", self.page.board.figure)

    def open_room(self, resume: int = 0) -> None:
        welcome = self.welcome
        url = public_address(text) if (text := welcome.public_url.text().strip()) else ""
        table, host = to_table(self.scenario), welcome.network.currentData() or ""
        self.link.open(Options(table, host, None, url, welcome.typed_names.isChecked(), theme.skin.key, False, resume))
        self.loader.cancel()
        self.page.lobby.network.refresh(host)
        welcome.setEnabled(False)

    def _connect_controls(self) -> None:
        welcome, controls = self.welcome, self.page.controls
        for widget, action in (
            (welcome.open_button, self.open_room),
            (welcome.reopen, lambda: self.open_room(self._recent_class())),
            (welcome.hands, self._show_of_hands),
            (self.page.new_class, self._show_welcome),
            (controls.forward, partial(self._step, 1)),
            (controls.back, partial(self._step, -1)),
            (controls.lock, lambda: self.link.order("unlock" if self._now("locked") else "lock")),
            (
                controls.rehearse,
                lambda: self.link.order("dismiss" if self._now("simulated") else f"rehearse {_REHEARSAL}"),
            ),
            (controls.students, self._list_students),
            (controls.names, self._refresh),
            (controls.export, self.export),
            (controls.room_button, self._close_or_reopen),
        ):
            widget.clicked.connect(lambda _=False, action=action: action())
        self.page.pages.chosen.connect(self._refresh)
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
        self.loader.cancel()
        self.report = self.opened = None
        self.page.controls.names.setChecked(False)
        self.welcome.setEnabled(True)
        self.welcome.show_scenario(self.scenario, bool(self._recent_class()))
        self._stack.setCurrentWidget(self.welcome)
        self.welcome.open_button.setFocus()

    def _show_of_hands(self) -> None:
        from slotlab.ui.lesson.screen import LessonScreen

        self.services.screen_of(LessonScreen).open_pages(
            [LessonPage(tr_later("Show of hands"), _HANDS, "play", self.scenario)]
        )
        self.services.go_to("lesson")

    def _show_address(self, opened: Opened) -> None:
        self.opened, self._class_id = opened, opened.class_id
        self._send_scenario()
        self.page.lobby.show_address(opened)
        self.page.board.show_address(opened)

    def _take_report(self, report: ClassReport) -> None:
        before, self.report = self.report, report
        if not before or before["phase"] != report["phase"]:
            self.page.pages.select("result")
            announce(self, tr(HEADLINES[Phase(report["phase"])]))
        if not before:
            self._stack.setCurrentWidget(self.page)
            self.setFocus()
        self.page.lobby.show_report(report)
        if self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        assert self.report
        self.page.show_report(self.report, self.opened is not None)

    def _step(self, by: int) -> None:
        assert self.report
        if not (pages := pages_of(self.report)):
            self.link.order((FORWARD if by > 0 else BACK)[Phase(self.report["phase"])].order)
        elif (place := pages.index(self.page.pages.current) + by) == len(pages):
            self.link.order("again")
        else:
            self.page.pages.select(pages[max(0, place)])
            self._refresh()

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
