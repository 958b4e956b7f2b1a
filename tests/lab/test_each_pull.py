"""The figures of each pull, sweeps with a range, and the settings that the textbooks use."""

from math import log, sqrt

import numpy as np
import pytest
from support import scenario, watched

from slotlab import InputError
from slotlab.lab.question import Question, answer
from slotlab.model.machines import Span
from slotlab.reading.worlds import in_world

STEADY = "fixed:value=1 fixed:value=3"


def series(*arguments, **options):
    return answer(Question(*arguments, **options), lambda news: None).figure.series


def test_naive_takes_turns():
    setup = scenario(STEADY, 6, "naive")
    assert [curve.y.tolist() for curve in series(setup, "reward", 4)] == [[1, 3] * 3, [3] * 6]
    assert series(setup, "best-each", 4)[0].y == pytest.approx(0.5)  # over both orders of the machines


def test_reward_follows_a_change():
    setup = in_world(scenario("0 0", 20, "greedy"), change={"at": 11, "machines": ["1", "1"]})
    assert series(setup, "reward", 4)[0].y == pytest.approx([0] * 10 + [1] * 10)


def test_games_that_have_ended_do_not_count():
    setup = in_world(scenario(STEADY, 5000, "greedy"), stop_chance=0.02)
    reward, best = series(setup, "reward")[0], series(setup, "best-each")[0]
    assert reward.y[2:] == pytest.approx(3)
    assert best.y[3:] == pytest.approx(1)
    assert reward.x[-1] == pytest.approx(log(0.05) / log(0.98), rel=0.15)


@pytest.mark.parametrize("name", ["ucb", "ucb1"])
def test_c_weighs_the_bonus_as_in_the_book(name):
    track = watched("3*gaussian:mean=0..1,sd=3", 200, f"{name}:c=0.7").seats[0].track
    for t in range(4, 201):
        seen = [track.rewards[: t - 1][track.machines[: t - 1] == machine] for machine in range(3)]
        assert track.machines[t - 1] == np.argmax([each.mean() + 0.7 * sqrt(log(t) / len(each)) for each in seen])


@pytest.mark.parametrize("player", ["ucb:c=2,delta=0.1", "ucb1:sigma=1,c=2", "capped:m=3,gap=0.1"])
def test_two_settings_for_one_thing_are_refused(player):
    with pytest.raises(InputError, match="but not both"):
        watched(players=player)


def test_each_player_turns_its_own_setting():
    setup, ranges = scenario(STEADY, 100, "capped greedy"), (Span(1, 3), Span(10, 12))
    capped, greedy = series(setup, "sweep", 4, sweep=("0.m", "1.m"), ranges=ranges, reward=True)
    assert (capped.x.tolist(), greedy.x.tolist()) == ([1, 2, 3], [10, 11, 12])
    assert [*capped.y, *greedy.y] == pytest.approx([2.98, 2.96, 2.94, 2.8, 2.78, 2.76])


@pytest.mark.parametrize(
    ("key", "span", "cause"),
    [
        ("0.m", Span(1, 51), r"within 1\.\.50"),
        ("gap", Span(0.1, 0.7), r"\.\.0\.6"),
    ],
)
def test_a_sweep_that_cannot_be_played_is_refused(key, span, cause):
    with pytest.raises(InputError, match=cause):
        series(scenario("0.4 0.6", 100, "capped"), "sweep", sweep=(key,), ranges=(span,))
