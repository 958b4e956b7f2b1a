"""Machines that change or drift, and games that may end."""

from dataclasses import replace

import numpy as np
import pytest
from support import REFERENCE, scenario

from slotlab import InputError
from slotlab.lab.batch import deal_batch, new_control, new_records
from slotlab.lab.dials import dials_of
from slotlab.lab.simulation import ready_runners, run_scenario, trace_runs
from slotlab.model import limits, luck
from slotlab.model.game import Game
from slotlab.model.players import gittins
from slotlab.model.world import Change, World
from slotlab.reading.scenario_file import from_table, pack_scenario, unpack_scenario

THREE = {"machines": "0.7 0.4 0.2..0.3", "pulls": 90}
NOISY = {"machines": "gaussian:mean=0 gaussian:mean=0..1,sd=2", "pulls": 90}
LATER = ["gaussian:mean=3..4,sd=0.5", "gaussian:mean=0"]
WORLDS = {
    "a trade": THREE | {"change": [{"at": "20..60"}, {"at": 61}]},
    "new values": NOISY | {"change": [{"at": "2..80", "machines": LATER}]},
    "reflected drift": THREE | {"drift": 0.2},
    "drift and a change": NOISY | {"drift": 0.3, "change": [{"at": "30..200", "machines": LATER}]},
    "an ending": THREE | {"stop_chance": 0.03},
    "everything": THREE | {"stop_chance": 0.02, "drift": 0.05, "change": [{"at": 9, "machines": "0 1 0.5"}]},
}


def played(scenario, seed):
    game = Game(replace(scenario, seed=seed))
    while not game.finished:
        game.advance()
    return game


@pytest.mark.parametrize("case", REFERENCE["worlds"]["cases"], ids=lambda case: f"{case['player']}-{case['regret']}")
def test_reference_regret(case):
    table = {key: value for key, value in case.items() if key not in ("player", "regret", "stderr")}
    (result,) = run_scenario(from_table(table | {"players": [case["player"]], "seed": 1}), 4000).players
    assert abs(result.regret - case["regret"]) <= 4 * np.hypot(result.stderr, case["stderr"])


@pytest.mark.parametrize("case", REFERENCE["discounted_gittins_index"]["cases"], ids=str)
def test_the_discounted_gittins_index(case):
    scenario = from_table({"machines": "0.1 0.2", "stop_chance": 1 - case["discount"] + 1e-12, "players": "gittins"})
    auto = Game(scenario).autos[0]
    for reward in [1] * (case["a"] - 1) + [0] * (case["b"] - 1):
        auto.update(0, reward)
    assert auto.choose().scores[0] == pytest.approx(case["index"], abs=1e-4)


def test_naives_open_ended_regret_is_its_discounted_sum():
    scenario = from_table(
        {"machines": "0.7 0.4 0.2", "pulls": 5000, "stop_chance": 0.02, "players": "naive", "seed": 1}
    )
    (result,), going_on = run_scenario(scenario, 100_000).players, 0.98
    assert result.regret == pytest.approx(
        (0.3 * going_on + 0.5 * going_on**2) / (1 - going_on**3), abs=4 * result.stderr
    )
    assert result.pulls_per_machine.sum() == pytest.approx(50, rel=0.02)


@pytest.mark.parametrize("world", WORLDS)
def test_the_game_the_interpreter_and_the_engine_agree(world):
    players = "naive capped ucb thompson exp3 sliding-ucb:window=7 epsilon-greedy:step=0.2"
    scenario, runs = from_table(WORLDS[world] | {"players": players, "seed": 5}).playable()[0], 131
    results, traces = run_scenario(scenario, runs), trace_runs(scenario, 5, runs)
    for run in (0, 1, 77, 130):
        game = played(scenario, luck.run_seed(5, run))
        for seat, result, records in zip(game.seats, results.players, traces, strict=True):
            machines, rewards = records.trace[:, run, : game.length]
            assert machines.tolist() == seat.track.machines.tolist(), seat.label
            assert rewards == pytest.approx(seat.track.rewards)
            assert result.final_regrets[run] == pytest.approx(seat.track.pseudo_regret(game.length), abs=1e-9)
    batch, rounds = deal_batch(scenario, 5, 0, 9), np.array([1, 30, 89, 90])
    for runner in ready_runners(scenario, id):
        compiled, interpreted = (
            play(batch, new_records(batch, rounds), new_control()) for play in (runner.play, runner.interpret)
        )
        for name in ("regret", "best_pulls", "pulls", "stuck"):
            assert getattr(compiled, name) == pytest.approx(getattr(interpreted, name), abs=1e-9), name


