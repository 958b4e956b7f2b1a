"""Each caption's claim in the lesson of the textbooks' figures, and the books' shapes and orderings."""

from dataclasses import replace
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest

from slotlab import InputError
from slotlab.lab.lessons import question_for, read_lesson
from slotlab.lab.question import answer

PAGES = {page.title: page for page in read_lesson(Path("textbooks"))}
CLAIMS = {}
BEST_OF_TEN = 1.53875  # the mean of the largest of ten standard Gaussians, from tables


def claim(title):
    return lambda check: CLAIMS.setdefault(title, check)


def at(series, x):
    return np.interp(x, series.x, series.y)


@pytest.mark.parametrize("title", PAGES)
def test_the_caption_is_true(title):
    question = question_for(PAGES[title])
    if question.view == "sweep":
        question = replace(question, runs=question.runs // 4)
    CLAIMS[title](*answer(question, lambda news: None).figure.series)


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(InputError, match="Did you mean 'textbooks'"):
        read_lesson(Path("textbook"))


@claim("A little exploring pays")
def greedy_stalls_near_one(never, seldom, often, best):
    assert at(never, [100, 1000]) == pytest.approx(1, abs=0.07)
    assert never.y[-1] < seldom.y[-1] < often.y[-1] < best.y[-1] == pytest.approx(BEST_OF_TEN, abs=0.05)
    assert often.y[-1] - seldom.y[-1] < (at(often, 300) - at(seldom, 300)) / 2


@claim("Who finds the best machine?")
def a_third_against_most(never, seldom, often):
    assert never.y[-1] == pytest.approx(1 / 3, abs=0.05)
    assert never.y[-1] < seldom.y[-1] < 0.75 < often.y[-1] <= often.y.max() < 0.91


@claim("Our greedy is not theirs")
def worst_becomes_best(theirs, ours, random):
    assert ours.y[-1] < random.y[-1] < theirs.y[-1]


@claim("Start by hoping for too much")
def a_spike_a_slow_start_and_a_better_end(plain, hopeful):
    assert at(hopeful, range(1, 11)) == pytest.approx(0.1, abs=0.03)
    assert at(hopeful, 11) > 0.35 > at(hopeful, range(12, 80)).max()
    assert at(hopeful, 100) < at(plain, 100)
    assert hopeful.y[-1] > plain.y[-1] + 0.05


@claim("Explore where the doubt is")
def a_spike_and_then_ahead(random, ucb, best):
    assert at(ucb, range(1, 11)) == pytest.approx(0, abs=0.1)
    assert at(ucb, 11) == pytest.approx(BEST_OF_TEN / np.sqrt(2), abs=0.07)  # picked by one noisy reward of each
    assert at(ucb, 15) < at(ucb, 11) - 0.15
    assert (ucb.y > random.y)[ucb.x > 150].all()


@claim("Better than usual, or just good?")
def a_baseline_helps_both_steps(small, large, small_without, large_without):
    assert small.y[-1] > large.y[-1] > small_without.y[-1] + 0.15 > large_without.y[-1] + 0.3
    assert at(large, 100) > at(small, 100)


@claim("Every player has a best setting")
def four_hills(random, gradient, ucb, hopeful):
    for curve in (random, gradient, ucb, hopeful):
        assert curve.y.max() > max(curve.y[0], curve.y[-1]) + 0.03
    assert random.y.max() < gradient.y.max() < hopeful.y.max() < ucb.y.max() < BEST_OF_TEN


@claim("When the machines drift")
def the_step_pulls_ahead(average, step, best):
    assert best.y[-1] == pytest.approx(BEST_OF_TEN, abs=0.1)  # 10,000 steps of 0.01 add up to sd 1
    assert step.y[-1] - average.y[-1] > 0.15 > at(step, 1000) - at(average, 1000) > 0


@claim("Forgetting keeps up")
def about_half_against_most(average, step):
    assert average.y[0] == step.y[0] == 1
    assert average.y[average.x > 5000].mean() < 0.5 < 0.7 < step.y[step.x > 5000].mean()


@claim("Capped against UCB, gap by gap")
def only_knowing_the_gap_beats_ucb_throughout(*curves):
    *fixed, told, ucb = curves
    gaps, caps = told.x, np.arange(1, 501)[:, None]
    exact = caps * gaps + (1000 - 2 * caps) * gaps * np.vectorize(NormalDist().cdf)(-gaps * np.sqrt(caps / 2))
    assert told.y == pytest.approx(exact.min(axis=0), rel=0.25)
    for cap, curve in zip((25, 50, 75, 100), fixed, strict=True):
        assert curve.y == pytest.approx(exact[cap - 1], rel=0.25)
        assert (curve.y / ucb.y).max() > 1.25
    assert told.y.mean() < ucb.y.mean()
    assert (ucb.y < 1.5 * exact.min(axis=0)).all()
