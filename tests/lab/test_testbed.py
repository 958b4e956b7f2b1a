"""Means that are drawn from a Gaussian, repeated machines, and the testbed that uses both."""

import numpy as np
import pytest
from support import scenario

from slotlab import InputError, simulate
from slotlab.lab.batch import deal_batch
from slotlab.lab.dials import with_gap, with_noise
from slotlab.model.deal import Deal
from slotlab.reading.scenario_file import built_in, pack_scenario, unpack_scenario
from slotlab.reading.scenarios import parse_machines

TESTBED = built_in("testbed")


@pytest.mark.parametrize(
    ("player", "regret", "stderr"),
    [  # pooled from two simulators that share no code with slotlab
        ("epsilon-greedy:epsilon=0,initial=0", 511.77, 4.63),
        ("epsilon-greedy:epsilon=0.01,initial=0", 346.69, 3.37),
        ("epsilon-greedy:epsilon=0.1,initial=0", 233.61, 0.98),
        ("epsilon-greedy:epsilon=0,step=0.1,initial=5", 241.49, 0.29),
    ],
)
def test_regret_matches_other_simulators(player, regret, stderr):
    (result,) = simulate(scenario="testbed", players=[player], runs=8000, seed=1).players
    assert result.regret == pytest.approx(regret, abs=4 * np.hypot(stderr, result.stderr))


def test_means_are_independent_gaussians():
    means = deal_batch(scenario("10*gaussian:mean=4,mean_sd=2"), 1, 0, 40_000).means
    assert np.cov(means) == pytest.approx(4 * np.eye(10), abs=0.12)
    assert means.max(axis=0).mean() == pytest.approx(4 + 2 * 1.53875, abs=0.025)  # the largest of ten, from tables


def test_the_game_and_the_engine_deal_the_very_same_means():
    batch = deal_batch(TESTBED, 7, 0, 300)
    assert [Deal(TESTBED.machines, int(seed)).means for seed in batch.seeds] == batch.means.T.tolist()


def test_it_survives_saving_and_sliders():
    for each in (TESTBED, with_noise(TESTBED, 3), with_gap(TESTBED, 1)):
        assert [machine.mean_sd for machine in unpack_scenario(pack_scenario(each)).machines] == [1] * 10


@pytest.mark.parametrize("typed", ["2*0.3 0.5", "2 × 0.3, 0.5", ["2 * 30%", 0.5], "2*bernoulli:p=0.3 1*0.5"])
def test_a_machine_can_be_repeated(typed):
    assert parse_machines(typed) == parse_machines("0.3 0.3 0.5")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("99999999999999*0.5", "from 1 to 1,000"),
        ("1000*0.5 " * 900, "900,000 machines"),
        ("0*0.5 0.1 0.2", "from 1 to 1,000"),
        ("0.5*3", "count comes first"),
        ("2*2*0.5", "must be a number"),
        ("3*", "count comes first"),
        ("2*gaussian:mean=0,mean_sd=-1", "at least 0"),
        ("2*fixed:value=0,mean_sd=1", "Unknown fixed parameter"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_are_named(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_machines(typed)
