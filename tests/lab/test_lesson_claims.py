"""What a student would copy down from each page of the two lectures, checked on what that page shows.

A formula is written out again here, from the page, and compared with simulation or with an exact sum.
"""

from dataclasses import replace
from functools import cache
from math import exp, log, sqrt
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from slotlab.lab.lessons import question_for, read_lesson
from slotlab.lab.long_game import LongGames
from slotlab.lab.question import answer
from slotlab.lab.single_games import good_event_failures, play_out
from slotlab.model.game import HumanGame
from slotlab.teaching.explanation import explain
from slotlab.teaching.proof import Proof
from slotlab.teaching.rules import Rule

PAGES = {page.title: page for name in ("explore-or-exploit", "open-day") for page in read_lesson(Path(name))}
CLAIMS = {}
MEANS, GAPS = (0.3, 0.5, 0.7), np.array([0.4, 0.2, 0])


def quiet(news):
    pass


def claim(*titles):
    return lambda check: CLAIMS.update(dict.fromkeys(titles, check))


@cache
def game_of(scenario):
    return play_out(scenario, quiet)


def track_at(stage):
    return game_of(stage.scenario).seats[-1].track


def curves_at(stage):
    return answer(question_for(stage), quiet).figure.series


def results_at(stage):
    return answer(replace(question_for(stage), view="regret"), quiet).results.players


def radius(t, n, sigma=0.5, delta=0.05):
    return 2 * sigma * sqrt(log(t**2 / delta) / n)


@pytest.mark.parametrize("title", PAGES)
def test_the_claim_is_true(title):
    CLAIMS[title](*PAGES[title].stages)


@claim("Play it yourself", "Which machine is best?")
def one_machine_pays_more_often_and_nothing_says_which(page, *_):
    *others, best = page.scenario.machines
    assert best.lowest > max(machine.highest for machine in others)
    assert not (page.open_book or page.regret)


@claim("If you knew the odds")
def the_oracle_expects_70_coins_and_still_loses_pulls(page, *_):
    assert (len(page.scenario.machines), page.scenario.pulls, set(track_at(page).machines)) == (3, 100, {2})
    coins = [game_of(replace(page.scenario, seed=seed)).seats[0].track.coins(100) for seed in range(100)]
    assert np.mean(coins) == pytest.approx(70, abs=4 * sqrt(100 * 0.7 * 0.3 / 100)) and max(coins) < 100


@claim("Regret is what not knowing costs", "What does a wrong choice cost?")
def regret_is_gaps_times_pulls_and_the_oracles_lead_on_average(*stages):
    def played(seed):
        game = HumanGame(replace(stages[-1].scenario, seed=seed), open_book=True)
        for position in stages[-1].pulled:
            game.pull(position)
        return game.human

    count = len(stages[-1].pulled)
    assert played(0).pseudo_regret([1, 2, 3]) == pytest.approx([0.4, 0.6, 0.6])
    by_gaps = GAPS @ np.bincount(stages[-1].pulled)
    assert played(0).pseudo_regret(count) == pytest.approx(by_gaps)
    assert count * 0.7 - np.mean([played(seed).coins(count) for seed in range(500)]) == pytest.approx(by_gaps, abs=0.22)


@claim("Naive explores for ever")
def a_fifth_of_a_coin_on_every_pull(*stages):
    assert [curves_at(stage)[0].y[-1] for stage in (stages[0], stages[-1])] == pytest.approx([0.2 * 600, 0.2 * 1200])


@claim("Always trying")
def it_sees_the_best_and_climbs_anyway(_, end):
    seen = track_at(end).tally_at(60)
    assert np.argmax(seen.totals) == 2
    assert track_at(end).pseudo_regret([15, 30, 60]) == pytest.approx([3, 6, 12])


@claim("Greedy never looks back", "Never trying again")
def the_best_lost_its_only_try_and_is_never_pulled_again(_, asking, end):
    track = track_at(end)
    assert asking.ask and (track.machines[2], track.rewards[2], track.rewards[3]) == (2, 0, 1)
    assert set(track_at(replace(end, scenario=replace(end.scenario, pulls=10_000))).machines[3:]) == {0}


@claim("Capped is an A/B test", "Test first, then decide")
def flat_after_a_right_choice_and_straight_after_a_wrong_one(*stages):
    asking, right, wrong = stages[-3:]
    assert asking.ask and asking.start == 3 * 5
    assert track_at(right).pseudo_regret([15, 60]) == pytest.approx([3, 3])
    assert track_at(wrong).pseudo_regret([15, 60]) == pytest.approx([3, 3 + 45 * 0.4])


