import pytest
from support import pulls_of, scenario, watched
from ui_support import click, pixels_of, press

from slotlab.ui.kit.theme import theme

LONG = 120_000  # ms; the engine may have to be compiled first


def pulls_shown(stage):
    return [button.face.pulls for button in stage.machines.buttons]


def test_step_play_and_pause(open_window, qtbot):
    watch = open_window(scenario(pulls=400), "watch").current
    transport = watch.transport
    click(transport.step)
    assert transport.count.text() == "Pull 1 of 400"
    click(transport.run)
    assert transport.run.text() == "Pause"
    transport.speed.setValue(transport.speed.maximum())
    qtbot.waitUntil(lambda: transport.count.text() == "Pull 400 of 400", timeout=LONG)
    assert transport.run.text() == "Play"
    assert pulls_of(watch.game) == pulls_of(watched(pulls=400))


def test_two_players_side_by_side_share_their_luck(open_window):
    watch = open_window(scenario("0.2 0.9", players="naive", seed=5), "watch").current
    for _ in range(3):
        click(watch.transport.step)
    watch.beside.setCurrentText("beside Oracle")
    watch.beside.activated.emit(0)
    assert ([pulls_shown(stage) for stage in watch.stages], watch.game.seed) == ([[2, 1], [0, 3]], 5)
    naive, oracle = (stage.machines.buttons[1].face.recent for stage in watch.stages)
    assert naive[0] == oracle[0]


def test_scrubbing_shows_the_pull_and_its_scores(open_window, qtbot):
    watch = open_window(scenario("fixed:value=0.2 fixed:value=0.5 fixed:value=0.9", 1000, "ucb"), "watch").current
    stage = watch.stages[0]
    for place, pulls in ((1000, [25, 59, 916]), (10, [2, 3, 5]), (100, [10, 19, 71])):  # from reference.json
        watch.transport.scrubber.setValue(place)
        qtbot.waitUntil(lambda pulls=pulls: pulls_shown(stage) == pulls, timeout=LONG)
        assert [belief.score for belief in stage.plot.explanation.beliefs] == watch.game.choice(0, place - 1).scores
    assert pixels_of(stage.plot, theme.colour(2)) > 100


def test_guessing_asks_before_every_pull(open_window):
    watch = open_window(scenario(players="naive"), "watch").current
    click(watch.guessing)
    sentence = watch.stages[0].sentence
    assert (sentence.text()[:13], watch.stages[0].plot.explanation.chosen) == ("Which machine", None)
    press("1")
    assert sentence.text().startswith("Right! ")
    click(watch.transport.run)
    assert (sentence.text()[:13], watch.playback.at) == ("Which machine", 1)
    click(watch.stages[0].machines.buttons[3])
    assert sentence.text().startswith("Not 4. Exploring: machine 2")


def test_fast_forward_carries_on_from_the_same_game(open_window, qtbot):
    watch = open_window(scenario(), "watch").current
    click(watch.forward)
    qtbot.waitUntil(lambda: watch.playback.at == 1_000_000, timeout=LONG)
    for seat, short in zip(watch.game.seats, watched().seats, strict=True):
        assert seat.track.machines[:100].tolist() == short.track.machines.tolist()
    naive, _, ucb = (seat.track.pseudo_regret([500_000, 1_000_000]) for seat in watch.game.seats)
    assert naive[1] == pytest.approx(2 * naive[0])
    assert ucb[1] < 1.2 * ucb[0]
    watch.finds.actions()[0].trigger()
    assert watch.game.scenario.pulls == 100


def test_finding_a_game_where_capped_is_wrong(open_window, qtbot):
    """With M = 1 on 0.4 and 0.6 it is wrong with chance 0.4 × 0.4 + half of the ties, 0.48: 40%."""
    window = open_window(scenario("0.4 0.6", players="capped:m=1 ucb"), "watch")
    watch = window.current
    watch.finds.actions()[1].trigger()
    qtbot.waitUntil(lambda: watch.playback.at == 100, timeout=LONG)
    assert pulls_shown(watch.stages[0]) == [99, 1]
    assert abs(int(window.notice.message.text().split(" in ")[1][:2]) - 40) <= 6


def test_the_audience_can_break_the_proof(open_window, qtbot):
    watch = open_window(scenario("0.3 0.5 0.7", players="naive"), "watch").current
    watch.transport.scrubber.setValue(100)
    click(watch.views.buttons["proof"])
    bounds, many, _, sums = (step.sentence for step in watch.proof.steps)
    qtbot.waitUntil(lambda: "none of 2,000" in many.text() and "Every bound has held" in bounds.text(), timeout=LONG)
    watch.dials.sliders["1.sigma"].slider.setValue(0)
    qtbot.waitUntil(lambda: "failed in 1," in many.text() and "failed on pull" in bounds.text(), timeout=LONG)
    assert "no bound is proved" in sums.text()
