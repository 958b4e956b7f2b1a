from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu
from ui_support import press

from slotlab.ui.kit.worker import Worker


def test_a_clicker_steps_through_pages_that_the_back_row_can_read(open_window, qtbot, monkeypatch):
    sizes, draw = {}, QPainter.drawText

    def measured(painter, *arguments):
        sizes[arguments[-1]] = painter.font().pixelSize() * painter.worldTransform().m22()
        draw(painter, *arguments)

    window = open_window()
    window.give_lesson()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1280, 720)
    qtbot.wait(50)
    lesson = window.current
    press("123")
    for page in lesson.pages:
        assert lesson.title.text() == page.title
        qtbot.waitUntil(lambda: not any(worker.busy for worker in lesson.body.findChildren(Worker)), timeout=120_000)
        qtbot.wait(20)
        with monkeypatch.context() as patch:
            patch.setattr(QPainter, "drawText", measured)
            window.grab()
        for widget in [*lesson.findChildren(QLabel), *lesson.findChildren(QAbstractButton)]:
            assert not widget.isVisible() or widget.font().pixelSize() >= 16
        assert window.size().toTuple() == (1280, 720)
        press(Qt.Key.Key_PageDown)
    assert len(sizes) > 100
    assert {text: size for text, size in sizes.items() if size < 16 or "…" in text} == {}
    press(Qt.Key.Key_PageUp)
    assert lesson.number == len(lesson.pages) - 2
    press(Qt.Key.Key_Escape)
    assert (window.tabs.current, window.header.isVisible()) == ("play", True)


def test_a_lecturer_comes_back_to_the_same_page_of_their_own_lesson(open_window, tmp_path):
    (path := tmp_path / "mine.toml").write_text("".join(f'[[page]]\ntitle = "{n}"\nshow = "play"\n' for n in "AB"))
    window = open_window()
    window.give_lesson(path)
    press(Qt.Key.Key_PageDown)
    window.go_to("class")
    press("l", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert window.current.title.text() == "B"


def test_the_menu_offers_both_lessons(open_window):
    window = open_window()
    (menu,) = [menu for menu in window.findChildren(QMenu) if menu.title() == "&Choose a lesson"]
    menu.aboutToShow.emit()
    for place, title in ((1, "A little exploring pays"), (0, "Play it yourself")):
        menu.actions()[place].trigger()
        assert window.current.title.text() == title
