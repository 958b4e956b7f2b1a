"""Changing machines and open-ended games, in Play, Watch, History and exports."""

import csv

import pytest
from ui_support import all_words, click, press

import slotlab
from slotlab.reading.scenario_file import built_in, from_table
from slotlab.reading.scenarios import overridden
from slotlab.store.game_table import game_table
from slotlab.store.tables import write_table
from slotlab.teaching.observations import observations

SWAP = from_table({"machines": "1 0", "pulls": 12, "change": {"at": 5}, "players": "ucb", "seed": 1})


def regrets(name):
    return [player.regret for player in slotlab.simulate(scenario=name, runs=2000, seed=1).players]


def test_each_built_in_world_makes_its_point():
    capped, ucb, sliding = regrets("moving-best")
    assert capped > 2 * ucb and ucb > 1.2 * sliding
    greedy, ucb, sliding = regrets("wandering")
    assert greedy > 1.4 * ucb and ucb > sliding
    greedy, ucb, gittins = regrets("closing-time")
    assert ucb > greedy > gittins


def test_the_reveal_shows_when_the_best_moved_and_who_noticed(open_window, tmp_path):
    play = open_window(SWAP).current
    was_best, is_best = (str(play.game.order.index(machine) + 1) for machine in (0, 1))
    press(was_best * 7)
    assert not play.world.isVisible()
    press(is_best * 5)
    assert (play.world.words.text(), play.machines.isVisible()) == ("The machines changed at pull 5.", False)
    best, mine = ("".join(str(position + 1) for position in lane[2]) for lane in play.world.plot.lanes[:2])
    assert (best, mine) == (was_best * 4 + is_best * 8, was_best * 7 + is_best * 5)
    assert (
        observations(play.game)[0].endswith("three times running from pull 8.") and "75%" in observations(play.game)[1]
    )
    write_table(game_table(play.game), path := tmp_path / "game.csv")
    rows = [row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines()) if row["kind"] == "human"]
    assert [float(row["machine_mean"]) for row in rows] == [1] * 4 + [0] * 3 + [1] * 5
    assert float(rows[-1]["pseudo_regret"]) == 3
    click(play.why)
    click(play.again)
    assert play.machines.isVisible() and not play.world.isVisible()


def test_an_open_ended_game_hides_its_end_and_reopens_whole(open_window):
    window = open_window(overridden(built_in("closing-time"), players="ucb", seed=4))
    play, length = window.current, window.current.game.length
    assert 3 < length < 300
    press("12")
    window.go_to("history")
    assert (window.library.entries()[0].pulls, window.library.entries()[0].finished) == (0, False)
    window.open_game(window.library.entries()[0].id)
    assert not [words for words in all_words(play) if "left" in words] and play.results.regret.chart.frame.x.high == 50
    press("1" * 300)
    assert play.game.rounds == length and "2.5% chance" in play.world.words.text()
    assert "27 pulls ahead was worth only 50%" in play.world.words.text()  # 0.975²⁷ = 0.505
    window.go_to("history")
    assert (window.library.entries()[0].pulls, window.library.entries()[0].finished) == (length, True)


@pytest.mark.parametrize("name", ["moving-best", "wandering", "closing-time"])
def test_watch_plays_each_world_to_its_end_and_the_rule_goes_on_in_it(open_window, qtbot, name):
    window = open_window(scenario := overridden(built_in(name), players="exp3 sliding-ucb", seed=4), screen="watch")
    watch = window.current
    watch.playback.seek(1000)
    qtbot.waitUntil(lambda: watch.playback.at == watch.game.length)
    assert watch.views.buttons["proof"].isVisible() == (name == "closing-time") and not watch.forward.isVisible()
    beliefs = watch.stages[0].plot.explanation.beliefs
    assert [belief.true_mean for belief in beliefs] == watch.game.deal.means_at(watch.game.length).tolist()
    window.toggle("still")
    window.start("play", scenario)
    press("123" * 100)
    click(window.current.go_on)
    qtbot.waitUntil(lambda: window.current.settled, timeout=120_000)
    assert window.current.shown.results.scenario.world.moves == scenario.world.moves
    assert (
        "for good" not in window.current.challenge.text() and "stuck lift" not in window.current.figure.caption.text()
    )


def test_sliding_ucb_shows_only_the_evidence_that_it_remembers(open_window):
    watch = open_window(overridden(SWAP, players="sliding-ucb:window=3"), screen="watch").current
    sentences = []
    for pull in range(4, 13):
        watch.playback.seek(pull)
        watch.grab()
        sentences.append(watch.stages[0].sentence.text())
        assert sum(belief.pulls for belief in watch.stages[0].plot.explanation.beliefs) == 3
    assert any("forgotten" in sentence for sentence in sentences)
