from collections import Counter

import pytest
from scipy import stats
from support import scenario

from slotlab.model import luck
from slotlab.model.deal import Deal


def test_draw_is_splitmix64():
    # The published outputs for the seed 1234567.
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]
    assert [luck.draw(1234567, n) for n in (1, 2, 3, 4)] == expected


def test_uniform_never_reaches_either_end():
    assert 0 < luck.uniform(0) < luck.uniform(2**64 - 1) < 1


def rewards(machine, count=20_000, index=0, seed=7):
    deal = Deal(scenario([machine, machine]).machines, seed)
    return [deal.pay(index, n) for n in range(1, count + 1)]


@pytest.mark.parametrize(
    ("machine", "distribution"),
    [("gaussian:mean=3,sd=2", stats.norm(3, 2)), ("uniform:low=-1,high=3", stats.uniform(-1, 4))],
)
def test_continuous_rewards_follow_their_distribution(machine, distribution):
    assert stats.kstest(rewards(machine), distribution.cdf).pvalue > 0.001


@pytest.mark.parametrize(
    ("machine", "chances"),
    [("0.3", {0: 0.7, 1: 0.3}), ("table:10=0.1,-2=0.25,0=0.65,7=0", {-2: 0.25, 0: 0.65, 10: 0.1})],
)
def test_discrete_rewards_follow_their_chances(machine, chances):
    seen = Counter(rewards(machine))
    assert set(seen) == set(chances)
    assert stats.chisquare([seen[r] for r in chances], [p * 20_000 for p in chances.values()]).pvalue > 0.001


@pytest.mark.parametrize(("machine", "always"), [("0", 0), ("1", 1), ("fixed:value=-2.5", -2.5)])
def test_certain_machines_never_waver(machine, always):
    assert set(rewards(machine, 2000)) == {always}


def test_neighbouring_machines_seeds_and_pulls_are_uncorrelated():
    base = rewards("gaussian:mean=0")
    for other in (rewards("gaussian:mean=0", index=1), rewards("gaussian:mean=0", seed=8), [*base[1:], 0]):
        assert stats.pearsonr(base, other).pvalue > 0.001


def test_ranges_are_drawn_afresh_for_each_game_and_machine():
    machines = scenario(["0.5..0.7", "0.5..0.7"]).machines
    first, second = zip(*(Deal(machines, seed).means for seed in range(2000)), strict=True)
    assert stats.kstest(first, stats.uniform(0.5, 0.2).cdf).pvalue > 0.001
    assert stats.pearsonr(first, second).pvalue > 0.001
