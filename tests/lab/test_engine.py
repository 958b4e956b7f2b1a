import pickle
import subprocess
import sys
import threading
import tracemalloc
from collections import Counter
from itertools import product
from math import log, sqrt

import numpy as np
import pytest
from support import MIXED, REFERENCE, scenario, watched

import slotlab
from slotlab.lab.batch import deal_batch, new_control, new_records
from slotlab.lab.engine.precompile import precompile
from slotlab.lab.runner import Runner
from slotlab.lab.simulation import run_scenario, trace_runs
from slotlab.lab.single_games import play_out
from slotlab.model import luck
from slotlab.model.players import gittins
from slotlab.model.players.catalog import BUILT_IN, candidates
from slotlab.reading.scenarios import parse_player
from slotlab.teaching.ladder import RUNGS

CASES = [case for part in ("exact_expected_regret", "other_simulators", "memory") for case in REFERENCE[part]["cases"]]
VARIANTS = (
    "epsilon-greedy:step=0.2 epsilon-greedy:initial=1 epsilon-greedy:step=0.1,initial=5 gradient:baseline=no greedy:m=3"
)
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
    precompile(map(parse_player, players))
    for player in players:
        gittins._known_indexes.cache_clear()
        (records,) = trace_runs(scenario(machines, pulls, player), seed, runs)
        gittins._known_indexes.cache_clear()  # or the game would read the indexes that the engine worked out
        for run in range(runs):
            (seat,), trace = watched(machines, pulls, player, luck.run_seed(seed, run)).seats, records.trace
            assert trace[0, run].tolist() == seat.track.machines.tolist(), seat.label
            assert np.allclose(trace[1, run], seat.track.rewards, rtol=0, atol=1e-12), seat.label


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_game_and_the_engine_make_the_same_pulls(name):
    variants = [spelling for spelling in VARIANTS.split() if spelling.startswith(f"{name}:")]
    suited = [
        m for m in MACHINES.values() if name in {p.algorithm.name for p in candidates([], scenario(m, 60).briefing)}
    ]
    assert suited
    for machines, seed in product(suited, (0, 7, 2**63 - 1)):
        assert_same_pulls(machines, 60, [name, *variants], seed)


def test_a_memory_that_the_engine_kept_explains_any_pull_of_a_long_game():
    game = play_out(scenario(pulls=100_000, players="gradient epsilon-greedy:step=0.1"), lambda _: None)
    short = watched(pulls=1000, players="gradient epsilon-greedy:step=0.1")
    for auto, seat in enumerate(game.seats):
        for rounds in (99_999, 64_000, 700, 70_001):
            assert game.choice(auto, rounds).machine == seat.track.machines[rounds]
        assert game.choice(auto, 999) == short.choice(auto, 999)


def exact_regret(chances_of_pulling, means, pulls):
    """Carries forward the chance of every state, which is each machine's (pulls, wins)."""
    states, regret = {((0, 0), (0, 0)): 1.0}, 0.0
    for t in range(1, pulls + 1):
        after = Counter()
        for state, chance in states.items():
            for k, pulled in enumerate(chances_of_pulling(state, t) if t > 2 else (t == 1, t == 2)):
                regret += chance * pulled * (max(means) - means[k])
                for win, odds in ((1, means[k]), (0, 1 - means[k])):
                    moved = (*state[:k], (state[k][0] + 1, state[k][1] + win), *state[k + 1 :])
                    after[moved] += chance * pulled * odds
        states = +after
    return regret


def split_between_best(values):
    best = np.isclose(values, max(values), rtol=1e-12, atol=0)
    return best / best.sum()


def ucb_tuned(state, t):
    variances = [w / n * (1 - w / n) + sqrt(2 * log(t) / n) for n, w in state]
    return split_between_best(
        [w / n + sqrt(log(t) / n * min(0.25, v)) for (n, w), v in zip(state, variances, strict=True)]
    )


def epsilon_greedy(state, t):
    return 0.7 * split_between_best([w / n for n, w in state]) + 0.3 / 2


@pytest.mark.parametrize(("player", "rule"), [("ucb-tuned", ucb_tuned), ("epsilon-greedy:epsilon=0.3", epsilon_greedy)])
def test_regret_is_that_of_every_possible_game_added_up(player, rule):
    (result,) = slotlab.simulate([0.3, 0.6], 20, [player], 400_000, seed=1).players
    assert result.regret == pytest.approx(exact_regret(rule, [0.3, 0.6], 20), abs=4 * result.stderr)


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
    chosen = scenario(["0.5"] * count, 300, "ucb greedy epsilon-greedy gradient")
    for player, compiled in zip(chosen.players, trace_runs(chosen, 1), strict=True):
        records = new_records(batch := deal_batch(chosen, 1, 0, 1), np.array([300]), traced=True)
        assert np.array_equal(Runner(chosen, player).interpret(batch, records, new_control()).trace, compiled.trace)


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
