from math import inf, log, sqrt

import numpy as np
import pytest
from support import MIXED, watched

from slotlab.lab.single_games import good_event_failures
from slotlab.model import luck
from slotlab.model.players.ucb import good_event_fails
from slotlab.teaching.proof import Proof


def failures_by_the_definition(game, sigma, delta):
    """Checks every machine in every round."""
    means, track = game.deal.means, game.seats[0].track
    failed = [inf] * len(means)
    for t in range(len(means) + 1, game.rounds + 1):
        for k, true_mean in enumerate(means):
            rewards = track.rewards[: t - 1][track.machines[: t - 1] == k]
            radius = 2 * sigma * sqrt(log(t * t / delta) / len(rewards))
            best = k == means.index(max(means))
            if rewards.mean() + radius < true_mean if best else rewards.mean() - radius > true_mean:
                failed[k] = min(failed[k], t)
    return failed


@pytest.mark.parametrize("machines", ["0.3 0.5 0.7", "0.5 0.5 0.4", MIXED])
@pytest.mark.parametrize("player", ["ucb", "ucb1", "ucb:sigma=0.15,delta=0.5"])
def test_the_chain_holds_on_every_pull_of_every_good_run(machines, player):
    good = 0
    for seed in range(30):
        game = watched(machines, 150, player, seed)
        proof, count = Proof(game, 0), len(game.order)
        for t in range(1, int(min(proof.failed_at.min(), 151))):
            gap, optimism, width = proof.chain(t)
            assert gap <= width if gap == 0 else gap <= optimism <= width
        if proof.failed_at.min() == inf:
            good, rounds = good + 1, np.arange(count, 151)
            regret, widths = proof.sums(rounds)
            assert regret == pytest.approx(game.seats[0].track.pseudo_regret(rounds))
            assert (widths <= proof.closed_form(rounds) + 1e-9).all()
            assert (regret <= widths + 1e-9).all()
    assert good == 30 if proof.holds else 0 < good < 30


def test_the_chain_uses_the_score_that_decided():
    game = watched("0.3 0.5 0.7", 100, "ucb")
    proof = Proof(game, 0)
    t = 1 + int(np.flatnonzero(game.seats[0].track.machines != 2)[-1])
    choice = game.choice(0, t - 1)
    assert proof.chain(t).optimism == pytest.approx(max(choice.scores) - game.deal.means[choice.machine])


def test_the_sum_takes_every_pull_and_not_only_the_mistakes():
    game = watched("0.3 0.5 0.7", 200, "ucb")
    pulled = game.seats[0].track.machines.tolist()
    radii = [sqrt(log(t * t / 0.05) / pulled[: t - 1].count(pulled[t - 1])) for t in range(4, 201)]
    assert Proof(game, 0).sums(200)[1] == pytest.approx(0.4 + 0.2 + 2 * sum(radii))


@pytest.mark.parametrize(("player", "allowed"), [("ucb", 0.3), ("ucb1", 1), ("ucb:sigma=0.1", 1)])
def test_the_union_bound_allows_2_k_delta_if_the_radius_is_wide_enough(player, allowed):
    assert Proof(watched("0.3 0.5 0.7", 10, player), 0).allowed == pytest.approx(allowed)


def test_failures_agree_with_the_definition_in_one_game_and_in_many():
    setup = ("0.2..0.4 0.5 0.4..0.8", 60, "ucb:sigma=0.12,delta=0.5")
    games = [watched(*setup, luck.run_seed(1, run)) for run in range(40)]
    expected = [failures_by_the_definition(game, 0.12, 0.5) for game in games]
    assert [Proof(game, 0).failed_at.tolist() for game in games] == expected
    many = good_event_failures(games[0].scenario, games[0].scenario.players[0], 1, lambda _: None).failed
    assert many[:40] == [min(failed) < inf for failed in expected]
    assert 0 < sum(many[:40]) < 40


@pytest.mark.parametrize("player", ["ucb1", "ucb:sigma=0.71,delta=0.9", "ucb:sigma=0.71"])
def test_the_promised_chance_is_kept(player):
    game = watched("gaussian:mean=0 gaussian:mean=0.2", 200, player)
    failed = good_event_failures(game.scenario, game.scenario.players[0], 1, lambda _: None).failed
    assert np.mean(failed) <= good_event_fails(game.autos[0].plan, 1)
