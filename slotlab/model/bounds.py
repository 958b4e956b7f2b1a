"""What theory says about regret. docs/algorithms.md gives each formula and where it holds."""

from math import ceil, erfc, log, pi, sqrt

import numpy as np
from numpy.typing import ArrayLike

from slotlab.model.kinds import GAUSSIAN
from slotlab.model.players.kl_ucb import kl
from slotlab.model.regret import Floats, by_machine, gaps
from slotlab.model.scenario import Scenario


def fixed_gaps(scenario: Scenario) -> Floats | None:
    """None if ranges make the gaps differ from run to run."""
    return None if scenario.has_ranges else gaps(scenario.typical_means)


def common_sd(scenario: Scenario) -> float | None:
    """The sd, if every machine is a Gaussian with the same one."""
    sds = {machine.spans[1] if machine.kind is GAUSSIAN else None for machine in scenario.machines}
    sd = sds.pop()
    return sd.low if sd and not sds and sd.low == sd.high else None


def in_turn(machine_gaps: Floats, t: ArrayLike) -> Floats:
    """Exactly the regret of pulling the machines in turn: naive's, and capped's while it explores."""
    laps, rest = np.divmod(np.asarray(t, dtype=int), len(machine_gaps))
    return _floats(laps * machine_gaps.sum() + np.append(0, machine_gaps.cumsum())[rest])


def in_blocks(machine_gaps: Floats, horizon: int, t: ArrayLike) -> Floats:
    share = horizon // len(machine_gaps)
    starts, most = share * np.arange(len(machine_gaps)), np.append([share] * (len(machine_gaps) - 1), horizon)
    return np.array([by_machine(machine_gaps, np.clip(n - starts, 0, most)).sum() for n in np.asarray(t)])


def capped_exact(gap: float, sd: float, m: int, t: ArrayLike) -> Floats:
    """Expected, on two Gaussians, once t ≥ 2m."""
    wrong = erfc(gap * sqrt(m) / (2 * sd)) / 2
    return m * gap + (_floats(t) - 2 * m) * gap * wrong


def capped_bound(machine_gaps: Floats, sigma: float, m: int, t: ArrayLike) -> Floats:
    """Above the expected regret, once t ≥ Km."""
    per_pull = float((machine_gaps * np.exp(-m * machine_gaps**2 / (4 * sigma**2))).sum())
    return m * float(machine_gaps.sum()) + (_floats(t) - len(machine_gaps) * m) * per_pull


def best_cap(gap: float, sd: float, horizon: int) -> int:
    """The M with the least exact regret on two Gaussians. That regret falls and then rises with M."""
    low, high = 1, max(1, horizon // 2)
    while low < high:
        middle = (low + high) // 2
        rising = capped_exact(gap, sd, middle + 1, horizon) >= capped_exact(gap, sd, middle, horizon)
        low, high = (low, middle) if rising else (middle + 1, high)
    return low


def cap_from_bound(gap: float, sigma: float, horizon: int) -> int:
    """The M that minimises the bound on two machines."""
    scale = 4 * sigma**2 / gap**2
    return max(1, ceil(scale * log(horizon / scale)))


def good_event_fails(machines: int, delta: float, assumed: float, sigma: float) -> float | None:
    """At most how often one of UCB's confidence bounds ever fails. None where nothing is proved."""
    if assumed >= sigma:
        return delta**2 / (3 * machines**2)
    return delta if assumed >= sigma / sqrt(2) and delta < 1 else None


def ucb_on_good_event(machine_gaps: Floats, sigma: float, delta: float, t: ArrayLike) -> Floats:
    """Above the pseudo-regret of every run in which the confidence bounds hold, once t ≥ K."""
    count, rounds = len(machine_gaps), _floats(t)
    spread = _spread(sigma, delta, rounds)
    any_gaps = 2 * np.sqrt(spread * (count - 1) * (rounds - count))
    return _floats(machine_gaps.sum() + np.minimum(any_gaps, 4 * spread * _inverse_sum(machine_gaps)))


def ucb_sum_of_widths(machine_gaps: Floats, sigma: float, delta: float, t: ArrayLike) -> Floats:
    """Above the first pulls' gaps plus the sum of 2r over later pulls of worse machines, as Σ 1/√n ≤ 2√N."""
    count, rounds = len(machine_gaps), _floats(t)
    return _floats(machine_gaps.sum() + 4 * np.sqrt(_spread(sigma, delta, rounds) * (count - 1) * (rounds - count)))


def ucb_as_taught(machines: int, delta: float, t: ArrayLike) -> Floats:
    """The looser form in most lecture notes, for rewards in [0, 1]. It holds with chance 1 − 2Kδ."""
    rounds = _floats(t)
    return 4 * np.sqrt(_spread(0.5, delta, rounds) / 2 * rounds * machines)


def ucb_expected(machine_gaps: Floats, sigma: float, delta: float, t: ArrayLike) -> Floats:
    constant = (1 + delta**2 * pi**2 / 3) * float(machine_gaps.sum())
    return 4 * _spread(sigma, delta, _floats(t)) * _inverse_sum(machine_gaps) + constant


def lai_robbins(scenario: Scenario) -> float | None:
    """C in C ln T: the eventual slope that no player beats if it is good on every scenario."""
    machine_gaps = fixed_gaps(scenario)
    if machine_gaps is None:
        return None
    if sd := common_sd(scenario):
        return 2 * sd**2 * _inverse_sum(machine_gaps)
    if not scenario.briefing.win_or_lose:
        return None
    best = max(scenario.typical_means)
    return 0.0 if best == 1 else float(sum(gap / kl(best - gap, best) for gap in machine_gaps if gap))


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def _spread(sigma: float, delta: float, rounds: Floats) -> Floats:
    return _floats(4 * sigma**2 * (2 * np.log(rounds) - log(delta)))


def _inverse_sum(machine_gaps: Floats) -> float:
    return float((1 / machine_gaps[machine_gaps > 0]).sum())