@claim("How long should the test be?")
def the_formula_is_the_curve_and_its_best_m_follows_the_gap(page, *_):
    def regret(m, gap=0.5):
        return m * gap + (1000 - 2 * m) * gap * stats.norm.cdf(-gap * np.sqrt(m / 2))

    simulated, dashed = curves_at(page)
    assert dashed.y == pytest.approx(regret(dashed.x))
    assert simulated.y == pytest.approx(regret(simulated.x), rel=0.08)
    assert min(simulated.y[[0, -1]]) > 5 * simulated.y.min()
    best = [1 + regret(np.arange(1, 500), gap).argmin() for gap in (2, 1, 0.5)]
    assert 2.5 < best[1] / best[0] < 4 and 2.5 < best[2] / best[1] < 4  # half the gap, nearly four times the test


@claim("UCB gives the benefit of the doubt")
def the_score_is_the_formula_and_a_worse_looking_machine_is_pulled(page, asking, answered, *_):
    game = game_of(page.scenario)
    pulls = [explain(game, 0, t) for t in range(4, 301)]
    bonuses = np.array([[belief.score - belief.mean for belief in pull.beliefs] for pull in pulls])
    assert bonuses == pytest.approx(np.array([[radius(t, b.pulls) for b in p.beliefs] for t, p in enumerate(pulls, 4)]))
    for pull, change in zip(pulls, np.diff(bonuses, axis=0), strict=False):
        assert (change < 0).tolist() == [position == pull.chosen for position in range(3)]
    _, two, three = (shown := explain(game, 0, answered.start)).beliefs
    assert asking.ask and answered.start == asking.start + 1
    assert shown.chosen == 1 and two.mean < three.mean and two.pulls < three.pulls
    assert track_at(page).tally_at(300).pulls[2] > 200 and set(track_at(page).machines[200:]) == {0, 1, 2}


@claim("The benefit of the doubt")
def on_greedys_luck_it_goes_back_and_then_looks_less_and_less(page, asking, answered, end):
    track, greedy = track_at(end), PAGES["Never trying again"]
    beliefs = explain(game_of(page.scenario), 0, page.start).beliefs
    assert (np.diff([b.pulls for b in beliefs]) > 0).all() and (np.diff([b.score - b.mean for b in beliefs]) < 0).all()
    assert (end.scenario.seed, end.scenario.machines) == (greedy.scenario.seed, greedy.scenario.machines)
    assert track.tally_at(asking.start).pulls[2] == 1 and track.machines[answered.start - 1] == 2
    looks = (track.machines != 2).reshape(3, 100).sum(axis=1)
    assert looks[0] > looks[1] > looks[2] > 0 and looks.sum() < 150


@claim("Every M suits one gap. UCB suits them all")
def each_m_is_best_somewhere_and_five_times_ucb_elsewhere(_, with_ucb):
    *capped, ucb = (curve.y for curve in curves_at(with_ucb))
    assert np.argmin(capped, axis=0)[[0, 9, -1]].tolist() == [2, 1, 0]
    assert all((curve / ucb).max() > 5 for curve in capped)
    assert (ucb / np.min(capped, axis=0)).max() < 3.5 and np.mean(ucb < np.min(capped, axis=0)) < 0.5


@claim("The longer the game, the more UCB wins")
def t_then_t_to_two_thirds_then_ln_t(*stages):
    naive, capped, ucb = curves_at(stages[-1])
    late = naive.x > 10_000
    powers = [np.polyfit(np.log(curve.x[late]), np.log(curve.y[late]), 1)[0] for curve in (naive, capped)]
    assert powers == pytest.approx([1, 2 / 3], abs=0.02)
    assert np.corrcoef(np.log(ucb.x[late]), ucb.y[late])[0, 1] > 0.995
    lead = capped.y - ucb.y
    assert (lead[naive.x < 13_000] < 0).all() and (lead[naive.x > 17_000] > 0).all() and (np.diff(lead[late]) > 0).all()


@claim("UCB adapts to the gap, not to the noise")
def wasteful_with_less_noise_and_stuck_with_more(page, _):
    capped, ucb, told = (np.interp([0.2, 1, 2.5, 8], curve.x, curve.y) for curve in curves_at(page))
    assert min(capped[0], ucb[0]) > 5 * told[0]
    assert capped[2] > 10 * capped[0] and ucb[2] < 1.5 * ucb[1]
    assert ucb[3] > 1.8 * told[3]


