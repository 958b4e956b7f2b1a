import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu
from support import slotlab
from ui_support import choose_path, click, open_on_loopback, pixels_of, press

from slotlab.lab.lessons import Prepared, read_lesson
from slotlab.reading.lesson_file import LESSONS
from slotlab.ui.kit.theme import theme
from slotlab.ui.kit.worker import Worker

DOWN, UP = Qt.Key.Key_PageDown, Qt.Key.Key_PageUp
FIRST_RELEASE = Path(__file__).parents[1] / "libraries" / "format-1" / "lesson.toml"
STAGED = """
[[page]]
title = "Sums"
show = "regret"
machines = [0.3, 0.7]
players = ["ucb"]
runs = 10
sliders = ["pulls"]
text = "First <b>line</b>"
[[page.stage]]
math = '\\frac{a}{b}'
[[page.stage]]
caption = "Longer"
pulls = 500
[[page]]
title = "Pulls"
show = "play"
players = []
[[page.stage]]
pulled = [2]
[[page.stage]]
pulled = [2, 1]
"""


@pytest.fixture
def give(open_window, qtbot, tmp_path):
    """Gives a lesson, from its text or its pages, on a 1280×720 projector."""

    def given(lesson):
        window = open_window()
        if isinstance(lesson, str):
            (path := tmp_path / "mine.toml").write_text(lesson, encoding="utf-8")
            window.give_lesson(path)
        else:
            window.screen_named("lesson").open_pages(lesson)
            window.go_to("lesson")
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1280, 720)
        qtbot.wait(30)
        return window, window.current.deck

    return given


def settle(deck, qtbot):
    qtbot.waitUntil(lambda: not any(worker.busy for worker in deck.findChildren(Worker)), timeout=120_000)


def with_few_runs(page):
    return replace(page, runs=4, later=tuple(map(with_few_runs, page.later)))


@pytest.mark.parametrize("lesson", [*LESSONS, FIRST_RELEASE], ids=lambda lesson: Path(lesson).stem)
def test_a_clicker_goes_through_stages_that_the_back_row_can_read_and_back(give, qtbot, monkeypatch, lesson):
    sizes, draw = {}, QPainter.drawText

    def measured(painter, *arguments):
        sizes[arguments[-1]] = painter.font().pixelSize() * painter.worldTransform().m22()
        draw(painter, *arguments)

    monkeypatch.setattr(Prepared, "prepare", lambda *_: None)
    window, deck = give([with_few_runs(page) for page in read_lesson(Path(lesson))])
    stages, seen = [stage for page in deck.pages for stage in page.stages], []
    for stage in stages:
        seen.append((deck.number, deck.stage))
        assert (deck.title.text(), deck.caption.text()) == (stage.title, stage.caption)
        assert " machines" in deck.machines.text()
        settle(deck, qtbot)
        qtbot.wait(1)  # for the layout
        with monkeypatch.context() as patch:
            patch.setattr(QPainter, "drawText", measured)
            window.grab()
        for widget in [*deck.findChildren(QLabel), *deck.findChildren(QAbstractButton)]:
            assert not widget.isVisible() or widget.font().pixelSize() >= 16
        assert not stage.lines or deck.lines.laid_out()[0] >= 19
        assert window.size().toTuple() == (1280, 720)
        press(DOWN)
    assert len(set(seen)) == len(stages) and len(sizes) > 50
    assert {text: size for text, size in sizes.items() if size < 16 or "…" in text} == {}
    for place in reversed(seen):
        assert (deck.number, deck.stage) == place
        press(UP)
    press(Qt.Key.Key_Escape)
    assert (window.tabs.current, window.header.isVisible()) == ("play", True)


def test_page_up_undoes_a_line_a_slider_and_a_pull(give):
    window, deck = give(STAGED)

    def state():
        if deck.number:
            return [button.face.pulls for button in deck.body.machines.buttons[:2]]
        return deck.lines.shown, deck.body.dials.sliders["pulls"].value.text()

    expected = [(1, "100"), (2, "100"), (2, "500"), [0, 0], [0, 1], [1, 1]]
    for key, order in ((DOWN, expected), (UP, expected[::-1])):
        for wanted in order:
            assert state() == wanted
            press(key)
    assert window.library.entries() == []  # the lesson's own pulls are nobody's game


def test_a_question_hides_the_answer_until_the_next_press(give):
    _, deck = give('[[page]]\nshow = "watch"\nstart = 9\nspeed = 0\nask = true\n[[page.stage]]\nstart = 10')
    stage = deck.body.stage
    assert (stage.sentence.text(), stage.plot.explanation.chosen) == ("Which machine will UCB pull next?", None)
    press(DOWN)
    assert f"machine {stage.plot.explanation.chosen + 1} scored highest" in stage.sentence.text()


