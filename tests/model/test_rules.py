"""The rules of the game, as seeded properties."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import MIXED, played, pulls_of, scenario, watched

from slotlab.display.standings import verdict
from slotlab.model import regret
from slotlab.model.autoplayer import AutoPlayer, GameInfo
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.reading.scenarios import overridden, parse_player

seeds = st.integers(0, 2**63 - 1)
choices = st.lists(st.integers(0, 4), min_size=1, max_size=40)


@given(seeds, choices)
def test_the_nth_pull_of_a_machine_pays_everyone_the_same(seed, positions):
    game = played(positions, MIXED, 40, "naive capped ucb oracle", seed)
    paid = {}
    for machines, rewards in pulls_of(game):
        count = Counter()
        for machine, reward in zip(machines, rewards, strict=True):
            count[machine] += 1
            assert paid.setdefault((machine, count[machine]), reward) == reward


@given(seeds, choices)
def test_other_players_change_nobodys_game(seed, positions):
    crowded = pulls_of(played(positions, "0.5 0.5 0.5 0.4 0.6", 40, "naive capped ucb1 ucb", seed))
    assert pulls_of(played(positions, "0.5 0.5 0.5 0.4 0.6", 40, "ucb", seed)) == [crowded[0], crowded[-1]]
    assert pulls_of(played([0] * len(positions), "0.5 0.5 0.5 0.4 0.6", 40, "ucb", seed))[1] == crowded[-1]


def test_a_contest_is_shuffled_fairly_and_open_book_is_not():
    orders = Counter(tuple(HumanGame(scenario("0.1 0.2 0.3", seed=seed)).order) for seed in range(1200))
    assert len(orders) == 6
    assert stats.chisquare(list(orders.values())).pvalue > 0.001
    game = HumanGame(scenario(MIXED), open_book=True)
    assert (game.order, game.revealed, game.ranked) == ([0, 1, 2, 3, 4], True, False)


@pytest.mark.parametrize("algorithm", BUILT_IN.values(), ids=lambda algorithm: algorithm.name)
def test_only_the_oracle_is_moved_by_the_true_means(algorithm):
    game = played([0, 1, 2] * 4, "0.3 0.5 0.7", 20, [], seed=4)

    def choice(means):
        auto = AutoPlayer(parse_player(algorithm.name), GameInfo(game.scenario.briefing, 4, means, joined=12))
        return auto.choice_after(game.human, 12)

    assert (choice([1, 0, 0]) != choice([0, 0, 1])) == (algorithm.name == "oracle")


@pytest.mark.parametrize(
    ("machines", "sigma"),
    [
        ("0.2 0.9", 0.5),
        ("fixed:value=0.2 fixed:value=0.4", 0.5),
        ("fixed:value=0..5 0.5", 2.5),
        ("uniform:low=100,high=102 uniform:low=99,high=101", 1.5),
        ("uniform:low=-12,high=-10 fixed:value=-13", 1.5),
        ("fixed:value=7 fixed:value=7", 0.5),
        ("table:-2=0.5,10=0.5,99=0 0.5", 6),
        ("gaussian:mean=0,sd=0.1 gaussian:mean=9,sd=0.2", 0.2),
        ("gaussian:mean=0,sd=0.1 0.5", 0.5),
        ("gaussian:mean=0,sd=1..3 uniform:low=0,high=2", 3),
    ],
)
def test_the_scale_that_players_are_told(machines, sigma):
    assert scenario(machines).briefing.sigma == sigma


def test_a_lucky_first_pull_has_negative_realised_regret_and_no_pseudo_regret():
    game = played([0], "0.9 0.1", open_book=True)
    assert game.human.rewards.tolist() == [1]
    assert game.human.pseudo_regret(1) == 0
    assert game.human.realised_regret(1) == pytest.approx(-0.1)


@given(seeds, choices)
def test_regret_follows_its_definitions(seed, positions):
    game = played(positions, MIXED, 40, seed=seed)
    best, t = max(game.deal.means), game.rounds
    for seat in game.seats:
        track = seat.track
        assert track.realised_regret(t) == pytest.approx(t * best - sum(track.rewards))
        assert track.pseudo_regret(t) == pytest.approx(sum(best - game.deal.means[k] for k in track.machines))
        assert regret.by_machine(game.deal.gaps, track.tally.pulls).sum() == pytest.approx(track.pseudo_regret(t))
        assert (np.diff(track.pseudo_regret(np.arange(t + 1))) >= 0).all()


def test_equal_machines_of_different_kinds_have_no_gap():
    assert watched("0.3 table:0=0.9,3=0.1", 5).deal.gaps.tolist() == [0, 0]


def test_a_finished_game_takes_no_more_pulls():
    game = played([0, 1], pulls=2)
    with pytest.raises(ValueError, match="over"):
        game.pull(0)


def test_a_helper_starts_from_what_the_human_has_seen():
    game = played([0, 1] * 10 + [1] * 5, "0 1 0", 40, seed=2, open_book=True)
    helper = game.helper(parse_player("capped:m=3"))
    assert [game.pull_with(helper) for _ in range(15)] == [2, 2, 2] + [1] * 12
    assert game.hand_overs == [("capped:m=3", 26, 40)]
    assert game.assisted


@given(seeds)
def test_a_helper_finds_the_best_machine_through_the_shuffle(seed):
    game = played([0, 1, 2] * 3, "0 0 1", 12, seed=seed)
    for name in ("oracle", "capped:m=2"):
        game.pull_with(game.helper(parse_player(name)))
    assert game.human.rewards[-2:].tolist() == [1, 1]
    assert not game.ranked


@pytest.mark.parametrize(
    ("positions", "players", "sentence"),
    [
        ([1] * 4, "naive", "You win with 4 coins!"),
        ([1] * 4, "naive oracle", "You and Oracle tie for first with 4 coins."),
        ([0, 0, 0, 1], "naive oracle", "Oracle wins with 4 coins. You came 3rd with 1."),
        ([0, 0, 0, 1], [], "You finish with 1 coin."),
    ],
)
def test_the_verdict(positions, players, sentence):
    assert verdict(played(positions, "0 1", 4, players, open_book=True)) == sentence


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_built_in_scenario_has_one_best_machine(name):
    for seed in range(50):
        assert (HumanGame(overridden(built_in(name), seed=seed)).deal.gaps == 0).sum() == 1


def test_the_order_of_an_auto_players_first_pulls_says_nothing_of_the_machines():
    """Its first payouts can be matched with the human's, so that order must be a shuffle of its own."""
    second_pulls, on_screen = Counter(), Counter()
    for seed in range(800):
        game = played([0] * 4, "0.1 0.9 0.2 0.3", players="naive capped ucb", seed=seed)
        naive, capped, ucb = (seat.track.machines.tolist() for seat in game.auto_seats)
        assert naive == capped == ucb
        second_pulls[naive[1]] += 1
        on_screen[game.order.index(naive[1])] += 1
    for counts in (second_pulls, on_screen):
        assert stats.chisquare([counts[machine] for machine in range(4)]).pvalue > 0.001
    assert played([0] * 4, open_book=True).seats[1].track.machines.tolist() == [0, 1, 2, 3]


def test_only_scenarios_with_next_to_no_luck_hide_their_regret():
    assert [name for name in SCENARIOS if built_in(name).too_steady] == ["fixed"]
    assert scenario("gaussian:mean=0,sd=0.01 gaussian:mean=1,sd=0.01").too_steady
    assert scenario("fixed:value=0.5 0.3").too_steady
