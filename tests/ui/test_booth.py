"""The booth, as its visitors and its staff use it."""

import sys
from datetime import date
from functools import partial

import pytest
from booth_support import ALT, CTRL, SHIFT, finish, hit_at_random, is_shut_in, walk_away
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton
from support import read_csv, scenario
from ui_support import all_words, choose_path, click, click_text, press

from slotlab.reading.scenario_file import built_in
from slotlab.reading.worlds import in_world
from slotlab.store import visits
from slotlab.ui.booth.picture import Picture
from slotlab.ui.shell.app import show_error

Key = Qt.Key
SURE = ["1", "0", "0"]


@pytest.fixture
def open_booth(open_window):
    def opened(setup=None):
        window = open_window(setup or scenario(SURE, 8, "ucb naive"), "booth")
        return window, window.current

    return opened


def begin(booth):
    click(booth.attract.start)
    click(booth.instructions.names[1])


def play_well(booth):
    game = booth.visit.game
    for machine in [1, 2] + [0] * (game.pulls_left - 2):
        click(booth.contest.machines.buttons[game.order.index(machine)])


def visit(booth):
    begin(booth)
    play_well(booth)
    finish(booth)


def call_staff():
    press("q", CTRL | ALT | SHIFT)


def test_at_rest_an_auto_player_pulls_and_a_touch_anywhere_begins(open_booth, qtbot):
    window, booth = open_booth()
    qtbot.waitUntil(lambda: booth.attract.machines.buttons[0].face.pulls == 1)
    chart = booth.attract.board.chart
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=chart.mapTo(window, chart.rect().center()))
    assert booth.instructions.isVisible()
    offered = [name.text() for name in booth.instructions.names]
    click(booth.instructions.others)
    assert offered != [name.text() for name in booth.instructions.names]


def test_a_win_is_ranked_and_offers_a_harder_opponent(open_booth):
    _, booth = open_booth(scenario(SURE, 9, "naive ucb"))
    begin(booth)
    name = booth.instructions.names[1].text()
    assert booth.contest.introduction.text() == "Naive: Pulls every machine equally often, whatever they pay."
    assert not any("True odds" in words or "Best odds" in words for words in all_words(booth.contest))
    play_well(booth)
    press("123 ")  # too many presses leave the reveal where it is
    assert booth.headline.text() == "You beat Naive, 7 to 3!"
    assert booth.contest.standing.text() == f"Score 100. {name} is 1st of 1 today."
    assert "trial" in booth.contest.in_life.text()
    click_text(booth, "Harder: UCB")
    assert (booth.headline.text(), booth.pulls_left.text()) == ("Beat UCB!", "9 pulls left")
    press("1" * 9)
    assert booth.contest.standing.text() == f"Score 0, and 100 in all. {name} is 1st of 1 today."
    assert not booth.contest.harder.isVisible()
    finish(booth)
    assert booth.attract.board.leaders.accessibleDescription() == f"1  {name} 100"


def test_touching_the_instructions_pictures_starts_the_game(open_booth):
    _, booth = open_booth()
    click(booth.attract.start)
    name = booth.instructions.names[0].text()
    click(booth.instructions.findChildren(Picture)[1])
    assert booth.contest.isVisible() and booth.visit.name == name


def test_a_visit_ends_on_the_long_day_even_for_a_double_tap(open_booth, qtbot):
    window, booth = open_booth()
    qtbot.waitUntil(lambda: booth.forecast.ready, timeout=120_000)
    begin(booth)
    press("1" * 8)
    qtbot.wait(10)
    place = booth.contest.finish.mapTo(window, booth.contest.finish.rect().center())
    for _ in range(2):
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        qtbot.wait(10)
    qtbot.waitUntil(lambda: booth.headline.text() == "Over a very long day, UCB wins.", timeout=30_000)
    assert "stuck here" in booth.ending.cards[0].picture.accessibleDescription()
    assert not any("regret" in words.lower() for words in all_words(booth.ending))
    walk_away(booth, 35)
    assert booth.attract.isVisible() and not booth.log.latest


def test_nobody_waits_for_the_compiler(open_booth):
    _, booth = open_booth()
    booth.forecast.stop()  # as it is until it has warmed up
    begin(booth)
    play_well(booth)
    click_text(booth.contest, "Finish")
    assert booth.attract.isVisible()


def test_a_whole_visit_by_keyboard(open_booth, qtbot):
    _, booth = open_booth()
    qtbot.waitUntil(lambda: booth.forecast.ready, timeout=120_000)
    for key in (Key.Key_X, Key.Key_Tab, Key.Key_Return, *[Key.Key_Right, Key.Key_Space] * 8):
        press(key)
    assert booth.visit.game.finished and booth.visit.name == booth.instructions.names[1].text()
    for _ in range(5):
        if not booth.contest.finish.hasFocus():
            press(Key.Key_Tab)
    press(Key.Key_Return)
    assert booth.ending.isVisible()
    press(Key.Key_Return)
    assert booth.attract.isVisible() and booth.visits.today.visitors == 1


