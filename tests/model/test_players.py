from collections import Counter
from itertools import pairwise
from math import log, sqrt
from random import Random

import numpy as np
import pytest
from scipy import special, stats
from support import REFERENCE, played, scenario, watched

from slotlab.model.autoplayer import Reason
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenarios import parse_player

FIXED = "fixed:value=0.2 fixed:value=0.5 fixed:value=0.9"


def machines_pulled(*setup, **options):
    return watched(*setup, **options).seats[0].track.machines.tolist()


@pytest.mark.parametrize("case", REFERENCE["pull_counts"]["cases"], ids=str)
def test_reference_pull_counts(case):
    assert watched(FIXED, case["pulls"], case["player"]).seats[0].track.tally.pulls == case["pulls_per_machine"]


def test_naive_in_both_orders():
    assert machines_pulled(FIXED, 8, "naive") == [0, 1, 2, 0, 1, 2, 0, 1]
    assert machines_pulled(FIXED, 8, "naive:order=blocks") == [0, 0, 1, 1, 2, 2, 2, 2]


def test_capped_explores_in_turn_and_never_reconsiders():
    regretted = 0
    for seed in range(60):
        track = watched("0.3 0.5", 60, "capped:m=2", seed).seats[0].track
        first = [track.rewards[k:4:2].sum() for k in (0, 1)]
        (favourite,) = set(track.machines[4:].tolist())
        assert track.machines[:4].tolist() == [0, 1, 0, 1]
        assert first[favourite] == max(first)
        regretted += track.tally.totals[favourite] / 58 < first[1 - favourite] / 2
    assert regretted  # some stuck with a machine that came to look worse


@pytest.mark.parametrize(("machines", "pulls", "cap"), [(4, 100, 6), (2, 1000, 45), (50, 60, 1), (5, 3, 1)])
def test_cappeds_default_m(machines, pulls, cap):
    assert parse_player("capped").plan(scenario(["0.5"] * machines, pulls).briefing).warm_up == cap


@pytest.mark.parametrize(("player", "sigma", "delta"), [("ucb", 0.5, 0.05), ("ucb1", 0.5, 1), ("ucb:sigma=3", 3, 0.05)])
def test_ucb_scores_follow_the_formula(player, sigma, delta):
    game = watched("0.3 0.6", 30, player)
    seen = game.seats[0].track.tally_at(20)
    expected = [
        total / n + 2 * sigma * sqrt(log(21**2 / delta) / n) for n, total in zip(seen.pulls, seen.totals, strict=True)
    ]
    assert game.choice(0, 20).scores == pytest.approx(expected)


def test_ucbs_scores_for_neglected_machines_keep_rising():
    game = played([0, 1, 2], "0.3 0.5 0.7", open_book=True)
    ucb, history = game.helper(parse_player("ucb")), []
    for _ in range(50):
        game.pull(2)
        history.append(ucb.choice_after(game.human, game.rounds).scores)
    assert all(after[k] > before[k] for before, after in pairwise(history) for k in (0, 1))


def test_ties_are_broken_evenly():
    chosen = Counter(machines_pulled("1 0 1 1", 5, "ucb", seed)[-1] for seed in range(900))
    assert set(chosen) == {0, 2, 3}
    assert stats.chisquare(list(chosen.values())).pvalue > 0.001


def test_the_oracle_has_no_pseudo_regret():
    assert watched("0..1 0..1 0..1", 50, "oracle").seats[0].track.pseudo_regret(50) == 0


@pytest.mark.parametrize("algorithm", BUILT_IN.values(), ids=lambda algorithm: algorithm.name)
@pytest.mark.parametrize(("machines", "pulls"), [("0.5 0.5", 30), ("0 0 0", 30), ("1 1", 30), ("0.1 0.2 0.3 0.4", 2)])
def test_every_player_plays_awkward_games_by_its_scores(algorithm, machines, pulls):
    game = watched(machines, pulls, algorithm.name)
    assert algorithm.description and algorithm.citation
    for rounds, machine in enumerate(game.seats[0].track.machines):
        choice = game.choice(0, rounds)
        assert choice.machine == machine
        assert choice.reason is not Reason.SCORE or algorithm.by_lot or choice.scores[machine] == max(choice.scores)


@pytest.mark.parametrize(
    ("machines", "best"), [("fixed:value=-5 fixed:value=-1", 1), ("gaussian:mean=1e12,sd=1e9 gaussian:mean=-1e12", 0)]
)
def test_ucb_copes_with_negative_and_huge_rewards(machines, best):
    assert watched(machines, 200, "ucb").seats[0].track.tally.pulls[best] > 170


def test_ucb_tuned_doubts_a_steady_machine_less():
    """After 900 pulls each, on pull 1,801: ln t / n is 0.008329, and √(2 ln t / n) is 0.12907."""
    game = played([], "0.5 0.5", 2000, [], open_book=True)
    game.human.restore(np.tile([0, 1], 900), np.array([1, 1, 1, 0] * 450, float))
    scores = game.helper(parse_player("ucb-tuned")).choice_after(game.human, 1800).scores
    assert scores == pytest.approx([1 + sqrt(0.008329 * 0.12907), 0.5 + sqrt(0.008329 * 0.25)], abs=1e-5)


def scores_after(player, machines, rewards):
    """Of a helper, which must learn from pulls that were not its own."""
    game = played([], "0.5 0.5", 20, [], open_book=True)
    game.human.restore(np.array(machines), np.array(rewards, float))
    return game.helper(parse_player(player)).choice_after(game.human, game.rounds).scores


def test_a_step_moves_an_estimate_from_the_first_reward_or_from_where_it_was_told_to_start():
    pulls = ([0, 1, 0, 0], [1, 0, 0, 1])
    assert scores_after("epsilon-greedy:epsilon=0,step=0.5", *pulls) == [0.75, 0]
    assert scores_after("epsilon-greedy:epsilon=0,step=0.5,initial=4", *pulls) == [1.125, 2]
    assert scores_after("epsilon-greedy:epsilon=0,initial=4", [0, 0], [1, 0]) == [0.5, 4]


def test_gradient_by_hand():
    """A first reward is its own baseline. The second is ½ below the average, and each chance is ½, so H is ±¼."""
    assert scores_after("gradient:step=1", [0, 1], [1, 0]) == pytest.approx(special.softmax([0.25, -0.25]))
    assert scores_after("gradient:step=1,baseline=no", [0], [1]) == pytest.approx(special.softmax([0.5, -0.5]))
    assert scores_after("gradient:step=1e6,baseline=no", [0], [1]) == pytest.approx([1, 0])


@pytest.mark.parametrize("player", ["gradient", "epsilon-greedy:step=0.3,initial=1"])
def test_a_player_with_a_memory_can_be_asked_about_any_round_in_any_order(player):
    game = watched(pulls=300, players=player)
    for rounds in Random(1).sample(range(300), 60):
        assert game.choice(0, rounds).machine == game.seats[0].track.machines[rounds]
