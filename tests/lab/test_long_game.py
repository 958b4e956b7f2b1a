"""The long game's numbers, against an independent simulation, and its sentences, against the numbers."""

import re

import numpy as np
import pytest

import slotlab
from slotlab.lab.figures.figure import top_below_runaways
from slotlab.lab.figures.long_game import both_truths, headline, long_game_figure, what_next
from slotlab.lab.long_game import LongGames
from slotlab.lab.single_games import unlucky_start
from slotlab.model.game import Game
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden
from slotlab.teaching.rules import Rule

# From a separate simulation of 1,000 games each, good to about 15%:
# regret at 100, 1,000, 10,000 and 100,000 pulls, the share stuck, and the pull from which UCB leads.
TABLE = {
    Rule(1, "never"): ((12, 101, 996, 9_940), 0.31, 500),
    Rule(6, "never"): ((9, 24, 174, 1_673), 0.07, 8_000),
    Rule(6, "stay"): ((12, 73, 681, 6_763), 0.24, 1_000),
    Rule(3, "sometimes", 0.05): ((8, 28, 156, 1_432), 0, 10_000),
    Rule(3, "rarely", 20): ((16, 30, 49, 68), 0, None),
}


@pytest.fixture(scope="module")
def classic():
    return LongGames(built_in("classic"), seed=1)


def at_powers_of_ten(game, result):
    return np.interp([100, 1_000, 10_000, 100_000], game.results.rounds, result.curve)


def numbers_in(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize("rule", TABLE, ids=lambda rule: rule.player.spelling)
def test_the_reference_table(classic, rule):
    (regrets, stuck, lead), game = TABLE[rule], classic.play(rule)
    *early, last = at_powers_of_ten(game, game.mine)
    assert early == pytest.approx(regrets[:3], rel=0.15)
    # The last rule is stuck in about one game of 1,000, and each such game adds 25 to its average.
    assert last == pytest.approx(regrets[3], rel=0.15, abs=25)
    assert at_powers_of_ten(game, game.ucb) == pytest.approx([18, 70, 141, 210], rel=0.05)
    assert (game.mine.stuck.mean(), game.ucb.stuck.any()) == (pytest.approx(stuck, abs=0.04), False)
    assert game.overtaken_at == (lead and pytest.approx(lead, rel=0.3))
    assert game.beats_ucb_for_good == (lead is None)


def test_a_rule_that_never_looks_again_wins_most_games_and_loses_on_average(classic):
    game = classic.play(Rule(6, "never"))
    won, games, stuck, mine, ucb = numbers_in(both_truths(game))
    assert (won > 900, games, won + stuck) == (True, 1_000, pytest.approx(1_000, abs=10))
    assert (mine, ucb) == pytest.approx([1_673, 210], rel=0.2)
    assert numbers_in(headline(game)) == pytest.approx([8_000], rel=0.3)


def test_the_rule_is_played_by_the_textbook_algorithms():
    same = {
        "rule:tries=6": "greedy:m=6",
        "rule:tries=6,cold=stay": "capped:m=6",
        "rule:look=doubt": "ucb",
    }
    for rule, textbook in same.items():
        one, other = slotlab.simulate(
            ["gaussian:mean=0,sd=1", "gaussian:mean=0.5,sd=1"], players=[rule, textbook], runs=50, seed=2
        ).players
        assert one.final_regrets.tolist() == other.final_regrets.tolist()


@pytest.mark.parametrize(
    "machines",
    ["gaussians", "0.3 0.5 0.5", "0.1 0.9", " ".join(["0.3"] * 49 + ["0.7"]), "jackpot"],
)
@pytest.mark.parametrize("rule", [Rule(0, "stay"), Rule(9, "never"), Rule(2, "rarely", 30)], ids=str)
def test_the_sentences_agree_with_the_games(machines, rule):
    scenario = built_in(machines) if machines.isalpha() else overridden(built_in(), machines=machines)
    game = LongGames(scenario, seed=3).play(rule, 32)
    mine, ucb, said = game.mine.final_regrets, game.ucb.final_regrets, headline(game)
    assert numbers_in(both_truths(game))[:2] == [(mine < ucb).sum(), 32]
    assert numbers_in(both_truths(game))[-2:] == pytest.approx([mine.mean(), ucb.mean()], rel=0.01, abs=0.01)
    if said.startswith(("UCB wins", "UCB leads")):
        assert ucb.mean() < mine.mean()
    elif "too close" not in said:
        assert mine.mean() < ucb.mean()
    assert "You did it" not in what_next(game)[0] or rule.kind == "rarely"


def test_on_equal_machines_nobody_wins():
    game = LongGames(overridden(built_in(), machines="0.5 0.5 0.5"), seed=1).play(Rule(), 16)
    assert ("equally good" in headline(game), both_truths(game), game.mine.stuck.any()) == (True, "", False)


def test_a_rule_that_suits_easy_machines_is_shown_a_close_race():
    game = LongGames(overridden(built_in(), machines="0.05 0.95"), seed=1).unfold(Rule(9, "stay"), id, id)
    assert headline(game).startswith("UCB does not overtake") and not game.beats_ucb_for_good
    mine, ucb = numbers_in(what_next(game)[1])
    assert mine > ucb


def test_the_figure_unfolds_and_keeps_its_scale(classic):
    game = classic.play(Rule(6, "never"))
    half, whole = (long_game_figure(game, 100, share) for share in (0.5, 1))
    assert [figure.series[0].x[-1] for figure in (half, whole)] == [1_000, 100_000]
    assert ([len(half.notes), len(whole.notes)], half.y_top) == ([1, 2], whole.y_top)
    assert whole.series[1].y[-1] < whole.y_top < top_below_runaways(whole.series) * 2 < whole.series[0].y[-1]


def test_a_stuck_game_opens_where_the_rule_left_the_best_machine(classic):
    results = classic.play(Rule(6, "never")).results
    for run in np.flatnonzero(results.players[0].stuck)[:3].tolist():
        moment = unlucky_start(results, run, id)
        game = Game(moment.scenario)
        while not game.finished:
            game.advance()
        rule, ucb = (list(seat.track.machines) for seat in game.seats)
        best = int(np.argmax(game.deal.means))
        assert rule[moment.pull - 1] == best and best not in rule[moment.pull :] and best in ucb[moment.pull :]
        true, seen, tries = numbers_in(moment.sentence)
        assert (seen < true, tries) == (True, rule.count(best))


def test_ucbs_own_rule_ties_with_it(classic):
    game = classic.play(Rule(1, "doubt", 1), 16)
    assert (headline(game), both_truths(game)) == ("Your rule plays just as UCB does.", "They tie in all 16 games.")
