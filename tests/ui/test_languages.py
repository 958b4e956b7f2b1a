"""The window in other languages: who chooses, and whether every word is translated and fits."""

from gettext import GNUTranslations

import pytest
from booth_support import finish, walk_away
from catalogues import is_worded, read_catalogue
from language_support import cut_off, stops
from pseudo_language import english_in
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QAction, QFontMetricsF, QPainter
from PySide6.QtWidgets import QDialogButtonBox
from support import scenario
from ui_support import all_words, click, press

from slotlab.assets import ROOT
from slotlab.cli.arguments import parse_arguments
from slotlab.text import languages
from slotlab.text.messages import language
from slotlab.ui.kit.settings import Settings

NOT_MESSAGES = {"PageDown", "PageUp", "English", "Deutsch"}


@pytest.fixture
def spy(monkeypatch):
    """Gathers what `note` makes of each call of a method."""

    def spying(kind, name, note):
        notes, method = set(), getattr(kind, name)

        def noted(self, *arguments):
            notes.add(note(arguments, result := method(self, *arguments)))
            return result

        monkeypatch.setattr(kind, name, noted)
        return notes

    return spying


@pytest.mark.parametrize(("skin", "size"), [("casino", (1024, 640)), ("fishing", (1280, 720))])
def test_every_word_that_a_visitor_sees_is_translated_and_fits(
    open_window, qtbot, pseudo_language, spy, monkeypatch, messages, skin, size
):
    monkeypatch.setattr("slotlab.lab.long_game.PULLS", 2000)
    Settings().set("skin", skin)
    languages.catalogue_of(pseudo_language, skin)  # reading it asks the skin about every message
    asked = [spy(GNUTranslations, name, lambda given, _: given[0]) for name in ("gettext", "ngettext")]
    painted = spy(QPainter, "drawText", lambda given, _: given[-1])
    elided = spy(QFontMetricsF, "elidedText", lambda given, shown: given[0] if shown != given[0] else "")
    window, words, clipped = open_window(size=size), set(), {}
    for stop in stops(window, qtbot, size):
        window.grab()
        words.update(all_words(window.current))
        clipped |= dict.fromkeys({*cut_off(window), *elided} - {"", *clipped}, stop)
    assert len(painted) > 200 and not clipped
    assert {text: found for text in words | painted if (found := set(english_in(text)) - NOT_MESSAGES)} == {}
    for code in ("es", "de"):
        entries = read_catalogue(ROOT / "languages" / f"{code}.po")
        assert [text for text in set.union(*asked) if text in messages and not is_worded(entries.get(text))] == []


@pytest.fixture
def system(monkeypatch):
    """Sets the languages that the computer prefers, and asks for no other."""
    monkeypatch.delenv(languages.ASKED)
    return lambda *tags: monkeypatch.setattr(QLocale, "uiLanguages", lambda _: list(tags))


def test_the_command_line_outranks_the_menu_which_outranks_the_system(system, qapp):
    system("eu-ES", "de-AT", "en-GB")
    assert Settings().language == "de"
    Settings().choose_language("es")
    assert Settings().language == "es"
    parse_arguments(["booth", "--language", "en-US"])
    assert (Settings().language, Settings().get("language")) == ("en", "es")


def test_a_game_goes_on_in_the_new_language_with_its_keys_and_qts_own_buttons(open_window, system):
    def cancel():
        return QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, window).buttons()[0].text().replace("&", "")

    system("eu-ES")
    window = open_window(scenario(pulls=2000))
    press("1")
    (german,) = [action for action in window.findChildren(QAction) if action.text() == "Deutsch (model-translated)"]
    german.trigger()
    press("2")
    assert (window.current.pulls_left.text(), cancel()) == ("Noch 1.998 Züge", "Abbrechen")
    press("2", Qt.KeyboardModifier.ControlModifier)
    assert window.tabs.current == "watch"
    window.use_language("")
    assert (window.screen_named("play").pulls_left.text(), cancel()) == ("1,998 pulls left", "Cancel")


def test_a_visitors_language_lasts_for_one_visit_and_the_board_for_the_day(open_window):
    window = open_window(scenario(pulls=3), "booth")
    booth = window.current
    click(booth.switch.buttons["de"])
    assert booth.switch.note.text() and booth.attract.start.text() != "Touch to play"
    click(booth.attract.start)
    click(booth.instructions.names[0])
    assert (booth.pulls_left.text(), booth.switch.isVisible()) == ("Noch 3 Züge", False)
    name = booth.visit.name
    press("123")
    finish(booth)
    assert (booth.attract.start.text(), booth.switch.note.text()) == ("Touch to play", "")
    assert name in booth.attract.board.leaders.accessibleDescription()

    def walk_off_in_a_game():
        click(booth.attract.start)
        walk_away(booth, 40)

    for leave in (walk_off_in_a_game, booth.switch.patience.timeout.emit, lambda: window.go_to("desk")):
        click(booth.switch.buttons["es"])
        assert language() == "es" and booth.switch.patience.isActive()
        leave()
        assert (language(), window.settings.get("language")) == ("en", "")
