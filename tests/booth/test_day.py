"""The booth's score, its ladder of opponents, and its day."""

from datetime import date

import numpy as np
from support import scenario

from slotlab.booth.day import Day
from slotlab.booth.visit import Result, Visit
from slotlab.booth.wording import best_machine, outcome
from slotlab.reading.worlds import in_world

STEPS = ["fixed:value=1", "fixed:value=0.5", "fixed:value=0"]


def visit_of(machines_pulled, name="Calm Owl", players="ucb thompson", machines=STEPS):
    visit = Visit(scenario(machines, len(machines_pulled), players), name)
    for machine in machines_pulled:
        visit.game.pull(visit.game.order.index(machine))
    return visit


def test_only_a_win_offers_a_harder_opponent_on_fresh_machines():
    assert visit_of([2] * 12).next_opponent is None
    visit = visit_of([0] * 12, players="naive ucb")
    assert outcome(visit) == "You beat Naive, 12 to 6!"
    assert best_machine(visit).startswith(f"Machine {visit.game.order.index(0) + 1} was the best")
    seed = visit.game.seed
    assert visit.next_opponent.label == "UCB"
    visit.climb()
    assert (visit.game.rounds, visit.game.seats[1].label, visit.game.seed) == (0, "UCB", seed + 1)
    for _ in range(12):
        visit.game.pull(visit.game.order.index(0))
    assert outcome(visit).startswith("You beat UCB") and visit.next_opponent is None


def test_a_narrow_win_does_not_read_as_a_draw():
    visit = visit_of([0] * 6, players="naive", machines=["fixed:value=1000.2", "fixed:value=1000.1"])
    assert outcome(visit) == "You beat Naive, 6,001.2 to 6,000.9!"


def test_the_day_sets_first_games_against_ucb_whoever_the_opponent_was():
    # In three pulls UCB tries each machine once: 1.5 coins, and a regret of 1.5.
    orders = {"Wins": [0, 0, 1], "Draws": [2, 1, 0], "Loses": [2, 2, 1], "Wins too": [0, 0, 0]}
    results = [visit_of(order, name, "oracle").result() for name, order in orders.items()]
    day = Day(date(2027, 1, 1), scenario(pulls=3), [*results, results[0]._replace(rung=1)])
    assert (day.games, day.visitors, day.wins, day.ties, day.losses) == (5, 4, 2, 1, 1)
    assert day.mean_regrets[0].tolist() == [0, 2 / 4, 3.5 / 4, 4.5 / 4]
    assert day.mean_regrets[1, [0, 3]].tolist() == [0, 1.5]


def test_a_visitor_is_ranked_once_by_their_total_and_the_newer_of_equals_leads():
    result = visit_of([0, 1, 2]).result()
    scores = [("Ann", 70), ("Bo", 80), ("Ann", 10), ("Cy", 80.2), ("Ann", 10), ("Di", 79.9)]
    day = Day(date(2027, 1, 1), scenario(pulls=3), [result._replace(name=name, score=value) for name, value in scores])
    assert day.ranking() == [("Ann", 90), ("Di", 80), ("Cy", 80), ("Bo", 80)]
    assert day.place_of("Cy") == 3


def test_a_game_that_has_ended_keeps_its_last_regret():
    day = Day(date.today(), in_world(scenario(), stop_chance=0.1))
    for regrets in ([0, 1], [0, 1, 2, 3], [0, 1, 2]):
        day.add(Result("Calm Owl", 0, "ucb", 0, 0, 0, 0, np.array([regrets, regrets], float)))
    assert day.mean_regrets[0].tolist() == [0, 1, 5 / 3, 2]
