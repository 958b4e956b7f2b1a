import numpy as np
import pytest
from support import REFERENCE, scenario

from slotlab.lab.dials import dials_of
from slotlab.lab.figures.sweep import sweep_figure
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.simulation import checkpoints, run_scenario
from slotlab.lab.sweep import run_sweep, sketch_sweep
from slotlab.model import bounds
from slotlab.model.players import capped

GAUSSIANS = "gaussian:mean=0,sd=1 gaussian:mean=0.5,sd=1"


def offered(*setup, log_time=True):
    chosen = scenario(*setup)
    return {curve.label: curve.series for curve in theory_curves(chosen, checkpoints(chosen.pulls), log_time).values()}


def dial(chosen, key):
    return next(each for each in dials_of(chosen) if each.key == key)


@pytest.mark.parametrize(
    "machines", ["0.1 0.25 0.5", "0.5 0.5 0.45", GAUSSIANS, "uniform:low=-3,high=5 table:0=0.9,20=0.1 fixed:value=1.5"]
)
def test_every_curve_that_is_drawn_holds(machines):
    results = run_scenario(scenario(machines, 20_000, "naive naive:order=blocks capped:m=20 ucb ucb1"), 1000)
    curves = theory_curves(results.scenario, results.rounds, log_time=False)
    assert len(curves) >= 7
    for key, (_, curve, _) in curves.items():
        result, at = results.players[int(key.split()[0])], np.isin(results.rounds, curve.x)
        margin = 4 * result.curve_stderr[at] + 1e-6
        if key.endswith("exact"):
            assert (abs(result.curve[at] - curve.y) <= margin).all(), key
        elif key.endswith("average"):
            assert (result.curve[at] <= curve.y + margin).all(), key
        else:
            assert (result.sample_curves[:, at] <= curve.y + 1e-9).all(), key


def test_a_curve_is_offered_only_where_it_holds():
    assert not offered("0.2..0.4 0.6", 100, "naive capped ucb")
    assert not offered(GAUSSIANS, 100, "ucb:sigma=0.5", log_time=False)
    assert set(offered("0.2 0.6", 100, "ucb:sigma=0.354", log_time=False)) == {"UCB bound on good games"}
    assert "Capped exact" not in offered("0.2 0.6", 100, "capped")
    assert "Lai–Robbins slope" not in offered("uniform:high=1 uniform:high=2", 100, "ucb")


def test_bounds_and_slope_on_a_worked_example():
    """By hand, on (0.1, 0.25, 0.5): C = 0.4/kl(0.1, 0.5) + 0.25/kl(0.25, 0.5) = 1.0868 + 1.9111."""
    assert bounds.lai_robbins(scenario("0.1 0.25 0.5")) == pytest.approx(2.9979, abs=1e-3)
    assert bounds.lai_robbins(scenario(GAUSSIANS)) == 4
    curves = offered("0.1 0.25 0.5", 100, "ucb")
    assert [round(curves[f"UCB bound {name}"].y[-1]) for name in ("on good games", "as taught")] == [98, 171]


@pytest.mark.parametrize("case", REFERENCE["best_cap"]["cases"])
def test_best_cap(case):
    assert capped.best_cap(case["gap"], 1, 1000) == case["best_m"]
    assert capped.cap_from_bound(case["gap"], 1, 1000) == case["bound_m"]


def test_a_sweep_of_m_follows_the_exact_curve():
    chosen = scenario(GAUSSIANS, 1000, "capped ucb")
    sweep = run_sweep(chosen, dial(chosen, "0.m"), 4000)
    figure = sweep_figure(sweep)
    assert (abs(sweep.regret[0] - figure.series[-1].y) <= 4 * sweep.stderr[0] + 0.2).all()
    assert "The best M is 38" in figure.caption


@pytest.mark.parametrize(("players", "log_y"), [("ucb capped", False), ("ucb naive", True)])
def test_a_swept_player_is_not_flattened_by_a_far_worse_one(players, log_y):
    chosen = scenario("0.1 0.9", 2000, players)  # naive loses 800, and UCB a few dozen
    assert sweep_figure(run_sweep(chosen, dial(chosen, "0.delta"), 16)).log_y == log_y


def test_a_sketch_that_finishes_no_game_names_no_best_setting():
    chosen = scenario("0.4 0.6", 100_000, "ucb")
    assert sweep_figure(sketch_sweep(chosen, dial(chosen, "0.delta"))).caption == ""


def test_a_sweep_of_the_horizon_retunes_capped():
    chosen = scenario(GAUSSIANS, 1000, "naive capped:m=3 ucb")
    sweep = run_sweep(chosen, dial(chosen, "pulls"), 64)
    naive, capped, ucb = (np.polyfit(np.log(sweep.values[-5:]), np.log(row[-5:]), 1)[0] for row in sweep.regret)
    assert (naive, capped) == pytest.approx((1, 2 / 3), abs=0.02)
    assert ucb < 0.2


@pytest.mark.parametrize("machines", ["0.2..0.4 0.9", GAUSSIANS, "table:0=0.9,10=0.1 uniform:high=3", "0 0"])
def test_every_position_of_every_dial_is_a_valid_scenario(machines):
    chosen = scenario(machines, 100, "naive capped:m=20 ucb epsilon-greedy greedy gradient")
    for each in dials_of(chosen):
        for value in each.values:
            turned = each.turn(chosen, value)
            assert all(player.plan(turned.briefing) for player in turned.players)
            assert dial(turned, each.key).current == pytest.approx(value) or each.key == "gap"
    assert np.ptp(dial(chosen, "gap").turn(scenario(GAUSSIANS), 0.125).typical_means) == 0.125
