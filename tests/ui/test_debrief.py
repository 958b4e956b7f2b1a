import pytest
from support import scenario
from ui_support import click, press


@pytest.fixture
def window(open_window):
    window = open_window(scenario("0.2..0.4 0.6..0.8", 20, "naive ucb", seed=3))
    press("1222" * 5)
    click(window.current.why)
    return window


def test_skill_and_luck_come_apart(window, qtbot):
    game, debrief = window.current.game, window.current.debrief
    gap, best = abs(game.deal.means[0] - game.deal.means[1]), max(game.deal.means)
    you = debrief.table.rows[0]
    assert you.coins == pytest.approx(20 * best - you.regret + you.luck)
    assert sum(debrief.costs.rows[0].values) == pytest.approx(you.regret)
    qtbot.waitUntil(lambda: debrief.table.rows[1].replays is not None, timeout=120_000)
    assert debrief.table.rows[1].replays == pytest.approx([10 * gap] * 10_000)  # naive, on these very machines


def test_one_click_to_watch_ucb_play_the_same_game(window):
    played = window.current.game
    click(window.current.debrief.watch)
    game = window.current.game
    assert (window.current.stages[0].name.text(), game.order, game.deal.means) == (
        "UCB",
        played.order,
        played.deal.means,
    )
    assert window.current.playback.running


def test_history_shows_progress(window):
    first = window.current.game.skill
    click(window.current.again)
    press("12" * 10)
    window.go_to("history")
    assert window.current.progress.chart.curves[0].y == pytest.approx([first, 0], abs=1e-9)
    assert abs(first) == pytest.approx(50)
