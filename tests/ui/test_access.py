"""Contrast, accessible names, the keyboard, announcements, reduced motion, sound and the skins' art."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QScrollBar, QWidget
from support import scenario
from ui_support import press, tour

from slotlab.display.colours import PALETTE
from slotlab.text.skins import SYMBOLS, skin_keys, skin_named
from slotlab.ui.charts.chart import Chart
from slotlab.ui.kit import sound
from slotlab.ui.kit.painting import Canvas
from slotlab.ui.kit.sound import speaker, synthesise
from slotlab.ui.kit.theme import theme
from slotlab.ui.machines.machine import SPIN_MS

Key = Qt.Key


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_both_themes_meet_wcag_aa(name):
    colours = PALETTE[name]
    for ink in [colours[key] for key in ("text", "muted", "you", "good", "bad")] + colours["players"]:
        assert min(contrast(ink, colours[ground]) for ground in ("page", "card", "raised")) >= 4.5, ink
    assert contrast(colours["on_accent"], colours["accent"]) >= 4.5
    assert min(contrast(colours["edge"], colours[ground]) for ground in ("page", "card")) >= 3


@pytest.mark.parametrize("key", skin_keys())
def test_a_skin_is_whole_and_legible_and_its_sounds_neither_clip_nor_click(key):
    skin = skin_named(key)
    for name in (*SYMBOLS, "cabinet", "cabinet-lit", "cabinet-small"):
        assert (skin.folder / f"{name}.svg").is_file()
    for ink, ground in (("ink", "drum"), ("loss", "drum"), ("plate_text", "plate")):
        assert contrast(skin.colours[ink], skin.colours[ground]) >= 4.5
    for name in ("pull", "win", "victory"):
        samples = synthesise(skin.sounds[name])
        assert 0.05 < np.abs(samples).max() < 1 and np.abs(samples[[0, -1]]).max() < 0.001


def test_every_control_and_picture_has_an_accessible_name(open_window):
    window = open_window(scenario(pulls=3))
    tour(window)
    checked = 0
    for widget in window.findChildren(QWidget):
        takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        control = takes_keys or isinstance(widget, QAbstractButton | QAbstractSlider | Canvas | Chart)
        qts_own = isinstance(widget, QScrollBar) or widget.objectName().startswith("qt_") or widget.window().isHidden()
        waiting = isinstance(widget, QAbstractButton) and not widget.isVisible() and not widget.text()
        if control and not qts_own and not waiting:
            name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            assert re.search(r"\w\w", name), (widget, name, widget.parent())
            checked += 1
    assert checked > 120


def test_a_whole_game_with_tab_arrows_and_space_is_announced(open_window, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    window = open_window(scenario(["1", "1"], 3, "naive"))
    for key in (Key.Key_Space, Key.Key_Right, Key.Key_Space, Key.Key_Return):
        press(key)
    assert heard == [
        "Machine 1: +1 coin. 2 pulls left.",
        "Machine 2: +1 coin. 1 pull left.",
        "Machine 2: +1 coin. 0 pulls left. You and Naive tie for first with 3 coins.",
    ]
    for _ in range(20):
        if not window.current.again.hasFocus():
            before = (focused := QApplication.focusWidget()).grab().toImage()
            press(Key.Key_Tab)
            assert focused.grab().toImage() != before, "the focus must be visible"
    press(Key.Key_Space)
    assert window.current.game.rounds == 0


def test_reduced_motion_stills_the_reels_and_larger_text_is_larger(open_window, qtbot):
    window = open_window(scenario(["0", "0"]))
    machine = window.current.machines.buttons[0]

    def moves():
        press("1")
        first = machine.grab().toImage()
        machine._spin.setCurrentTime(SPIN_MS // 2)
        return machine.grab().toImage() != first

    assert moves()
    window.toggle("still")
    assert not moves()
    usual = theme.em
    window.toggle("large")
    assert theme.em >= usual * 1.15


def test_a_machine_lights_up_less_than_three_times_a_second_however_fast_it_is_pulled(open_window):
    machine = open_window(scenario(["1", "1"])).current.machines.buttons[0]
    machine._spin.finished.connect(lambda: pytest.fail("It lit up between two quick pulls."))
    for _ in range(3):
        press("1")
        machine._spin.setCurrentTime(334)
        assert machine.spinning  # the lights wait for the reels, and each pull starts the reels again
    machine._spin.finished.disconnect()


def test_wins_sound_different_and_mute_is_silent(open_window, monkeypatch):
    played = []
    monkeypatch.setattr(sound, "_clip", lambda skin, names: played.append(names) or np.zeros(1, np.float32))
    monkeypatch.setattr(speaker, "_send", lambda samples: None)  # in place of a sound card
    window = open_window(scenario(["1", "0"], 3, "naive"), open_book=True)
    window.toggle("mute")
    press("21")
    assert played == [("pull",), ("pull", "win")]
    window.toggle("mute")
    press("1")
    assert len(played) == 2


def test_the_arrow_keys_choose_in_a_row_of_tabs(open_window):
    window = open_window()
    window.tabs.buttons["play"].setFocus()
    press(Key.Key_Right)
    assert window.current is window.screen_named("watch")
