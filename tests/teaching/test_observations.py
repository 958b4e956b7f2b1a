import numpy as np
from support import played, scenario

from slotlab.model.game import HumanGame
from slotlab.reading.scenarios import parse_player
from slotlab.teaching.observations import observations


def said(machines, rewards):
    game = HumanGame(scenario("0.2 0.8", len(machines), []), open_book=True)
    game.human.restore(np.array(machines), np.array(rewards, float))
    return observations(game)


def test_leaving_the_best_machine():
    assert said([1, 1, 1] + [0] * 7, [1] + [0] * 9) == [
        "On pull 4 you left machine 2, the best, after 2 losses in a row, and never went back.",
        "Machine 1 got 7 pulls, but was not the best. They cost 0.6 coins each on average, and 4.2 in all.",
        "By luck, you won 2.8 coins less than your choices usually pay.",
    ]


def test_settling_and_never_trying():
    assert said([0, 0] + [1] * 8, [1] * 10)[0].startswith("From pull 3 you stayed on machine 2, the best")
    assert said([0] * 10, [0] * 10)[0] == "You never tried machine 2, the best."


def test_a_habit_needs_enough_cases():
    assert "You switched machines after 5 of 5 losses, but after only 0 of 6 wins." in said(
        [0, 0, 1, 1] * 3, [1, 0] * 6
    )
    assert "switched" not in " ".join(said([0, 0, 1, 1] * 2, [1, 0] * 4))


def test_a_helpers_pulls_are_not_held_against_the_human():
    game = played([], pulls=30)
    helper = game.helper(parse_player("naive"))
    while not game.finished:
        game.pull_with(helper)
    assert len(observations(game)) == 1


def test_skill_runs_from_random_to_perfect():
    assert [round(played(p, "0.2 0.8", 4, open_book=True).skill) for p in ([1] * 4, [0, 1] * 2, [0] * 4)] == [
        100,
        0,
        -100,
    ]
