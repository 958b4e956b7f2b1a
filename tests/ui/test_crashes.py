"""Mishaps that once cost a game, a day at the booth, or the start."""

import json
import resource
import sys
import tempfile
import threading
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from zipfile import ZipFile

import pytest
from booth_support import ALT, CTRL, SHIFT, finish
from PySide6.QtCore import QProcess, Qt
from PySide6.QtWidgets import QMessageBox
from support import read_csv, scenario
from ui_support import click, click_text, open_on_loopback, press

from slotlab.reading.scenario_file import built_in
from slotlab.store.tables import Table
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.sound import _clip, speaker
from slotlab.ui.kit.theme import theme
from slotlab.ui.shell.app import show_error

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and RLIMIT_FSIZE")


@pytest.mark.parametrize("mishap", ["import os; os._exit(139)", "import time; time.sleep(600)"])
def test_a_sound_library_that_dies_or_hangs_costs_only_the_sound(open_window, qtbot, tmp_path, monkeypatch, mishap):
    (tmp_path / "miniaudio.py").write_text(f"open({str(tmp_path / 'reached')!r}, 'w').close()\n{mishap}")
    monkeypatch.syspath_prepend(tmp_path)
    window = open_window(scenario(pulls=20))
    window.toggle("mute")
    press("1")
    qtbot.waitUntil((tmp_path / "reached").exists, timeout=30_000)
    press("2" * 19)
    assert window.library.entries()[0].finished and window.close()


def test_the_sound_card_is_fed_the_clip_and_then_silence(qapp, qtbot, tmp_path, monkeypatch):
    clip, heard = _clip(theme.skin, ("pull",)).tobytes(), tmp_path / "heard"
    (tmp_path / "miniaudio.py").write_text(f"""
import enum, pathlib
Backend, SampleFormat = enum.Enum("Backend", "BROKEN NULL WORKING"), enum.Enum("SampleFormat", "FLOAT32")
class MiniaudioError(Exception): pass
class PlaybackDevice:
    def __init__(self, *_, backends):
        if backends != [Backend.WORKING]: raise MiniaudioError
    def __enter__(self): return self
    def __exit__(self, *_): pass
    def start(self, stream):
        pathlib.Path({str(heard)!r}).write_bytes(stream.send(100) + stream.send({len(clip) // 4}))
""")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(speaker, "muted", False)
    speaker.play("pull")
    qtbot.waitUntil(lambda: heard.exists() and heard.read_bytes() == clip + bytes(400), timeout=30_000)
    speaker.close()


@contextmanager
def full_disk(home, room=2_000):
    """The log cannot grow at all, and no other file can pass `room` bytes, which is too few for the library."""
    home.mkdir(exist_ok=True)
    (home / "booth.log").symlink_to("/dev/full")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        with redirect_stderr(StringIO()):  # pytest keeps it in a file
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def visit(booth):
    click(booth.attract.start)
    click(booth.instructions.names[0])
    press("1234")
    assert booth.contest.standing.text().startswith("Score")
    finish(booth)


@linux_only
@pytest.mark.parametrize("from_the_start", [False, True])
def test_on_a_full_disk_the_booth_runs_and_the_whole_day_is_exported(
    open_window, qtbot, home, tmp_path, from_the_start
):
    window = open_window(scenario(pulls=4), "booth")
    visit(window.current)
    if from_the_start:
        window.go_to("desk")
        window.close()
    with full_disk(home):
        window = open_window(scenario(pulls=4), "booth") if from_the_start else window
        visit(booth := window.current)
        press("q", CTRL | ALT | SHIFT)
        assert not window.close() and "visits could not be saved" in question_in(window).text()
        click_text(window, "Cancel")
        window.use_skin("fishing")
        booth = window.screen_named("booth")
        assert "not being saved" in window.current.trouble.text() and booth.visits.today.games == 2
        with qtbot.waitSignal(window.exporter.worker.finished):
            window.exporter.write(booth.visits.table(), tmp_path / "day.csv")
    assert len(read_csv(tmp_path / "day.csv")) == 2
    assert not booth.lost_by_quitting()  # it tries once more before it asks
    assert len(window.library.entries()) == 2


