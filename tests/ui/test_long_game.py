"""From the reveal into the long game, and on to beating UCB."""

import pytest
from PySide6.QtCore import Qt
from support import scenario
from ui_support import click, press

from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden
from slotlab.teaching.rules import Rule


@pytest.fixture
def go_on(open_window, qtbot):
    def played(keys, game=None, **how):
        window = open_window(game or overridden(built_in(), pulls=len(keys), seed=12), **how)
        window.toggle("still")
        press(keys)
        click(window.current.go_on)
        settle(window.current)
        return window, window.current

    def settle(screen):
        qtbot.waitUntil(lambda: screen.settled, timeout=120_000)

    played.settle = settle
    return played


def test_the_rule_is_read_played_corrected_and_wins_the_last_rung(go_on):
    window, screen = go_on("1234" * 5 + "2" * 40)
    assert screen.card.rule.tries == 5 and "of your 60 pulls" in screen.card.origin.text()
    assert "UCB wins the long game" in screen.headline.text() and screen.dots[0].watch.isVisible()
    assert screen.figure.chart.frame.y.high < screen.figure.chart.curves[0].y[-1]
    assert not window.settings.is_on("beaten/long-game")
    click(screen.card.look.buttons["rarely"])
    screen.card.amount.setValue(11)
    go_on.settle(screen)
    assert (screen.shown.rule, screen.card.cold.current) == (Rule(5, "rarely", 40), "never")
    assert (screen.challenge.text(), "ε-greedy with a fading ε" in screen.advice.text()) == ("You did it!", True)
    window.go_to("ladder")
    assert [mark.text() for mark in window.current.marks] == [""] * 6 + ["✓ beaten"]


def test_a_click_on_a_stuck_game_opens_it_in_watch_and_leads_back(go_on, qtbot):
    window, screen = go_on("1234" * 3 + "2" * 20)
    run, grid, shown = int(screen.shown.mine.stuck.argmax()), screen.dots[0].grid, screen.shown
    qtbot.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.places()[0][run].toPoint())
    qtbot.waitUntil(lambda: window.tabs.current == "watch")
    watch = window.current
    assert [stage.name.text()[:3] for stage in watch.stages] == ["You", "UCB"] and watch.remark.isVisible()
    assert watch.game.deal.gaps[watch.game.seats[0].track.machines[watch.playback.at - 1]] == 0
    window.go_to("long-game")
    assert screen.shown is shown and screen.settled


@pytest.mark.parametrize(
    ("keys", "how", "origin"),
    [("31424132214334122413" * 3, {}, "No simple rule fits"), ("1" * 20, {"open_book": True}, "Any change plays")],
)
def test_a_rule_is_offered_where_none_can_be_read(go_on, keys, how, origin):
    _, screen = go_on(keys[:3] + "".join(a * (1 + n % 3 // 2) for n, a in enumerate(keys))[: len(keys) - 3], **how)
    assert (screen.card.rule, screen.card.origin.text().startswith(origin)) == (Rule(), True)


def test_five_pulls_go_on_too_and_play_again_starts_afresh(go_on):
    window, screen = go_on("12122", scenario(pulls=5))
    assert screen.shown.results.pulls == 100_000 and not any(note.y is None for note in screen.figure.chart.notes)
    click(screen.again)
    assert (window.tabs.current, window.current.game.rounds) == ("play", 0)


def test_the_ladder_starts_each_rung(open_window):
    window = open_window(screen="ladder")
    ladder = window.current
    click(ladder.buttons[2])
    assert [player.label for player in window.current.game.scenario.players] == ["Capped"]
    window.go_to("ladder")
    click(ladder.buttons[-1])
    assert window.current.unfolding.state().name == "Running" and not window.current.back.isVisible()