def test_the_rooms_game_is_saved_and_its_rule_plays_on(give, qtbot):
    window, deck = give('[[page]]\nshow = "play"\nmachines = [0, 1]\npulls = 30\n[[page]]\nshow = "long-game"')
    press("12" * 4)
    press(str(deck.body.game.order.index(1) + 1) * 22)
    press(DOWN)
    assert deck.body.rule.text().startswith("Try each machine 4 times.") and "called out" in deck.body.origin.text()
    assert [entry.rounds for entry in window.library.entries()] == [30]


def test_a_show_of_hands_is_short_and_leaves_the_lesson_as_it_was(give):
    window, deck = give('[[page]]\nshow = "class"\n[[page]]\nshow = "play"')
    assert deck.body.hands.game.length == 20
    press(DOWN)
    press("12")
    window.go_to("class")
    click(window.current.welcome.hands)
    assert (window.current.deck.title.text(), window.current.deck.body.game.length) == ("Show of hands", 20)
    press(Qt.Key.Key_Escape)
    press("l", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert window.current.deck is deck and (deck.number, deck.body.game.rounds) == (1, 2)


def test_one_clicker_runs_an_open_class_and_goes_on_with_its_rule(give, qtbot):
    window, deck = give('[[page]]\nshow = "play"\n[[page]]\nshow = "class"\n[[page]]\nshow = "long-game"')
    window.start("class", replace(deck.pages[0].scenario, pulls=20))
    room = window.current
    open_on_loopback(room, qtbot)
    room.link.order("rehearse 30")
    qtbot.waitUntil(lambda: room.report is not None, timeout=30_000)
    window.give_lesson()
    press(DOWN)
    qtbot.waitUntil(lambda: room.page.lobby.isVisible() and room.report["simulated"] == 30, timeout=30_000)
    press(DOWN)
    qtbot.waitUntil(lambda: room.report["phase"] == "playing" and room.report["progress"][-1] >= 15, timeout=60_000)
    for phase in ("ended", "revealed"):
        press(DOWN)
        qtbot.waitUntil(lambda phase=phase: room.page.report["phase"] == phase)
    qtbot.waitUntil(lambda: bool(room.report["fates"]), timeout=120_000)
    pages = []
    while deck.number == 1 and len(pages) < 10:
        pages.append(room.page.pages.current)
        press(DOWN)
    assert (pages[0], pages[-1], room.report["heat"]) == ("result", "long", 1)
    assert "commonest" in deck.body.origin.text()
    window.go_to("class")
    assert room.page.isVisible()


def test_a_page_exports_as_a_slide(give, qtbot, tmp_path):
    window, deck = give(STAGED)
    settle(deck, qtbot)
    window.current.export()
    choose_path(window, tmp_path / "page.png")
    slide = QImage(str(tmp_path / "page.png"))
    assert slide.size().toTuple() == (2560, 1440) and pixels_of(slide, theme.colour(2)) > 3000
    assert pixels_of(deck.body.figure.chart, theme.colour(2)) > 1000  # the screen has its curve back


def test_a_handout_needs_no_display_and_has_a_page_for_each_caption(tmp_path):
    (path := tmp_path / "mine.toml").write_text(STAGED, encoding="utf-8")
    no_display = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    no_display["SLOTLAB_HOME"] = str(tmp_path / "home")
    result = slotlab("lesson", path, "--output", tmp_path / "out.pdf", env=no_display)
    assert result.returncode == 0, result.stderr
    text = subprocess.run(["pdftotext", tmp_path / "out.pdf", "-"], capture_output=True, text=True, check=True).stdout
    short, long, game, _ = text.split("\f")
    assert "First <b>line</b>" in short and "Pulls: 100." in short and "Pulls: 500." in long and "98 pulls left" in game
    assert not (tmp_path / "home" / "games.sqlite").exists()
    assert ".pdf" in slotlab("lesson", path, "--output", tmp_path / "out.png").stderr


def test_the_menu_lists_the_three_lessons(open_window, monkeypatch):
    monkeypatch.setattr(Prepared, "prepare", lambda *_: None)
    window = open_window()
    (menu,) = [menu for menu in window.findChildren(QMenu) if menu.title() == "&Choose a lesson"]
    menu.aboutToShow.emit()
    for action, title in zip(
        menu.actions(), ("Which machine is best?", "Play it yourself", "A little exploring pays"), strict=True
    ):
        action.trigger()
        assert window.current.deck.title.text() == title