def test_an_abandoned_game_resets_unless_someone_touches(open_booth):
    window, booth = open_booth()
    begin(booth)
    press("1")
    machine = booth.contest.machines.buttons[0]
    touch = partial(QTest.mouseClick, window.windowHandle(), Qt.MouseButton.LeftButton)
    for answer in (partial(touch, pos=machine.mapTo(window, machine.rect().center())), partial(press, "1")):
        walk_away(booth, 34)
        assert booth.countdown.isVisible() and booth.countdown.number.text() == "1"
        answer()
        assert not booth.countdown.isVisible() and booth.visit.game.rounds == 1 and machine.hasFocus()
    walk_away(booth, 35)
    assert booth.attract.isVisible() and not booth.countdown.isVisible() and booth.visits.today.games == 0


def test_the_day_survives_a_restart_and_staff_export_and_clear_it(open_booth, qtbot, tmp_path, monkeypatch):
    class Yesterday(date):
        today = staticmethod(lambda: date(2020, 2, 29))

    with monkeypatch.context() as patch:
        patch.setattr(visits, "date", Yesterday)
        window, booth = open_booth()
        visit(booth)
    visit(booth)
    visit(booth)
    ranking, regrets = booth.visits.today.ranking(), booth.visits.today.mean_regrets
    call_staff()
    window.close()
    window, booth = open_booth()
    assert len(ranking) == 2 and booth.visits.today.ranking() == ranking
    assert booth.visits.today.mean_regrets.tolist() == regrets.tolist() and regrets[0, -1] == 2

    call_staff()
    click_text(window.current, "Export…")
    with qtbot.waitSignal(window.exporter.worker.finished):
        choose_path(window, tmp_path / "day.csv")
    assert [(row["score"], row["coins"]) for row in read_csv(tmp_path / "day.csv")] == [("100.0", "6.0")] * 3
    click(window.current.clear)
    click_text(window.current, "Clear")
    assert booth.visits.today.games == 0 and len(window.library.entries()) == 1


def test_another_setup_has_a_board_of_its_own(open_booth):
    window, booth = open_booth()
    visit(booth)
    window.start("booth", built_in("booth"))
    assert booth.visits.today.games == 0


def test_only_a_long_press_on_the_logo_lets_staff_in(open_booth, qtbot):
    window, booth = open_booth()
    hold = booth.logo.findChild(QTimer)
    assert hold.interval() == 4000
    hold.setInterval(50)
    click(booth.logo)
    qtbot.wait(120)
    assert is_shut_in(window, booth)
    QTest.mousePress(booth.logo, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(window.header.isVisible)
    assert not window.isFullScreen() and all(action.isEnabled() for action in window.actions())


def test_random_clicks_and_keys_neither_crash_it_nor_escape_it(open_booth):
    window, booth = open_booth()
    for _ in hit_at_random(window, 2000, seed=1):
        assert is_shut_in(window, booth)
    assert booth.visits.today.games > 5 and not booth.log.latest


def test_the_window_manager_cannot_close_it(open_booth):
    window, booth = open_booth()
    window.windowHandle().close()
    assert is_shut_in(window, booth)


def test_an_error_is_logged_and_the_booth_starts_again(open_booth, qtbot, home, monkeypatch):
    window, booth = open_booth()
    begin(booth)
    monkeypatch.setattr(booth.visit.game, "pull", lambda position: 1 / 0)
    monkeypatch.setattr(sys, "excepthook", partial(show_error, window))
    click(booth.contest.machines.buttons[0])
    qtbot.waitUntil(booth.attract.isVisible)
    assert is_shut_in(window, booth) and "Traceback" in (home / "booth.log").read_text()
    visit(booth)
    call_staff()
    assert "ZeroDivisionError" in window.current.trouble.text()


def test_the_day_goes_on_with_a_damaged_library(open_booth, home):
    home.mkdir()
    (home / "games.sqlite").write_text("not a library" * 50)
    window, booth = open_booth()
    visit(booth)
    assert is_shut_in(window, booth) and booth.visits.today.visitors == 1
    assert "damaged" in (home / "booth.log").read_text() and booth.visits.table().rows == 1


@pytest.mark.parametrize("size", [(960, 540), (540, 960)])
def test_touch_targets_are_64_pixels_on_the_smallest_display_with_the_most_machines(open_booth, qtbot, size):
    window, booth = open_booth(scenario(["1"] + ["0"] * 11, 12, "naive ucb"))
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setFixedSize(*size)
    sides = []
    for step in (lambda: None, booth.attract.start.click, booth.instructions.names[0].click, lambda: play_well(booth)):
        step()
        qtbot.wait(10)
        targets = [b for b in booth.findChildren(QAbstractButton) if b.isVisible()]
        sides += [min(b.width(), b.height()) for b in targets if b not in booth.attract.machines.buttons]
    assert window.size().toTuple() == size and len(sides) == 5 + 5 + 13 + 15 and min(sides) >= 64


def test_each_world_has_its_own_board_and_keeps_its_secret_until_the_end(open_booth):
    plain = scenario(SURE, 200, "ucb")
    _, booth = open_booth(in_world(plain, stop_chance=0.05, change={"at": 2}))
    begin(booth)
    assert booth.pulls_left.text() == "Any pull may be the last" and not booth.contest.odds.isVisible()
    while not booth.visit.game.finished:
        press("1")
    assert booth.contest.odds.isVisible() and "discounting" in booth.contest.in_life.text()
    boards = [visits.Visits(booth.services.library, setup, print) for setup in (booth.scenario, plain)]
    assert [board.today.games for board in boards] == [1, 0]
