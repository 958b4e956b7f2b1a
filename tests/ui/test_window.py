"""The New Game form, History and the menus."""

from types import SimpleNamespace

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLabel, QMenu
from support import played, pulls_of, read_csv, scenario
from ui_support import choose_path, click, click_text, pixels_of, press

from slotlab.display.colours import player_colours
from slotlab.reading.scenario_file import built_in, read_scenario
from slotlab.reading.scenarios import overridden
from slotlab.ui.kit.theme import theme
from slotlab.ui.new_game.form import NewGameForm

CTRL = Qt.KeyboardModifier.ControlModifier


def open_form(window):
    press("n", CTRL)
    return window.findChild(NewGameForm)


def test_the_form_validates_as_you_type(open_window):
    window = open_window()
    form = open_form(window)
    click_text(form, "Text")
    form.machines.text.setPlainText("0.2\n1.5")
    assert "'1.5'" in form.problem.text() and not form.start_button.isEnabled()
    form.machines.text.setPlainText("0.2\n25%")
    cap, _ = form.opponents.rows[1].fields.values()
    cap.setText("51")
    assert "at most 50" in form.problem.text()
    form.pulls.setText("200")
    form.seed.setText("8")
    form.open_book.setChecked(True)
    click(form.opponents.rows[0].remove)
    next(action for action in form.opponents.menu.actions() if action.text() == "Oracle").trigger()
    click(form.start_button)
    game = window.current.game
    assert (game.deal.means, game.scenario.pulls, game.seed, game.open_book) == ([0.2, 0.25], 200, 8, True)
    assert [seat.label for seat in game.seats] == ["You", "Capped M=51", "UCB", "Oracle"]


def test_the_form_in_a_german_locale_names_a_decimal_comma(open_window, request):
    QLocale.setDefault(QLocale("de_DE"))
    request.addfinalizer(lambda: QLocale.setDefault(QLocale.system()))
    window = open_window()
    form = open_form(window)
    delta = next(iter(form.opponents.rows[2].fields.values()))
    for field, typed, cause in ((delta, "0,1", "decimal comma"), (form.pulls, "1.000", "ambiguous")):
        field.setText(typed)
        assert cause in form.problem.text() and not form.start_button.isEnabled()
        field.setText(typed.replace(".", "").replace(",", "."))
    click(form.start_button)
    assert (window.current.scenario.pulls, window.current.game.seats[3].label) == (1000, "UCB δ=0.1")


def test_the_form_opens_and_saves_scenario_files(open_window, tmp_path):
    (tmp_path / "in.toml").write_text('title = "<b>R&D</b>"\nmachines = [0.1, 0.9]\nplayers = ["UCB:delta=0.5"]')
    window = open_window()
    form = open_form(window)
    click_text(form, "Open…")
    choose_path(form, tmp_path / "in.toml")
    form.pulls.setText("12")
    click(form.save_button)
    choose_path(form, tmp_path / "out")
    assert read_scenario(tmp_path / "out.toml") == overridden(read_scenario(tmp_path / "in.toml"), pulls=12)
    assert {label.textFormat() for label in window.current.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_theme_and_scenario_are_remembered(open_window):
    window = open_window()
    press("t", CTRL)
    form = open_form(window)
    click(form.gallery.cards["first-game"])
    click(form.start_button)
    window.close()
    again = open_window()
    assert (theme.name, again.current.scenario.title) == ("light", "First game")
    assert pixels_of(again, theme.colour("page")) > 100_000


def test_history_reopens_exports_and_deletes(open_window, qtbot, tmp_path):
    window = open_window(scenario(pulls=3))
    press("123")
    click(window.current.again)
    press("1")
    window.go_to("history")
    history = window.current
    history.table.selectRow(1)
    click(history.export_button)
    with qtbot.waitSignal(window.exporter.worker.finished):
        choose_path(window, tmp_path / "game.csv")
    assert len(read_csv(tmp_path / "game.csv")) == 12
    click(history.open_button)
    assert window.current.game.finished and window.current.game.seed == 1
    window.go_to("history")
    click(history.delete_button)
    click_text(history, "Delete")
    assert [entry.id for entry in window.library.entries()] == [1]


def test_a_player_keeps_its_colour_and_no_two_share_one():
    players = scenario(players="ucb ucb:delta=0.5 naive " + "capped " * 9).players
    colours = player_colours(players)
    assert len(set(colours)) == 12
    assert player_colours([None, players[2], players[0]]) == ["you", colours[2], colours[0]]


def test_a_long_game_opens_in_the_background(open_window, qtbot, monkeypatch):
    monkeypatch.setattr("slotlab.ui.shell.window._OPENS_AT_ONCE", 8)
    window = open_window(screen="history")
    window.library.save(game := played([0, 1, 2]), None)
    window.open_game(1)
    assert window.notice.isVisible() and window.tabs.current == "history"
    qtbot.waitUntil(lambda: window.tabs.current == "play")
    assert pulls_of(window.current.game) == pulls_of(game) and not window.notice.isVisible()


def test_a_notice_covers_nothing(open_window, qtbot):
    window = open_window()
    window.notice.post("A long message. " * 20)
    qtbot.waitUntil(lambda: window.notice.y() >= window.current.mapTo(window, window.current.rect().bottomLeft()).y())
    assert window.notice.geometry().bottom() < window.height() == 720


def test_a_mac_keeps_the_keys_that_belong_to_its_system(open_window, monkeypatch):
    def keys_of(window):
        shortcuts = [*window.screen_named("booth").findChildren(QShortcut)]
        return {a.shortcut().toString() for a in window.actions()} | {each.key().toString() for each in shortcuts}

    taken = {"Ctrl+M", "Ctrl+Alt+Shift+Q"}
    assert taken <= keys_of(open_window())
    monkeypatch.setattr("slotlab.ui.kit.keys.sys", SimpleNamespace(platform="darwin"))
    window = open_window()
    assert not taken & keys_of(window)
    assert all(menu.actions() for menu in window.header.findChildren(QMenu) if menu.title())


def test_new_game_leads_back_to_play_from_a_game_that_was_only_sent_to_watch(open_window):
    window = open_window()
    window.screen_named("watch").watch_game(window.current.game, "ucb")
    for expected in ("play", "watch"):
        window.go_to("watch")
        window.start_chosen(built_in("first-game"))
        assert window.tabs.current == expected
