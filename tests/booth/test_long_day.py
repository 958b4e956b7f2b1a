"""The booth's last picture is true of every kind of visitor."""

import random

import pytest
from support import scenario

from slotlab.booth.long_day import AT_RANDOM, long_day, rule_of
from slotlab.lab.long_game import LongGames
from slotlab.model.game import HumanGame
from slotlab.teaching.rules import Rule

SURE = ["1", "0", "0"]


def day_of(rule, machines=SURE):
    return long_day(LongGames(scenario(machines, 30, "ucb"), 1).play(rule, 400))


def played(machines):
    game = HumanGame(scenario(SURE, len(machines), "ucb"))
    for machine in machines:
        game.pull(game.order.index(machine))
    return game


def test_a_visitor_is_credited_only_with_what_they_did():
    assert rule_of(played([0] * 30)) == rule_of(played([1] * 30)) == Rule(0, "stay")
    assert rule_of(played([0, 1, 2] * 10)) == rule_of(played(random.Random(1).choices(range(3), k=30))) == AT_RANDOM
    assert rule_of(played([0, 1, 2] * 2 + [0] * 24)) == Rule(2, "never")


@pytest.mark.parametrize(("rule", "stuck"), [(Rule(0, "stay"), True), (AT_RANDOM, False)])
def test_a_blind_choice_of_three_machines_is_wrong_two_times_in_three(rule, stuck):
    day = day_of(rule)
    mine, ucb = day.ways
    assert mine.astray == pytest.approx(67, abs=7) and (ucb.astray, mine.stuck) == (0, stuck)
    assert int(mine.missed.replace(",", "")) == pytest.approx(66_667, rel=0.1)
    assert (mine.heap, ucb.heap, mine.wins, ucb.wins) == (28, 1, False, True)
    assert ("stuck" in day.moral) == stuck and (mine.name == "Your way") == stuck


def test_one_try_of_each_is_enough_on_sure_machines():
    day = day_of(Rule(1, "never"))
    assert day.verdict == "On these machines, your way stays ahead." and "stuck" not in day.moral
    assert (day.ways[0].missed, day.ways[0].astray, day.ways[0].wins) == ("2", 0, True)


def test_looking_when_in_doubt_is_what_ucb_does():
    assert "too close" in day_of(Rule(1, "doubt", 1.0)).verdict
    day = day_of(Rule(1, "doubt", 0.5))
    assert day.verdict.startswith("Your way wins") and day.moral.startswith("Like you")


def test_nobody_misses_anything_on_equal_machines():
    day = day_of(Rule(0, "stay"), ["0.5", "0.5"])
    assert "equally good" in day.verdict
    assert [(way.astray, way.heap, way.wins) for way in day.ways] == [(0, 0, False)] * 2
