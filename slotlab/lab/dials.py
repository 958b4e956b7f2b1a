"""The things about a scenario that a slider can turn, or a sweep run through."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from slotlab.model.kinds import BERNOULLI, GAUSSIAN, TABLE, UNIFORM
from slotlab.model.machines import Machine, Span
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import SIGMA
from slotlab.model.players.capped import CAP, largest_cap
from slotlab.model.scenario import OWN_TITLE, Scenario
from slotlab.reading.machines import machine_of

_LONGEST = 100_000  # pulls on the slider, unless the scenario has more


@dataclass(frozen=True)
class Dial:
    key: str
    label: str
    values: tuple[float, ...]  # rising, and including the current one
    current: float
    turn: Callable[[Scenario, float], Scenario]
    log: bool = False
    words: tuple[str, ...] = ()  # for a choice, the name of each value
    player: int | None = None  # whose parameter it is
    help: str = ""
    idle: bool = False  # turning it would change nothing, so it is not shown


def dials_of(scenario: Scenario) -> list[Dial]:
    """Those that mean something for this scenario: win-or-lose machines have no noise to turn."""
    horizons = _round_logs(10, max(_LONGEST, scenario.pulls), whole=True)
    found = [_dial("pulls", "Pulls", horizons, scenario.pulls, with_horizon, log=True), _gap_dial(scenario)]
    if noisy := [machine.highest[1] for machine in scenario.machines if machine.kind is GAUSSIAN]:
        sds = _round_logs(min(0.05, max(noisy)), max(10, max(noisy)))
        found.append(_dial("noise", "Noise (sd)", sds, max(noisy), with_noise, log=True))
    for index, player in enumerate(scenario.players):
        found += [_parameter_dial(scenario, index, parameter) for parameter in player.algorithm.parameters]
    return found


def with_horizon(scenario: Scenario, pulls: float) -> Scenario:
    """A chosen M shrinks if the game is now too short for it."""
    shorter = replace(scenario, pulls=int(pulls))
    most = largest_cap(shorter.briefing)
    players = (p.with_setting(CAP, most) if p.chosen.get(CAP, 0) > most else p for p in scenario.players)
    return replace(shorter, players=tuple(players))


def with_gap(scenario: Scenario, gap: float) -> Scenario:
    """Moves every machine but the best by the same amount, so that the runner-up is this far behind."""
    means = scenario.typical_means
    shift, best = _gap_of(scenario) - gap, means.index(max(means))
    return _with_machines(scenario, (m if k == best else _shifted(m, shift) for k, m in enumerate(scenario.machines)))


def with_noise(scenario: Scenario, sd: float) -> Scenario:
    noisy = (machine_of(GAUSSIAN, (m.spans[0], Span(sd, sd))) if m.kind is GAUSSIAN else m for m in scenario.machines)
    return _with_machines(scenario, noisy)


def _with_setting(index: int, parameter: Parameter, scenario: Scenario, value: float) -> Scenario:
    players = list(scenario.players)
    players[index] = players[index].with_setting(parameter, value)
    return replace(scenario, players=tuple(players))


def _with_machines(scenario: Scenario, machines: Iterable[Machine]) -> Scenario:
    return replace(scenario, machines=tuple(machines), title=OWN_TITLE, intro="")


def _gap_of(scenario: Scenario) -> float:
    runner_up, best = sorted(scenario.typical_means)[-2:]
    return float(f"{best - runner_up:.12g}")


def _shifted(machine: Machine, shift: float) -> Machine:
    def moved(span: Span) -> Span:
        ends = (end + shift for end in span)
        return Span(*(min(1, max(0, end)) for end in ends)) if machine.kind is BERNOULLI else Span(*ends)

    if machine.kind is TABLE and machine.win_or_lose:  # moving its rewards would change the kind of game
        chance = machine.kind.mean(machine.lowest)
        return _shifted(machine_of(BERNOULLI, (Span(chance, chance),)), shift)
    stride = 1 if machine.kind is UNIFORM else 2  # skips a Gaussian's sd, and a table's chances
    return machine_of(machine.kind, [span if n % stride else moved(span) for n, span in enumerate(machine.spans)])


def _gap_dial(scenario: Scenario) -> Dial:
    gap = _gap_of(scenario)
    if any(machine.win_or_lose for machine in scenario.machines):
        widest = min(1, max(0.01, *scenario.typical_means))
    else:
        widest = 4 * scenario.briefing.sigma
    dial = _dial("gap", "Gap", _round_logs(widest / 200, widest), gap, with_gap, log=True)
    return replace(dial, help="how far the runner-up's average is below the best machine's")


def _parameter_dial(scenario: Scenario, index: int, parameter: Parameter) -> Dial:
    player, briefing = scenario.players[index], scenario.briefing
    usual = briefing.sigma if parameter == SIGMA else parameter.default
    if usual is None:
        usual = player.plan(briefing).warm_up if parameter is CAP else max(parameter.low, min(1, parameter.high))
    current = player.chosen.get(parameter, usual)
    log = parameter is CAP or parameter.above_low
    values: Iterable[float]
    if parameter.choices:
        values = range(len(parameter.choices))
    elif parameter is CAP:
        values = _round_logs(1, largest_cap(briefing), whole=True)
    elif log:
        values = _round_logs(usual / 500, 1) if parameter.high == 1 else _round_logs(usual / 20, usual * 5)
    else:
        reach = 4 * abs(usual) or 1
        low = max(parameter.low, 0 if usual > 0 else -reach)
        high = parameter.high if parameter.high == 1 else min(parameter.high, reach)
        values = (round(v) if parameter.whole else float(f"{v:.3g}") for v in np.linspace(low, high, 101))
    label = f"{player.algorithm.label} {parameter.symbol or parameter.name}"
    dial = _dial(f"{index}.{parameter.name}", label, values, current, partial(_with_setting, index, parameter), log)
    idle = bool(parameter.matters and not parameter.matters(briefing))
    return replace(dial, words=parameter.choices, player=index, help=parameter.help, idle=idle)


def _dial(
    key: str,
    label: str,
    values: Iterable[float],
    current: float,
    turn: Callable[[Scenario, float], Scenario],
    log: bool,
) -> Dial:
    return Dial(key, label, tuple(sorted({*values, current})), current, turn, log)


def _round_logs(low: float, high: float, whole: bool = False) -> list[float]:
    """Round numbers from low to high, about evenly spaced on a log scale."""
    digits = (10, 11, 12, 13, 15, 17, 20, 22, 25, 27, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90)
    powers = range(int(np.floor(np.log10(low))) - 1, int(np.log10(high)) + 1)
    values = (float(f"{digit}e{power}") for power in powers for digit in digits)
    return [value for value in values if low <= value <= high and (value.is_integer() or not whole)]
