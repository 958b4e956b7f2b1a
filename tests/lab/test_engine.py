import pickle
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from support import MIXED, REFERENCE, scenario, watched

import slotlab
from slotlab.lab.runner import Runner
from slotlab.lab.simulation import run_scenario, trace_runs
from slotlab.model import luck
from slotlab.model.players.catalog import BUILT_IN, candidates
from slotlab.teaching.ladder import RUNGS

CASES = REFERENCE["exact_expected_regret"]["cases"] + REFERENCE["other_simulators"]["cases"]
MACHINES = {
    "win or lose": "0.2..0.6 0.5 0.5 0.7",
    "many": "0.1..0.9 " * 11,
    "never and always": "0 1 0 1",
    "bounded": [machine for machine in MIXED if "gaussian" not in machine],
    "every kind": MIXED,
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['player']}-{case['pulls']}")
def test_reference_regret(case):
    runs = 20_000 if case["pulls"] < 1000 or "capped" in case["player"] else 4000
    (result,) = slotlab.simulate(case["machines"], case["pulls"], [case["player"]], runs, seed=1).players
    assert abs(result.regret - case["regret"]) <= 4 * np.hypot(result.stderr, case.get("stderr", 0))


def assert_same_pulls(machines, pulls, players, seed, runs=1):
    traces = trace_runs(scenario(machines, pulls, players), seed, runs)
    for run in range(runs):
        game = watched(machines, pulls, players, luck.run_seed(seed, run) if run else seed)
        for seat, trace in zip(game.seats, traces, strict=True):
            assert trace[0, run].tolist() == seat.track.machines.tolist(), seat.label
            assert np.allclose(trace[1, run], seat.track.rewards, rtol=0, atol=1e-12), seat.label


@pytest.mark.parametrize("machines", MACHINES.values(), ids=MACHINES)
def test_the_game_and_the_engine_make_the_same_pulls(machines):
    players = [player.spelling for player in candidates([], scenario(machines, 60).briefing)]
    assert len(players) >= len(BUILT_IN) - 2
    for seed in (0, 7, 2**63 - 1):
        assert_same_pulls(machines, 60, players, seed)


@pytest.mark.parametrize(
    "machines", [*MACHINES.values(), "0.3 0.7", "1 1 0.2", "fixed:value=0.2 fixed:value=0.7"], ids=str
)
def test_streaks_make_the_same_pulls_as_the_game(machines):
    """Games this long settle down, and the engine then takes many pulls at a time."""
    players = [p.spelling for p in candidates([], scenario(machines, 4000).briefing) if p.algorithm.never_falls]
    assert len(players) >= 6
    assert_same_pulls(machines, 4000, players, seed=5, runs=3)


@pytest.mark.parametrize("seed", [154, 238, 352])
def test_a_streak_ends_at_a_tie(seed):
    """With these seeds, the second machine's average comes down to exactly 1/2 after a long lead."""
    assert_same_pulls("fixed:value=0.5 0.53", 1000, "greedy", seed)


def test_averages_that_differ_only_by_rounding_are_ranked_as_in_the_game():
    machines = "0.3 fixed:value=0.3 table:0.1=0.3,0.2=0.3,0.7=0.4 table:0.1=0.3,0.2=0.4,0.7=0.3"
    players = [player.spelling for player in candidates([], scenario(machines, 400).briefing)]
    assert_same_pulls(machines, 400, players, seed=5, runs=20)


def test_every_run_is_a_game_that_can_be_opened():
    results = slotlab.simulate(MIXED, 40, "ucb thompson naive:order=blocks", runs=150, seed=3)
    for run in (0, 1, 127, 128, 149):
        game = watched(MIXED, 40, "ucb thompson naive:order=blocks", luck.run_seed(3, run))
        expected = [float(seat.track.pseudo_regret(40)) for seat in game.seats]
        assert [result.final_regrets[run] for result in results.players] == pytest.approx(expected)


@pytest.mark.parametrize("count", [64, 65, 131])
def test_ties_among_more_machines_than_a_game_allows(count):
    chosen = scenario(["0.5"] * count, 300, "ucb greedy epsilon-greedy")
    for player, trace in zip(chosen.players, trace_runs(chosen, 1), strict=True):
        assert np.array_equal(Runner(chosen, player).trial(1, rounds=300).trace, trace)


