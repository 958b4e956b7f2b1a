from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from support import MIXED, played, pulls_of, scenario
from ui_support import all_words, choose_path, click, click_text, pixels_of, press

from slotlab.cli import main
from slotlab.display.face import Face
from slotlab.reading.scenarios import overridden, parse_player
from slotlab.teaching.ladder import rung_scenario
from slotlab.ui.charts.curve import spread
from slotlab.ui.kit.theme import theme


def test_a_game_by_mouse_from_start_to_reveal(open_window):
    play = open_window(scenario("0 1", 6, "naive oracle", seed=3)).current
    assert play.game.order == [1, 0]
    for position in (1, 0, 0, 0, 0, 0):
        click(play.machines.buttons[position])
    assert play.headline.text() == "Oracle wins with 6 coins. You came 2nd with 5."
    assert [button.face.truth for button in play.machines.buttons] == ["Best odds 100%", "True odds 0%"]
    assert [(row.label, row.values) for row in play.results.grid.rows] == [
        ("You", [5, 1]),
        ("Naive", [3, 3]),
        ("Oracle", [6, 0]),
    ]
    assert play.results.regret.kind.current == "pseudo"
    assert [curve.y[-1] for curve in play.results.regret.chart.curves] == [1, 3, 0]


def test_presses_never_wait_for_a_reel_and_do_nothing_after_the_last_pull(open_window):
    window = open_window(scenario(pulls=60))
    play = window.current
    press("1234" * 15)
    assert play.machines.buttons[3].spinning
    expected = pulls_of(played([0, 1, 2, 3] * 15, pulls=60))
    assert pulls_of(window.library.load(1)) == expected
    verdict = play.headline.text()
    press("1234 ")
    press(Qt.Key.Key_Return)
    click(play.machines.buttons[0])
    assert (pulls_of(play.game), play.headline.text(), play.again.isVisible()) == (expected, verdict, True)


def test_arrows_and_space_reach_machines_that_have_no_digit(open_window):
    play = open_window(scenario(["0.5"] * 12), open_book=True).current
    press("0")
    press(Qt.Key.Key_Left)
    press(" ")
    assert play.game.human.machines.tolist() == [9, 8]


def test_a_contest_looks_the_same_whatever_is_hidden(open_window):
    """Two games that differ only in untried machines' odds and in where the opponent pulled."""

    def seen(machines):
        window = open_window(scenario(machines, 20, "oracle", seed=3))
        press(str(window.current.game.order.index(0) + 1) * 5)
        window.go_to("history")
        history = window.current.table.model()
        row = [history.index(0, column).data() for column in range(2, history.columnCount())]
        window.go_to("play")
        return all_words(window.current), row, window.current.results.grab().toImage()

    assert seen("0 1 0.37") == seen("0 0.82 1")


def test_the_live_plot_shows_realised_regret_in_each_players_colour(open_window):
    play = open_window(scenario()).current
    press("1" * 60)
    chart = play.results.regret.chart
    assert not play.results.regret.kind.isVisible()
    for seat, curve in zip(play.game.seats, chart.curves, strict=True):
        assert curve.y[-1] == pytest.approx(60 * max(play.game.deal.means) - seat.track.rewards.sum())
    chart.show_curves([curve._replace(label="") for curve in chart.curves], chart.frame.x, chart.frame.y)
    assert all(pixels_of(chart, theme.colour(curve.colour)) > 100 for curve in chart.curves)


def test_handing_over_finishes_the_game_and_marks_it(open_window, qtbot):
    window = open_window(scenario(pulls=6))
    play = window.current
    press("1234")
    play.helpers.aboutToShow.emit()
    next(action for action in play.helpers.actions() if action.text() == "Let UCB finish for me").trigger()
    qtbot.waitUntil(lambda: play.game.finished)
    assert play.marks.text() == "assisted"
    assert window.library.load(1).hand_overs == [("ucb", 5, 6)]


def test_the_levers_can_be_taken_back(open_window):
    play = open_window(scenario()).current
    play.finish_with(parse_player("naive"))
    press("3")
    assert play.game.rounds == 1
    click(play.take_back)
    press("3")
    assert play.game.rounds == 2