@claim("Why it works, 1: averages are close")
def hoeffding_holds_and_the_radius_shrinks(*stages):
    for n, mean, u in ((n, mean, u) for n in (1, 5, 50, 500) for mean in MEANS for u in (0.05, 0.2, 0.5)):
        tails = stats.binom.sf(np.ceil(n * (mean + u)) - 1, n, mean), stats.binom.cdf(n * (mean - u), n, mean)
        assert max(tails) <= exp(-n * u**2 / (2 * 0.5**2))
    assert exp(-7 * radius(30, 7) ** 2 / (2 * 0.5**2)) == pytest.approx((0.05 / 30**2) ** 2, rel=1e-9, abs=0)
    proof, track = Proof(game_of(stages[0].scenario), 0), track_at(stages[0])
    radii = [[radius(stage.start, n) for n in track.tally_at(stage.start - 1).pulls] for stage in stages]
    assert np.isinf(proof.failed_at).all() and (np.diff(radii, axis=0) < 0).all()


@claim("Why it works, 2: all the bounds hold")
def far_fewer_than_2_k_delta_fail_until_sigma_is_too_small(page, *later):
    def failing(stage):
        return np.mean(good_event_failures(stage.scenario, stage.scenario.players[0], 1, quiet).failed)

    assert (
        3 * sum(0.05 / t**2 for t in range(1, 10_000)) <= Proof(game_of(page.scenario), 0).allowed == pytest.approx(0.3)
    )
    assert failing(page) < 0.01 and failing(later[-1]) > 0.5


@claim("Why it works, 3: a pull costs at most 2r")
def in_both_cases_the_score_is_above_the_best_mean(best, other, *_):
    game = game_of(best.scenario)
    assert [explain(game, 0, stage.start).chosen for stage in (best, other)] == [2, 0]
    for t in range(4, 301):
        pulled = (pull := explain(game, 0, t)).beliefs[pull.chosen]
        assert pulled.score >= pull.beliefs[2].score >= 0.7
        assert 0.7 - pulled.true_mean <= pulled.score - pulled.true_mean <= 2 * radius(t, pulled.pulls)


@claim("Why it works, 4: the sum bends")
def it_bends_though_every_pull_adds_to_it(page, *_):
    rounds = np.array([500, 2000, 10_000, 50_000])
    proof = Proof(game_of(page.scenario), 0)
    (regret, widths), bound = proof.sums(rounds), 0.6 + 8 * 0.5 * np.sqrt(3 * rounds * np.log(rounds**2 / 0.05))
    assert (np.diff(proof.sums(np.arange(3, 50_001))[1]) > 0).all()
    assert proof.closed_form(rounds) == pytest.approx(bound)
    assert (regret < widths).all() and (widths < bound).all()
    assert (np.diff(widths / rounds) < 0).all() and (np.diff(bound / rounds) < 0).all()


@claim("Nobody escapes the logarithm")
def both_are_straight_and_at_least_as_steep_as_the_limit(page, *_):
    def slopes(curve):
        return np.diff(np.interp(np.log([1e3, 1e4, 1e5]), np.log(curve.x), curve.y)) / log(10)

    limit = sum((0.7 - mean) / stats.entropy([mean, 1 - mean], [0.7, 0.3]) for mean in MEANS[:2])
    ucb, sharper, dashed = map(slopes, curves_at(page))
    assert dashed == pytest.approx([limit, limit])
    assert (ucb > sharper).all() and (sharper > limit).all() and (sharper < 1.5 * limit).all()
    assert [ucb[1], sharper[1]] == pytest.approx([ucb[0], sharper[0]], rel=0.15)


@claim("UCB is insurance")
def usually_beaten_but_never_ruined(short, long):
    *others, ucb = results_at(short)
    for other in others:
        assert np.mean(other.final_regrets < ucb.final_regrets) > 0.6
        assert other.quantiles(0.99) > 1.5 * ucb.quantiles(0.99)
    *others, ucb = results_at(long)
    assert all(other.quantiles(0.9) > 2000 for other in others) and not ucb.stuck.any()


@claim("Who wins?")
def beaten_in_100_pulls_and_far_ahead_in_10000(short, long):
    *others, ucb = results_at(short)
    assert short.scenario.pulls == 100 and all(other.regret < ucb.regret for other in others)
    *others, ucb = results_at(long)
    assert all(other.regret > 4 * ucb.regret and other.stuck.any() for other in others)


@claim("Your turn", "Your turn against the robots")
def those_are_the_opponents(page):
    assert [player.spelling for player in page.scenario.players] == ["naive", "capped", "ucb"]


@claim("What if it went on?", "What if you played on?")
def looking_less_and_less_beats_never_looking_and_always_looking(page):
    games = LongGames(page.scenario, page.scenario.seed)
    never, always, less = (games.play(Rule().of_kind(kind), 256) for kind in ("never", "sometimes", "rarely"))
    assert never.winner == always.winner == "ucb" != less.winner
    assert 5 * less.mine.regret < min(never.mine.regret, always.mine.regret)
