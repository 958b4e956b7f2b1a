from collections import Counter
from itertools import pairwise
from math import log, sqrt

import pytest
from hypothesis import given
from hypothesis.strategies import floats, integers
from scipy import stats
from support import REFERENCE, played, scenario, watched

from slotlab.model.autoplayer import Reason
from slotlab.model.players.algorithm import make_turn, stats_from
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
        history.append(ucb.choose(game.human.tally).scores)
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
        assert choice.reason is not Reason.SCORE or choice.scores[machine] == max(choice.scores)


@pytest.mark.parametrize(
    ("machines", "best"), [("fixed:value=-5 fixed:value=-1", 1), ("gaussian:mean=1e12,sd=1e9 gaussian:mean=-1e12", 0)]
)
def test_ucb_copes_with_negative_and_huge_rewards(machines, best):
    assert watched(machines, 200, "ucb").seats[0].track.tally.pulls[best] > 170


@pytest.mark.parametrize("name", [algorithm.name for algorithm in BUILT_IN.values() if algorithm.never_falls])
@given(pulls=integers(1, 10**8), share=floats(0, 1), later=integers(0, 200), dice=integers(0, 2**64 - 1))
def test_a_score_that_never_falls_keeps_the_promises_that_streaks_rely_on(name, pulls, share, later, dice):
    player = parse_player(name)
    briefing, _, arguments = player.plan(scenario("0.3 0.5", 10**8).briefing)
    wins = round(share * pulls)
    machine = stats_from(0, pulls, wins, wins, briefing.sigma)
    now = player.algorithm.score(machine, make_turn(briefing, pulls + 1, 0), *arguments)
    then = player.algorithm.score(machine, make_turn(briefing, pulls + 1 + later, dice), *arguments)
    if player.algorithm.steady:
        assert then == now >= machine.mean
    else:
        assert then >= now - 1e-11