def test_a_workbook_needs_no_room_on_the_system_disk(open_window, qtbot, tmp_path, monkeypatch):
    exporter = open_window().exporter
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "unusable"))
    (stick := tmp_path / "stick").mkdir()
    with qtbot.waitSignal(exporter.worker.finished):
        exporter.write(Table("Day", ["score"], 1, [[[7]]]), stick / "day.xlsx")
    assert list(stick.iterdir()) == [stick / "day.xlsx"]
    with ZipFile(stick / "day.xlsx") as book:
        assert b"<v>7</v>" in book.read("xl/worksheets/sheet1.xml")


def test_the_error_handler_outlives_a_recovery_that_fails(open_window, monkeypatch, capsys):
    window = open_window()
    monkeypatch.setattr(window.current, "recover", lambda error: 1 / 0)
    show_error(window, KeyError, KeyError("first"), None)
    printed = capsys.readouterr().err
    assert "KeyError" in printed and "ZeroDivisionError" in printed


def test_proof_opens_while_the_audience_guesses_at_another_player(open_window):
    watch = open_window(scenario(players="ucb capped"), "watch").current
    watch.playback.seek(20)
    watch.guessing.setChecked(True)
    click_text(watch, "Proof")
    assert watch.proof.isVisible() and not watch.guessing.isChecked() and watch.who.currentText() == "UCB"


JUNK_SCENARIOS = [5, None, [], "text", {"machines": [None, {}]}, {"machines": ["0", "1"], "players": [[]], "pulls": {}}]


@pytest.mark.parametrize(
    "junk",
    [
        *(json.dumps(json.dumps(value)) for value in JUNK_SCENARIOS),
        pytest.param("[" * 100_000, id="deep"),
        *("a,b", "@Invalid()", "@Rect(1 2 3 4)", r"@ByteArray(\xff)", r"@Variant(\0\0\0\x7f)", r"\xd800", "\xff\0"),
    ],
)
def test_junk_in_the_settings_does_not_stop_the_start(open_window, home, junk):
    home.mkdir()
    lines = [f"{key}={junk}" for key in ("scenario", "geometry", "skin", "folder", "light", "large", "still")]
    (home / "settings.ini").write_text("\n".join(["[General]", *lines]), encoding="latin-1")
    window = open_window()
    assert window.current.scenario.machines == built_in().machines
    window.commands.ask_for_scenario()


def question_in(window):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    assert "slotlab" in box.windowTitle() and window.isVisible()
    return box


def test_a_question_is_plain_text_and_return_does_no_harm(open_window):
    window, done = open_window(), []
    confirm(window, "Delete <b>this</b>?", "Delete", lambda: done.append(True))
    box = question_in(window)
    assert box.textFormat() == Qt.TextFormat.PlainText
    box.defaultButton().click()
    assert not box.isVisible() and not done


def test_quitting_asks_before_it_drops_an_export(open_window, qtbot, tmp_path):
    window, go_on = open_window(), threading.Event()

    def blocks():
        go_on.wait(30)
        yield [[1]]

    window.exporter.write(Table("Slow", ["n"], 1, blocks()), tmp_path / "slow.csv")
    press("q", CTRL)
    assert "export" in question_in(window).text()
    click_text(window, "Cancel")
    with qtbot.waitSignal(window.exporter.worker.finished):
        go_on.set()
    assert window.close() and read_csv(tmp_path / "slow.csv") == [{"n": "1"}]


def test_quitting_asks_before_it_closes_a_room_from_any_screen(open_window, qtbot):
    window = open_window(scenario(), "class")
    room = window.current
    open_on_loopback(room, qtbot)
    window.go_to("history")
    window.windowHandle().close()
    assert "room" in question_in(window).text() and room.link.process.state() == QProcess.ProcessState.Running
    click_text(window, "Quit")
    assert not window.isVisible() and room.link.process.state() == QProcess.ProcessState.NotRunning
