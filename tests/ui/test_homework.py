"""Homework in the window, from the student's last pull to the instructor's slides."""

import re

import pytest
from PySide6.QtCore import Qt
from support import scenario
from ui_support import all_words, choose_path, click, press

from slotlab.text.errors import InputError
from slotlab.ui.play.hand_in import HandInDialog

NAME = "<b>Zoë & 李"


def test_a_game_is_handed_in_and_comes_back_as_a_reveal_and_slides(open_window, qtbot, tmp_path):
    (folder := tmp_path / "hand-ins").mkdir()
    window = open_window(scenario("0.2 0.7", 3))
    play = window.current
    press("12")
    assert not play.results.hand_in.isVisible()
    with pytest.raises(InputError, match="nothing to hand in"):
        window.commands.hand_in()
    press("1")
    click(play.replay)
    press("111")
    click(play.results.hand_in)
    dialog = window.findChild(HandInDialog)
    assert not dialog.save_button.isEnabled()
    dialog.field.setText(NAME)
    click(dialog.save_button)
    choose_path(window, folder / "zoe")
    (folder / "cut.slotlab").write_text("{")

    window.go_to("class")
    click(window.current.welcome.homework)
    choose_path(window, folder)
    screen, page = window.current, window.current.page
    qtbot.waitUntil(page.isVisible, timeout=30_000)
    assert not any(NAME in words for words in all_words(screen))
    click(screen.list_button)
    assert re.fullmatch(r"cut.slotlab\nDamaged.*\n\nzoe.slotlab\nGame 2 by <b>.*replay\.", screen.list.toPlainText())
    click(screen.list_button)

    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press(Qt.Key.Key_PageDown)
    assert page.board.spread.isVisible()
    click(page.pages.buttons["leaders"])
    click(page.controls.names)
    click(page.controls.export)
    choose_path(window, tmp_path / "leaders.svg")
    assert "1. &lt;b&gt;Zoë &amp;" in (tmp_path / "leaders.svg").read_text("utf-8")
    qtbot.waitUntil(lambda: bool(page.report["fates"]), timeout=120_000)
    click(page.controls.export)
    choose_path(window, tmp_path / "slides.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "slides.pdf").read_bytes())) == 5


def test_a_folder_with_no_hand_in_lists_what_it_has(open_window, qtbot, tmp_path):
    (folder := tmp_path / "download").mkdir()
    (folder / "submissions.zip").write_text("PK")
    window = open_window(screen="homework")
    window.current.open_folder(folder)
    qtbot.waitUntil(window.current.list.isVisible)
    assert "unpack it" in window.current.list.toPlainText() and not window.current.page.isVisible()
