"""An opponent's name, pointed at or tapped, says how it plays."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel
from support import scenario
from ui_support import press

from slotlab.display.introductions import introduction_of
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenarios import parse_player
from slotlab.ui.kit.introducer import Introducer

NAIVE = "Naive: Pulls every machine equally often, whatever they pay."


def said(window):
    bubble = window.findChild(QLabel, "introduction")
    return bubble.text() if bubble and bubble.isVisible() and window.rect().contains(bubble.geometry()) else ""


@pytest.mark.parametrize("screen", ["play", "watch"])
def test_every_painted_name_answers_a_tap_and_a_hover(open_window, qtbot, screen):
    window = open_window(scenario(pulls=3, players="naive"), screen)
    if screen == "play":
        press("111")
    qtbot.wait(100)
    names = [(each.parent(), box) for each in window.findChildren(Introducer) for box, n in each.boxes if n == "Naive"]
    places = [widget.mapTo(window, box.center().toPoint()) for widget, box in names if widget.isVisible()]
    assert len(places) >= 2
    target = window.windowHandle()
    for place in places:
        QTest.mouseMove(target, place)
        assert said(window) == NAIVE
        QTest.mouseMove(target, QPoint(1, window.height() - 1))
        assert not said(window)
    finger = QTest.createTouchDevice()
    for place in places:
        window.findChild(QLabel, "introduction").hide()
        QTest.touchEvent(target, finger).press(0, place, target).commit()
        QTest.touchEvent(target, finger).release(0, place, target).commit()
        qtbot.waitUntil(lambda: said(window) == NAIVE)
    assert window.findChild(QLabel, "introduction").textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize("spelling", [*BUILT_IN, "capped:m=3", "rule:tries=2,look=rarely,amount=7"])
def test_a_label_leads_back_to_its_algorithm_in_one_line(spelling):
    player = parse_player(spelling)
    assert introduction_of(player.label, BUILT_IN) == f"{player.algorithm.label}: {player.algorithm.description}"
    assert len(player.algorithm.description) <= 100


@pytest.mark.parametrize("label", ["You", "", "UCB bound", "Greedy Gecko", "1. UCB"])
def test_other_names_are_not_introduced(label):
    assert not introduction_of(label, BUILT_IN)
