"""The instructor's screen, with its real server on loopback."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from class_support import TRICKY_NAMES, with_phones
from PySide6.QtCore import QProcess, Qt
from support import read_csv, scenario
from ui_support import all_words, choose_path, click, click_text, pixels_of, press

from slotlab.plugins.loading import load_plugin
from slotlab.ui.classroom.roster import Roster
from slotlab.ui.kit.theme import theme

FORWARD, BACK = Qt.Key.Key_PageDown, Qt.Key.Key_PageUp


@pytest.fixture
def room(open_window, qtbot):
    """The Class screen with its room open. `reach(key=value)` waits for a report that says so."""
    window = open_window(scenario(pulls=3), "class")
    screen = window.current
    screen.reach = lambda **wanted: qtbot.waitUntil(
        lambda: wanted.items() <= (screen.report or {}).items(), timeout=30_000
    )
    assert screen.link.process.state() == QProcess.ProcessState.NotRunning
    screen.welcome.network.setCurrentIndex(screen.welcome.network.findData("127.0.0.1"))
    screen.welcome.typed_names.setChecked(True)
    click(screen.welcome.open_button)
    screen.reach(phase="lobby")
    return screen


def join_and_play(room, names, pulls):
    async def script(connect):
        for name in names:
            phone = await connect(room=room.opened.code, name=name)
            for n in range(1, pulls + 1):
                await phone.say("pull", heat=1, n=n, machine=n)
            await phone.until(n=pulls)

    with_phones(room.opened.address, script)


def test_a_clicker_runs_a_round_and_typed_names_wait_to_be_shown(room, qtbot, tmp_path):
    window = room.window()
    press(FORWARD)
    room.reach(phase="playing")
    join_and_play(room, TRICKY_NAMES, 3)
    room.reach(progress=[0, 0, 0, 0, 0, 3])
    assert pixels_of(room.page.board.view.chart, theme.colour("you")) > 100
    for key, phase in ((BACK, "paused"), (BACK, "playing"), (FORWARD, "ended"), (FORWARD, "revealed")):
        press(key)
        room.reach(phase=phase)
    press(FORWARD)
    assert room.page.board.spread.isVisible() and pixels_of(room.page.board.spread, theme.colour("you")) > 20
    press(FORWARD)
    press(FORWARD)
    assert room.page.board.leaders.isVisible()
    assert not any(name in words for name in TRICKY_NAMES for words in all_words(window))
    press("n")
    assert sorted(bar.label[3:] for bar in room.page.board.leaders.bars) == sorted(TRICKY_NAMES)

    press(BACK)
    click(room.page.controls.export)
    choose_path(window, tmp_path / "slide.svg")
    assert "Where the room" in (tmp_path / "slide.svg").read_text()
    room.export()
    with qtbot.waitSignal(window.exporter.worker.finished):
        choose_path(window, tmp_path / "class.csv")
    assert len(read_csv(tmp_path / "class.csv")) == 3 * 3 * 4


def test_locking_removing_and_rehearsing(room):
    join_and_play(room, ["Ada", "Rude"], 0)
    press("l")
    room.reach(locked=True, students=2)
    press("r")
    room.reach(students=102, simulated=100)
    press("r")
    room.reach(students=2)
    press("s")
    roster = room.findChild(Roster)
    roster.search.setText("rude")
    assert roster.list.count() == 1 and "Rude" not in roster.list.item(0).text()
    click(roster.remove_button)
    room.reach(students=1)


def test_a_killed_server_comes_back_and_a_closed_room_stops_listening(room, qtbot):
    window, opened = room.window(), room.opened
    press("r")
    room.reach(students=100)
    with qtbot.waitSignal(room.link.opened, timeout=30_000):
        room.link.process.kill()
    assert room.opened == opened
    press(FORWARD)
    room.reach(progress=[0, 0, 0, 0, 0, 100])
    room.link.order("reveal")
    room.reach(phase="revealed")
    qtbot.waitUntil(lambda: bool(room.report["fates"]), timeout=120_000)
    revealed = room.report
    room.link.order("again")
    room.reach(heat=2)
    click(room.page.controls.room_button)
    with qtbot.waitSignal(room.link.process.finished, timeout=30_000):
        click_text(room, "Close")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(opened.address).port))

    window.go_to("history")
    click(window.current.open_button)
    qtbot.waitUntil(lambda: bool(room.page.report), timeout=30_000)
    assert room.page.report["reveal"]["beat"] == revealed["reveal"]["beat"] and room.opened is None
    qtbot.waitUntil(lambda: room.page.report["fates"] == revealed["fates"], timeout=120_000)
    click(room.page.pages.buttons["long"])
    assert "UCB goes back" in room.page.board.long_game.lesson.text()
    assert len(room.page.board.long_game.rules.rows) == 7


def test_with_no_phone_it_says_what_to_check_and_quitting_ends_the_server(room, qtbot):
    room.page.lobby.patience.start(1)
    qtbot.waitUntil(room.page.lobby.advice.isVisible)
    join_and_play(room, [""], 0)
    qtbot.waitUntil(room.page.lobby.advice.isHidden)
    room.window().quit()
    assert (room.link.process.state(), room.link.process.exitCode()) == (QProcess.ProcessState.NotRunning, 0)


def test_a_show_of_hands_plays_one_game_with_no_network(open_window):
    window = open_window(scenario(pulls=3), "class")
    screen = window.current
    click(screen.welcome.hands)
    press("123")
    assert window.current.deck.body.game.finished
    press(Qt.Key.Key_Escape)
    assert window.current is screen and screen.link.options is None


def test_the_next_rounds_game_and_a_new_plugin_outlast_a_restart_and_the_open_class_cannot_be_deleted(room, qtbot):
    window = room.window()
    press(FORWARD)
    room.reach(phase="playing")
    load_plugin(Path(__file__).parents[2] / "examples" / "optimist.py", window.registry)
    for restart in (
        lambda: window.start("class", scenario(pulls=7, players="optimist", registry=window.registry)),
        room.link.process.kill,
    ):
        with qtbot.waitSignal(room.link.opened, timeout=30_000):
            restart()
    room.link.order("reveal")
    room.link.order("again")
    room.reach(heat=2, pulls=7)
    assert [opponent["label"] for opponent in room.report["opponents"]] == ["Optimist"]
    window.go_to("history")
    with qtbot.captureExceptions() as raised:
        click(window.current.delete_button)
    assert "Close its room" in str(raised[0][1])
    with qtbot.waitSignal(room.link.failed, timeout=30_000):  # as another copy of the program might
        window.library.delete([room.opened.class_id])
        room.link.order("start")


def test_an_earlier_round_reopens_during_the_class_and_from_history(room, qtbot):
    window, page, rounds = room.window(), room.page, room.page.controls.rounds

    def look_at_round_1():
        rounds.setFocus()
        press(Qt.Key.Key_Home)
        qtbot.waitUntil(lambda: page.report["heat"] == 1, timeout=30_000)
        assert page.report["reveal"]["regrets"] == first["regrets"]

    press(FORWARD)
    room.reach(phase="playing")
    join_and_play(room, ["Ada"], 3)
    room.link.order("reveal")
    room.reach(phase="revealed")
    first = room.report["reveal"]
    assert not rounds.isVisible()
    room.link.order("again")
    room.link.order("start")
    room.reach(heat=2, phase="playing")
    look_at_round_1()
    join_and_play(room, ["Bo"], 0)
    room.reach(students=2)
    assert page.report["heat"] == 1 and not page.controls.lock.isVisible()
    for _ in range(5):  # through its pages, and out
        press(FORWARD)
    assert (page.report["heat"], page.report["phase"], page.report["students"]) == (2, "playing", 2)

    click(page.controls.room_button)
    with qtbot.waitSignal(room.link.process.finished, timeout=30_000):
        click_text(room, "Close")
    window.go_to("history")
    click(window.current.open_button)
    qtbot.waitUntil(rounds.isVisible, timeout=30_000)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    look_at_round_1()
