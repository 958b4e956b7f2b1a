"""Rules fitted to scripted players, who are written here and whose settings lie on no grid of the fit's."""

from math import log, sqrt
from random import Random
from statistics import median

import pytest

import slotlab
from slotlab.teaching.rules import Rule


def best_of(values, dice):
    return dice.choice([k for k, value in enumerate(values) if value == max(values)])


def scripted(dice, tries=1, order="turns", stays=False, chance=lambda t: 0, bonus=lambda t: 0, slips=0, pulls=100):
    means = dice.sample(
        [dice.uniform(0.25, 0.45), dice.uniform(0.1, 0.3), dice.uniform(0.6, 0.8), dice.uniform(0.35, 0.5)], 4
    )
    opening = {"turns": [0, 1, 2, 3] * tries, "blocks": sorted([0, 1, 2, 3] * tries)}.get(order) or dice.sample(
        [0, 1, 2, 3] * tries, 4 * tries
    )
    counts, wins, choices, rewards, favourite = [0] * 4, [0] * 4, [], [], None
    for t in range(1, pulls + 1):
        if t <= len(opening):
            machine = opening[t - 1]
        elif dice.random() < max(slips, chance(t)):
            machine = dice.randrange(4)
        elif stays and favourite is not None:
            machine = favourite
        else:
            machine = favourite = best_of([w / n + bonus(t) / sqrt(n) for w, n in zip(wins, counts, strict=True)], dice)
        choices.append(machine)
        rewards.append(int(dice.random() < means[machine]))
        counts[machine] += 1
        wins[machine] += rewards[-1]
    return choices, rewards


def opening(dice):
    return {"tries": dice.randint(1, 7), "order": dice.choice(["turns", "blocks", "any"])}


GROWS = {
    "greedy": lambda dice: opening(dice),
    "capped": lambda dice: opening(dice) | {"stays": True},
    "careless greedy": lambda dice: opening(dice) | {"slips": 0.013},
    "epsilon": lambda dice: {"tries": dice.randint(1, 3), "chance": (lambda e: lambda t: e)(dice.uniform(0.04, 0.25))},
}
FLATTENS = {
    "fading epsilon": lambda dice: {"chance": (lambda c: lambda t: c / t)(dice.uniform(11, 29))},
    "ucb1": lambda dice: {"bonus": (lambda c: lambda t: c * sqrt(log(t)))(dice.uniform(0.6, 1.9))},
    "careless ucb": lambda dice: {
        "bonus": (lambda c: lambda t: c * sqrt(log(20 * t * t)))(dice.uniform(0.5, 1.3)),
        "slips": 0.05,
    },
}


@pytest.mark.parametrize("name", GROWS | FLATTENS)
def test_nine_rules_in_ten_have_their_players_fate(name):
    dice = Random(name)
    fits = [slotlab.fit_rule(*scripted(dice, **(GROWS | FLATTENS)[name](dice)), 4) for _ in range(200)]
    flatten = sum(fit.rule.kind in ("rarely", "doubt") for fit in fits)
    assert (flatten if name in FLATTENS else 200 - flatten) >= 180


@pytest.mark.parametrize("name", GROWS | FLATTENS)
def test_a_fitted_rule_meets_that_fate_when_it_is_played(name):
    dice, right = Random(1), 0
    for _ in range(20):
        player = slotlab.fit_rule(*scripted(dice, **(GROWS | FLATTENS)[name](dice)), 4).player
        results = slotlab.simulate(pulls=50_000, players=[player], runs=512, seed=1)
        (result,), half = results.players, results.rounds.tolist().index(25_000)
        typically_flat = median(result.final_regrets) < 1.35 * median(result.sample_curves[:, half])
        right += (typically_flat and result.stuck.mean() < 0.02) == (name in FLATTENS)
    assert right >= 18


def test_ucbs_own_pulls_are_read_as_ucb():
    for seed in range(20):
        fit = slotlab.fit_rule(*scripted(Random(seed), bonus=lambda t: sqrt(log(t * t / 0.05))), 4)
        assert (fit.rule.kind, fit.rule.amount, fit.matched, fit.fits) == ("doubt", pytest.approx(1, abs=0.11), 1, True)


def test_staying_is_told_from_switching_only_if_the_favourite_went_cold():
    tries = ([0, 1] * 3, [1, 0] * 3)
    warm = slotlab.fit_rule(tries[0] + [0] * 24, tries[1] + [1] * 24, 2)
    assert (warm.rule, warm.matched, warm.unsure_of_cold) == (Rule(3, "never"), 1, True)
    cold = slotlab.fit_rule(tries[0] + [0] * 24, [1, 1, 1, 1, 1, 0] + [0] * 24, 2)
    assert (cold.player, cold.matched, cold.unsure_of_cold) == ("rule:tries=3,cold=stay", 1, False)


def test_one_button_is_a_rule_and_random_clicking_is_none():
    one_button = slotlab.fit_rule([2] * 100, [0, 0, 1, 0] * 25, 4)
    assert (one_button.rule.tries, one_button.matched, one_button.fits) == (0, 1, True)
    for seed in range(20):
        assert not slotlab.fit_rule(*scripted(Random(seed), chance=lambda t: 1), 4).fits


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (([], [], 2), "at least one"),
        (([0, 1], [1], 2), "one finite reward for each"),
        (([0, 1], [1, float("nan")], 2), "finite"),
        (([1, 2], [1, 0], 2), "from 0 to 1"),
        (([0], [1], [0.2, 0.5]), "number of machines"),
        ((["a"], [1], 2), "lists of numbers"),
    ],
)
def test_bad_input_is_named(game, cause):
    with pytest.raises(slotlab.InputError, match=cause):
        slotlab.fit_rule(*game)


def test_taking_turns_to_the_end_is_all_tries_and_leaves_the_rest_open():
    fit = slotlab.fit_rule(*scripted(Random(1), tries=25), 4)
    assert (fit.rule, fit.matched, fit.unsure_of_cold, fit.unsure_of_looks) == (Rule(25, "never"), 1, True, True)


def test_settling_on_a_machine_that_did_not_lead_keeps_the_tries_and_owns_up_to_the_rest():
    fit = slotlab.fit_rule([0, 1, 2] * 4 + [1] * 48, [1, 0, 0] * 4 + [0, 1, 0] * 16, 3)
    assert (fit.rule, fit.matched) == (Rule(4, "stay"), 12 / 60)


def test_a_game_that_has_barely_begun_shows_no_rule():
    pulls = [0, 1, 2, 3, 0, 0, 0, 0]
    assert [slotlab.fit_rule(pulls[:n], [int(pull == 0) for pull in pulls[:n]], 4).fits for n in (3, 8)] == [
        False,
        True,
    ]
