import pytest
from support import MIXED, scenario, watched

from slotlab.lab.single_games import play_out
from slotlab.model.players.catalog import BUILT_IN
from slotlab.teaching.explanation import before_pull, explain

FIXED = "fixed:value=0.2 fixed:value=0.5 fixed:value=0.9"


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_drawn_scores_decided_each_pull(name):
    setups = [
        setup for setup in (scenario(m, 60, name) for m in ("0.2 0.5 0.5 0.7", MIXED)) if setup.playable()[0].players
    ]
    scored = 0
    for game in (play_out(setup, lambda _: None) for setup in setups):
        game.order.reverse()
        for t in range(1, 61):
            why = explain(game, 0, t)
            assert game.order[why.chosen] == game.seats[0].track.machines[t - 1]
            assert f"machine {why.chosen + 1} " in why.sentence
            remembered = game.autos[0].plan.arguments[0] if BUILT_IN[name].windowed else t
            assert sum(belief.pulls for belief in why.beliefs) == min(t - 1, remembered)
            if (top := why.beliefs[why.chosen].score) is not None:
                assert BUILT_IN[name].by_lot or top == max(belief.score for belief in why.beliefs)
                scored += 1
    assert bool(scored) != BUILT_IN[name].blind


def test_ucb_in_words():
    """On pull 5, √(ln(25/0.05)/n) is 2.49 after one pull and 1.76 after two."""
    why = explain(watched(FIXED, 10, "ucb"), 0, 5)
    assert [belief.score for belief in why.beliefs] == pytest.approx([2.693, 2.993, 2.663], abs=1e-3)
    assert why.sentence == "Exploring: machine 2 scored highest, with average 0.50 + bonus 2.49 = 2.99, against 2.69."


def test_capped_explores_commits_and_stays():
    game = watched(FIXED, 10, "capped:m=2")
    assert [explain(game, 0, t).sentence for t in (6, 7, 8)] == [
        "Exploring: machine 3 gets try 2 of 2, before Capped commits for good.",
        "Exploiting: machine 3 had the best average, 0.90, against 0.50. Capped commits to it for good.",
        "Exploiting: machine 3 was chosen for good on pull 7, whatever it has paid since.",
    ]


def test_a_question_gives_nothing_away():
    why = before_pull(watched(players="ucb"), 0, 20, "Which?")
    assert (why.chosen, {belief.score for belief in why.beliefs}) == (None, {None})


def test_looking_back_is_exact_anywhere_in_a_long_game():
    long, short = watched(MIXED, 17_000, "ucb"), watched(MIXED, 16_500, "ucb")
    assert long.seats[0].track.tally_at(16_500) == short.seats[0].track.tally