@pytest.mark.parametrize(("pulls", "runs"), [(80, 777), (80, 12_345), (100_000, 40)])
def test_threads_and_batches_change_nothing(pulls, runs):
    chosen = scenario(MIXED, pulls, "ucb capped thompson moss kl-ucb")
    first, *others = (run_scenario(chosen, runs, n, eager=eager) for n, eager in ((1, False), (2, True), (40, False)))
    for other in others:
        for one, two in zip(first.players, other.players, strict=True):
            for name in ("curve", "curve_stderr", "final_regrets", "pulls_per_machine", "best_share"):
                assert np.array_equal(getattr(one, name), getattr(two, name))


@pytest.mark.parametrize("runs", [1000, 2049, 12_345])
def test_summaries_agree_with_the_runs_behind_them(runs):
    results = slotlab.simulate("0.4 0.6", 50, "greedy ucb", runs=runs, seed=2)
    greedy, ucb = results.players
    assert greedy.regret == pytest.approx(greedy.final_regrets.mean())
    assert greedy.stderr == pytest.approx(greedy.final_regrets.std(ddof=1) / runs**0.5)
    assert np.array_equal(greedy.sample_curves[:, -1], greedy.final_regrets[:2000])
    assert greedy.pulls_per_machine.sum() == pytest.approx(50)
    assert greedy.pulls_per_machine[0] * 0.2 == pytest.approx(greedy.regret)
    assert greedy.best_share[-1] == pytest.approx(greedy.pulls_per_machine[1] / 50)
    assert results.difference(0, 1).margin < 1.96 * np.hypot(greedy.stderr, ucb.stderr)  # shared luck cancels


def test_cancelling_stops_an_endless_job_and_its_threads():
    def report(progress):
        if progress.stage == "Simulating":
            raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        run_scenario(scenario(pulls=100_000_000, players="ucb"), 10_000_000, report=report)
    assert threading.active_count() == before


def test_memory_does_not_grow_with_runs_times_pulls():
    slotlab.simulate(players="ucb", runs=1)
    tracemalloc.start()
    slotlab.simulate(pulls=2000, players="ucb", runs=50_000, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # a byte for each pull would be 100 MB


def test_the_ladder_gets_harder():
    regrets = [result.regret for result in slotlab.simulate(players=RUNGS, runs=1500, seed=1).players]
    assert regrets == sorted(regrets, reverse=True)


def test_simulate_imports_no_qt():
    program = "import sys, slotlab; slotlab.simulate(players='ucb', runs=5); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"runs": 10_000_001}, "10,000,000"),
        ({"threads": 0}, "Threads"),
        ({"players": "gittins", "pulls": 301}, "300"),
        ({"players": "gittins", "scenario": "gaussians"}, "one coin or nothing"),
        ({"players": "ucb-tuned", "scenario": "gaussians"}, "Gaussian"),
    ],
)
def test_refusals_name_their_cause(options, cause):
    with pytest.raises(slotlab.InputError, match=cause):
        slotlab.simulate(**options)


@pytest.mark.parametrize("shift", [100, -100])
def test_ucb_is_told_the_range_of_rewards_far_from_zero(shift):
    """SMPyBandits's UCB, told the range, gives 67.2 ± 0.9."""
    machines = [f"uniform:low={shift + low},high={shift + low + 2}" for low in (0, -1)]
    results = slotlab.simulate(machines, 1000, ["ucb1"], seed=1)
    assert results.players[0].regret == pytest.approx(67.2, abs=3.6)
    assert "σ = 1.5" in repr(results)


def test_the_share_of_best_pulls_does_not_depend_on_where_the_best_is_listed():
    for machines in ("0.9 0.1 0.2 0.3", "0.1 0.2 0.3 0.9"):
        greedy, naive = slotlab.simulate(machines, 50, "greedy naive", runs=10).players
        assert set(greedy.best_share[:4]) == set(naive.best_share) == {0.25}


def test_results_pickle_and_print_as_their_table():
    results = slotlab.simulate("0.1 0.5", 100, "naive thompson", seed=1)
    copy = pickle.loads(pickle.dumps(results))
    assert (copy.scenario, repr(copy)) == (results.scenario, repr(results))
    assert np.array_equal(copy.players[1].final_regrets, results.players[1].final_regrets)
    assert repr(results).splitlines()[3].split()[:4] == ["naive", "20", "±", "0"]
    assert len(repr(results)) < 600 > len(repr(results.players))
