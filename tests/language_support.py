"""A tour of the screens that a player or a visitor sees, and a check for text that is cut off."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget
from ui_support import press

from slotlab.classroom.projector.pages import pages_of
from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.rules.outlook import outlook_of
from slotlab.classroom.rules.room import Room
from slotlab.classroom.rules.simulated import SimulatedStudents
from slotlab.classroom.server.options import Opened
from slotlab.lab.long_game import LongGames
from slotlab.reading.scenario_file import built_in
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.fitting_button import SMALLEST, FittingButton
from slotlab.ui.kit.worker import Worker


def cut_off(window):
    """The text of each label and button on show that has too little room."""
    for widget in window.findChildren(QWidget):
        if not (isinstance(widget, QLabel | QAbstractButton) and widget.isVisible() and widget.text()):
            continue
        if isinstance(widget, Caption):
            (face := widget.font()).setPixelSize(widget.fitting_size())
            needed = QFontMetrics(face).boundingRect(widget.rect(), Qt.TextFlag.TextWordWrap, widget.text()).size()
        else:
            needed = widget.minimumSizeHint()
        if isinstance(widget, FittingButton) and widget.fitting_scale() >= SMALLEST:
            needed.setWidth(0)
        place = QRect(widget.mapTo(window, widget.rect().topLeft()), widget.size())
        if (
            needed.width() > widget.width() + 1
            or needed.height() > widget.height() + 2
            or not window.rect().contains(place)
        ):
            yield widget.text()


def settle(window, qtbot):
    qtbot.waitUntil(lambda: not any(worker.busy for worker in window.findChildren(Worker)), timeout=120_000)
    QApplication.processEvents()


def play(window):
    """Like each tour below, it yields the name of every stop."""
    window.start("play", replace(built_in(), pulls=30, seed=12))
    yield "begun"
    press("1234" * 3 + "2" * 17)
    yield "playing"
    press("2")
    yield "reveal"
    window.current.why.click()
    yield "debrief"
    window.current.go_on.click()
    yield "long game"
    window.current.card.look.buttons["rarely"].click()
    yield "long game, looking again"


def booth(window):
    window.start("booth", replace(built_in("booth"), seed=3))
    screen = window.current
    yield "at rest"
    screen.attract.start.click()
    yield "instructions"
    screen.instructions.names[0].click()
    press("123" * 3)
    yield "playing"
    game = screen.visit.game
    press(str(game.order.index(int(game.deal.gaps.argmin())) + 1) * game.pulls_left)
    yield "reveal"
    screen.contest.finish.click()
    yield "long day"
    while not screen.countdown.isVisible():
        screen.countdown.tick()
    yield "countdown"
    screen.rest()
    yield "board"


def projector(window):
    """The reports are a real room's, but need no server."""
    window.go_to("class")
    yield "welcome"
    screen, room = window.current, Room.fresh(replace(built_in(), pulls=30, seed=1))
    reporter, students = Reporter(room), SimulatedStudents(room)
    screen._show_address(Opened(1, "http://127.0.0.1:8765/", "1234", ""))
    room.add_simulated(12)
    for move in ("", "start", "end", "reveal"):
        if move:
            room.move(move)
        while move == "start" and students.play_for(5):
            pass
        screen._take_report(reporter.report())
        yield move or "lobby"
    pulls = {student: (game.human.machines, game.human.rewards) for student, game in room.heat.begun.items()}
    room.heat.outlook = outlook_of(LongGames(room.heat.scenario, 1), pulls)
    screen._take_report(report := reporter.report())
    for page in pages_of(report)[1:]:
        screen.page.turn(1)
        yield page
    window.go_to("lesson")
    deck = window.current.deck
    deck.go_to([page.show for page in deck.pages].index("class"), 0)
    yield "in a lesson"


def lesson(window):
    window.give_lesson(Path("open-day"))
    deck = window.current.deck
    for number, page in enumerate(deck.pages):
        for stage in range(len(page.stages)):
            deck.go_to(number, stage)
            yield f"{number + 1}-{stage + 1}"


def stops(window, qtbot, size, tours=(play, booth, lesson, projector)):
    """Yields at each stop of each tour, once it has settled at this size."""
    window.toggle("still")
    for tour in tours:
        for stop in tour(window):
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.resize(*size)
            settle(window, qtbot)
            yield f"{tour.__name__} {stop}"
