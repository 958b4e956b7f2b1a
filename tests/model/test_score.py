"""The leaderboards' score."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import stats
from support import played, scenario

from slotlab.model.game import HumanGame
from slotlab.model.score import luck_range, score
from slotlab.reading.scenario_file import built_in
from slotlab.reading.worlds import in_world

STEPS = ["fixed:value=1", "fixed:value=0.5", "fixed:value=0"]


def score_of(pulls, machines=STEPS, length=30):
    game = played(np.repeat(range(len(pulls)), pulls), machines, length, [], open_book=True)
    return score(game, game.human)


@pytest.mark.parametrize(
    ("pulls", "expected"),
    [
        ([28, 1, 1], 100),
        ([22, 4, 4], 100),  # a fair trial is four pulls of each, which has skill 60
        ([10, 10, 10], 0),
        ([1, 1, 28], 0),
        ([19, 7, 4], 100 * 50 / 60),  # pulling at random costs 15, and these pulls 7.5
        ([30, 0, 0], 0),  # a blind guess, though it was right
        ([29, 1, 0], 50),
        ([8, 1, 1], 100 * (15 - 1.5 - 10) / 15 / 0.6),  # twenty pulls not made cost 10
    ],
)
def test_the_score_where_one_pull_settles_a_machine(pulls, expected):
    assert score_of(pulls) == pytest.approx(expected)


def test_a_noisy_machine_takes_more_ruling_out():
    """After 29 wins and a loss, with one more pull of 29/30 each, the averages are 0.9989 and 0.4833."""
    game = played([], "0.9 0.1", 30)
    game.human.restore(np.array([0] * 29 + [1]), np.array([1.0] * 29 + [0.0]))
    sureness = 2 * stats.norm.cdf((0.9989 - 0.4833) / (0.5 * (1 / 30 + 1 / 2) ** 0.5)) - 1
    assert score(game, game.human) == pytest.approx(100 * sureness, abs=0.02)


@pytest.mark.parametrize(
    ("second_half", "expected"),
    [([0] + [1] * 9, 100), ([1] * 10, 50), ([0] * 10, 50)],
)
def test_each_side_of_a_change_is_marked_as_its_own_game(second_half, expected):
    """Rewards of 0 and 1, at a scale of 0.5: nine wins against one loss average 0.99 and 0.45."""
    game = HumanGame(in_world(scenario("1 0", 20, []), change={"at": 11}), open_book=True)
    for machine in [1] + [0] * 9 + second_half:
        game.pull(machine)
    sureness = 2 * stats.norm.cdf((0.99 - 0.45) / (0.5 * (1 / 10 + 1 / 2) ** 0.5)) - 1
    assert score(game, game.human) == pytest.approx(expected * sureness)


def test_an_open_ended_game_is_marked_on_its_true_length():
    game = HumanGame(in_world(scenario(STEPS, 1000, [], seed=1), stop_chance=0.01), open_book=True)
    assert 20 < game.length < 500
    for machine in [1, 2] + [0] * (game.length - 2):
        game.pull(machine)
    assert score(game, game.human) == pytest.approx(100)


def thompson(seen, dice, _):
    pairs = zip(seen.totals, seen.pulls, strict=True)
    return int(np.argmax([dice.betavariate(1 + wins, 1 + pulls - wins) for wins, pulls in pairs]))


@pytest.mark.parametrize(
    ("name", "token_tries"),
    [
        ("classic", 0),
        ("classic", 1),
        ("booth", 1),
        ("booth", 2),
        *product(("moving-best", "wandering", "closing-time"), (0, 1)),
    ],
)
def test_blind_players_lead_no_more_often_than_their_share_of_the_room(name, token_tries):
    setup, dice, rooms = built_in(name), Random(1), 20

    def blind(seen, _, favourite):
        return seen.pulls.index(min(seen.pulls)) if min(seen.pulls) < token_tries else favourite

    def score_by(choose, deal):
        game = HumanGame(replace(setup, players=()), deal.with_luck(dice.getrandbits(60)))
        favourite = dice.randrange(len(setup.machines))
        while not game.finished:
            game.human.pull(choose(game.human.tally, dice, favourite))
        return round(score(game, game.human))

    led = 0
    for room in range(rooms):
        deal = setup.deal(room)
        led += max(score_by(blind, deal) for _ in range(4)) >= max(score_by(thompson, deal) for _ in range(36))
    assert led <= rooms / 10


def test_the_board_says_how_much_is_luck():
    assert luck_range(scenario(STEPS, 30)) == (100, 100)
    low, high = luck_range(built_in())
    assert low < 20 and high > 85  # capped commits to a wrong machine in a quarter of these games
