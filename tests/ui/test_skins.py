"""A skin's catalogue reaches every word, and changing it loses nothing."""

import ast
import html
import re
import threading
import weakref
from gettext import NullTranslations
from itertools import count
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMenu
from support import read_csv, scenario
from ui_support import all_words, click, open_on_loopback, press, tour

from slotlab import ui
from slotlab.classroom.server import network
from slotlab.reading.scenarios import overridden
from slotlab.store.tables import Table
from slotlab.teaching.ladder import rung_scenario
from slotlab.text.errors import InputError
from slotlab.text.languages import languages
from slotlab.text.skins import skin_named
from slotlab.ui.kit import painting
from slotlab.ui.kit.theme import theme

CTRL = Qt.KeyboardModifier.ControlModifier
NOT_MESSAGES = {"order", "turns", "blocks", "Export..."}  # spellings, and a menu of pyqtgraph's that never opens
NOT_MESSAGES |= {language.name for language in languages().values()}
PROSE = re.compile(r"^[A-Z][a-z]+\W*$|[A-Za-z]{2} | [A-Za-z]{2}")
NOT_PROSE = {
    *("Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans", "Fusion"),
    *("Ctrl+", "Esc", "Left", "Right", "Up", "Down"),  # keys
    *("rehearse ", "remove ", "scenario ", "naive capped ucb"),  # orders and spellings
    *("Debrief", "Lab", "Contest", "slotlab worker"),  # a type, two sheets and a thread
    "There is no sound device.",  # an exit status
    *(" – slotlab", "K t ln(t²/δ)", "Σ 2r ≤ Σ Δ + 8σ √(K t ln(t²/δ))", "QListView { border: none; }"),
}


class Marking(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.fixture
def marking(monkeypatch):
    """The fishing skin puts every message in brackets."""
    monkeypatch.setattr(skin_named("fishing"), "catalogue", Marking())


@pytest.fixture
def words_on_tour(open_window, monkeypatch):
    """Changes to the fishing skin, and gathers whatever is then written, painted or spoken."""

    def gather():
        window, words, measure = open_window(scenario(pulls=3)), set(), painting._width
        for name in (
            "watch",
            "lab",
            "class",
            "history",
            "ladder",
            "long-game",
            "desk",
            "play",
        ):  # so that there are old words to lose
            window.go_to(name)
        window.use_skin("fishing")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        monkeypatch.setattr(painting, "_width", lambda text, *font: words.add(text) or measure(text, *font))

        def look():
            window.grab()
            words.update(all_words(window))

        tour(window, look)
        for menu in window.findChildren(QMenu):
            menu.aboutToShow.emit()
        words.update(action.text() for action in window.findChildren(QAction))
        words.update(field.placeholderText() for field in window.findChildren(QLineEdit))
        words.update(box.itemText(n) for box in window.findChildren(QComboBox) for n in range(box.count()))
        return words

    return gather


def unmarked(text):
    """What is left outside the brackets, if it has a word in it."""
    text = html.unescape(re.sub(r"</?qt>|slotlab", "", text))
    while (shorter := re.sub(r"⟦[^⟦⟧]*⟧", "", text)) != text:
        text = shorter
    return text.strip() if re.search(r"[A-Za-z]{3}", text) else ""


def test_every_word_in_the_window_is_a_message(marking, words_on_tour, monkeypatch):
    monkeypatch.setattr(network, "addresses", lambda: [network.Address(network.LOOPBACK, "lo")])
    numbers = count()
    monkeypatch.setattr("slotlab.ui.booth.instructions.fresh_name", lambda taken: f"#{next(numbers)}")
    words = words_on_tour()
    assert sum("⟦" in text for text in words) > 200
    assert {unmarked(text) for text in words} - NOT_MESSAGES == {""}


def bare_english(node):
    """String literals that read as prose, and are neither docstrings nor messages."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "tr_n", "tr_later", "TypeVar"):
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and PROSE.search(node.value):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from bare_english(child)


def test_no_source_of_the_window_has_bare_english():
    """This also reaches what the tour does not, such as a class's reveal and the errors."""
    paths = Path(ui.__file__).parent.rglob("*.py")
    found = {text for path in paths for text in bare_english(ast.parse(path.read_text(encoding="utf-8")))}
    assert not {text for text in found - NOT_PROSE if "\\" not in text}  # nor is LaTeX


def test_the_fishing_skin_never_speaks_of_gambling(words_on_tour):
    gambling = re.compile(r"\b(machines?|pull(s|ed)?|coins?|levers?|jackpot|odds)\b", re.IGNORECASE)
    assert set(filter(gambling.search, words_on_tour())) == {"Slot machines"}


def test_a_game_goes_on_in_the_new_words_and_is_saved_once(open_window, marking):
    window = open_window(overridden(rung_scenario(0), seed=1))
    press("12")
    window.use_skin("fishing")
    press("3")
    play = window.current
    assert (play.pulls_left.text(), play.headline.text()[:7], play.game.ranked) == ("⟦97 pulls left⟧", "⟦Rung 1", True)
    assert [entry.rounds for entry in window.library.entries()] == [3]
    press("2", CTRL)  # it would be ambiguous, and do nothing, if the old menus had kept their keys
    assert window.tabs.buttons["watch"].isChecked()


def test_watch_the_lab_and_the_lesson_keep_their_places(open_window, marking):
    window = open_window(scenario("0.4 0.6", 50, "naive ucb"), "lab")
    click(window.current.views.buttons["best"])
    window.current.log_x.setChecked(True)
    window.give_lesson()
    window.current.deck.go_to(1, 2)
    window.go_to("watch")
    window.current.playback.seek(7)
    game = window.current.game
    window.use_skin("fishing")
    assert window.current.game is game and window.current.transport.count.text() == "⟦Pull 7 of 100⟧"
    lab = window.screen_named("lab")
    assert (lab.scenario.pulls, lab.views.current, lab.log_x.isChecked()) == (50, "best", True)
    window.give_lesson()
    assert (window.current.deck.number, window.current.deck.stage) == (1, 2)


@pytest.mark.parametrize("name", ["play", "watch", "lab"])
def test_a_replaced_screen_is_freed(open_window, qtbot, name):
    window = open_window(screen=name)
    old = weakref.ref(window.current)
    window.use_skin("fishing")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qtbot.waitUntil(lambda: old() is None)


def test_an_export_outlives_a_change_of_skin(open_window, qtbot, tmp_path):
    window, go_on = open_window(), threading.Event()
    window.exporter.write(Table("Slow", ["n"], 1, ([[1]] for _ in [0] if go_on.wait(30))), tmp_path / "slow.csv")
    window.use_skin("fishing")
    with qtbot.waitSignal(window.exporter.worker.finished):
        go_on.set()
    assert read_csv(tmp_path / "slow.csv") == [{"n": "1"}]


def test_the_skin_stays_while_a_class_room_is_open(open_window, qtbot):
    window = open_window(scenario(), "class")
    room = window.current
    open_on_loopback(room, qtbot)
    with pytest.raises(InputError, match="Close the class room"):
        window.use_skin("fishing")
    assert (window.current, theme.skin.key, window.settings.skin.key) == (room, "casino", "casino")