def test_replay_keeps_the_luck_and_play_again_does_not(open_window):
    play = open_window(scenario(MIXED, 5)).current
    press("12345")
    first = pulls_of(play.game)
    click(play.replay)
    press("12345")
    assert (pulls_of(play.game), play.marks.text()) == (first, "replay")
    click(play.again)
    assert (play.game.rounds, play.game.ranked, play.results.regret.measure) == (0, True, "coins")
    press("12345")
    assert pulls_of(play.game) != first


def test_the_next_start_offers_to_continue(open_window):
    first = open_window(scenario())
    press("1122")
    second = open_window()
    assert "96 pulls left" in second.notice.message.text()
    click_text(second, "Continue")
    assert pulls_of(second.current.game) == pulls_of(first.current.game)
    press("3")
    assert [entry.rounds for entry in second.library.entries()] == [5]


def test_a_damaged_library_leaves_the_game_playable(open_window, home):
    home.mkdir()
    (home / "games.sqlite").write_bytes(b"rubbish" * 999)
    window = open_window()
    press("123")
    assert window.current.game.rounds == 3
    assert window.notice.isVisible() and "damaged" in window.notice.message.text()


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("count", [2, 5, 12, 50])
def test_every_machine_fits_and_can_be_hit(open_window, size, count):
    window = open_window(scenario(["0.5"] * count), size=size)
    row = window.current.machines
    boxes = [button.geometry() for button in row.buttons]
    assert (window.width(), window.height()) == size
    assert all(row.rect().adjusted(0, 0, 1, 1).contains(box) and box.height() >= 48 for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_reels_show_what_was_paid_and_never_a_near_miss():
    for pulls in range(1, 30):
        assert Face(1, True, pulls, recent=(0, 1)).symbols == (0, 0, 0)
        assert sorted(Face(1, True, pulls, recent=(1, 0)).symbols) == [1, 2, 3]


def test_end_labels_keep_their_order_and_their_distance():
    assert spread([50, 10, 52, 99, 100], gap=10, low=0, high=100) == [46, 10, 56, 90, 100]


def test_one_pull_of_a_steady_machine_does_not_say_whether_it_is_the_best(open_window):
    def seen(machines):
        window = open_window(scenario(machines, 20, [], seed=3))
        press(str(window.current.game.order.index(0) + 1))
        return all_words(window.current), window.current.results.grab().toImage()

    best, second = ([f"fixed:value={value}" for value in (0.5, other)] for other in (0.2, 0.8))
    assert seen(best) == seen(second)


def test_different_odds_never_read_alike(open_window):
    play = open_window(scenario("0.004 0.016 0.02 0.028 0.031"), open_book=True).current
    assert [button.face.true_mean for button in play.machines.buttons] == ["0.4%", "1.6%", "2.0%", "2.8%", "3.1%"]


@pytest.mark.parametrize("way", ["play", "history", "terminal"])
def test_a_game_exported_before_its_end_is_marked_and_wins_no_rung(open_window, qtbot, tmp_path, way):
    window = open_window(overridden(rung_scenario(0), seed=1))
    play = window.current
    best = play.game.order.index(play.game.deal.gaps.argmin())
    play.pull(best)
    if way == "terminal":
        assert main(["export", "--output", str(tmp_path / "peek.csv")]) == 0
    else:
        window.go_to(way)
        window.current.export()
        if way == "play":
            click_text(window, "Export")
        with qtbot.waitSignal(window.exporter.worker.finished):
            choose_path(window, tmp_path / "peek.csv")
    for _ in range(99):
        play.pull(best)
    assert (play.marks.text(), window.library.entry(1).ranked) == ("exported early", False)
    assert not window.settings.is_on("beaten/naive")


@pytest.mark.parametrize("first_look", ["played", "played and deleted", "open book", "watched"])
def test_a_seeded_scenario_is_a_replay_the_second_time(open_window, first_look):
    window = open_window(scenario(seed=7), "watch" if first_look == "watched" else "play", first_look == "open book")
    if first_look.startswith("played"):
        assert window.current.game.ranked
        press("1")
        window.library.delete([1] if "deleted" in first_look else [])
    window.start("play", scenario(seed=7, pulls=50))
    assert window.current.marks.text() == "replay"
    window.start("play", scenario(seed=8))
    assert window.current.game.ranked


def test_a_game_from_a_file_shows_its_title(open_window):
    marks = [
        open_window(replace(scenario(), title=title, seed=None)).current.marks.text() for title in ("Week 3", "Classic")
    ]
    assert marks == ["Week 3", ""]