def test_gittins_plays_an_open_ended_game_alike_in_both():
    scenario = from_table(THREE | {"stop_chance": 0.1, "players": "gittins"})
    (records,) = trace_runs(scenario, 3)
    gittins._known_indexes.cache_clear()
    track = played(scenario, 3).seats[0].track
    assert records.trace[0, 0, : len(track)].tolist() == track.machines.tolist()


def test_a_trade_moves_the_best_machine_at_a_hidden_pull():
    scenario = from_table({"machines": "0.5 0.2 0.5 0.2", "change": {"at": "3..5"}})
    deals = [scenario.deal(seed) for seed in range(40)]
    assert {deal.changed_at[0] for deal in deals} == {3, 4, 5}
    for deal in deals:
        (at,) = deal.changed_at
        assert deal.means_at([at - 1, at]).tolist() == [[0.5, 0.2, 0.5, 0.2], [0.2, 0.5, 0.2, 0.5]]


def test_drift_takes_steps_of_its_size_and_a_chance_stays_a_chance():
    walk = from_table(NOISY | {"drift": 0.3, "pulls": 20_000}).deal(1).means_at(np.arange(1, 20_001))
    assert np.diff(walk, axis=0).std(axis=0) == pytest.approx([0.3, 0.3], rel=0.03)
    chances = from_table(THREE | {"drift": 0.1, "pulls": 20_000}).deal(1).means_at(np.arange(1, 20_001))
    assert np.histogram(chances, 4, (0, 1))[0] / chances.size == pytest.approx([0.25] * 4, abs=0.03)
    assert chances[0, :2].tolist() == pytest.approx([0.7, 0.4]) and 0 <= chances.min() < chances.max() <= 1


def test_both_regrets_and_skill_are_against_the_best_of_the_moment():
    scenario = from_table({"machines": "1 0", "pulls": 10, "change": {"at": 5}, "players": "naive:order=blocks"})
    game = played(scenario, 1)
    track = game.seats[0].track
    assert track.pseudo_regret([4, 5, 10]).tolist() == track.realised_regret([4, 5, 10]).tolist() == [0, 1, 1]
    assert game.deal.regret_at_random(10) == 5


def test_the_sliding_window_is_the_same_after_looking_back():
    game = played(from_table(THREE | {"pulls": 400, "players": "sliding-ucb:window=100"}), 2)
    machines = game.seats[0].track.machines
    for rounds in (399, 130, 260, 64, 3):
        choice = game.choice(0, rounds)
        window = slice(max(0, rounds - 100), rounds)
        pulls, wins = (np.bincount(machines[window], w, 3) for w in (None, game.seats[0].track.rewards[window]))
        assert choice.scores == pytest.approx(wins / pulls + np.sqrt(0.6 * np.log(min(rounds + 1, 100)) / pulls))


@pytest.mark.parametrize("world", WORLDS)
def test_a_world_is_saved_whole(world):
    scenario = from_table(WORLDS[world])
    assert unpack_scenario(pack_scenario(scenario)) == scenario


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"drift": -1}, "drift"),
        ({"stop_chance": 2}, "stop_chance"),
        ({"change": 50}, "a pull, as in at = 50"),
        ({"change": [{"at": 1}]}, "from 2"),
        ({"change": [{"at": "9..5"}]}, "backwards"),
        ({"change": [{"at": "5..9"}, {"at": 7}]}, "after the one before"),
        ({"change": [{"at": 5, "machines": "0.1 0.2"}]}, "names 2 of the game's machines, and there are 3"),
        ({"change": [{"at": 5}], "drift": 0.1}, "must name its machines"),
        ({"change": [{"at": n} for n in range(2, 99)]}, "at most 20"),
        ({"machines": "0.5 fixed:value=1", "drift": 0.1}, "all be win-or-lose, or all Gaussian"),
        ({"drift": 0.1, "players": "oracle"}, "machines that do not change"),
        ({"drift": 0.1, "pulls": 10**7}, "at most 1,666,666 pulls"),
        ({"stop_chance": 0.001, "players": "gittins"}, "at least 0.01"),
    ],
)
def test_a_bad_world_is_named(keys, cause):
    with pytest.raises(InputError, match=cause):
        from_table(THREE | keys).check(limits.LAB)


def test_no_slider_is_offered_that_would_change_only_the_machines_before_a_change():
    fixed = scenario("gaussian:mean=0 gaussian:mean=1", players="naive")
    changing = replace(fixed, world=World((Change(50, 50, fixed.machines[::-1]),)))
    offered = [{dial.key for dial in dials_of(each) if not dial.idle} & {"gap", "noise"} for each in (fixed, changing)]
    assert offered == [{"gap", "noise"}, set()]
