"""The things about a scenario that a slider can turn, or a sweep run through."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from slotlab.model import limits
from slotlab.model.briefing import Briefing
from slotlab.model.kinds import BERNOULLI, GAUSSIAN, TABLE, UNIFORM
from slotlab.model.machines import Machine, Span
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import SIGMA
from slotlab.model.players.player import Player, player_of
from slotlab.model.scenario import OWN_TITLE, Scenario
from slotlab.reading.machines import machine_of
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_LONGEST = 100_000  # pulls on the slider, unless the scenario has more
_POSITIVE = Span(1 / limits.MAGNITUDE, limits.MAGNITUDE / 2)
SWEEP_POINTS = 20


@dataclass(frozen=True)
class Dial:
    """One quantity of a scenario, the values that it can take, and how to set it."""

    key: str
    label: str
    noun: str  # the label, as it reads inside a sentence
    values: tuple[float, ...]  # rising, and including the current one
    current: float
    turn: Callable[[Scenario, float], Scenario]
    log: bool = False
    words: tuple[str, ...] = ()  # for a choice, the name of each value
    player: int | None = None  # whose parameter it is
    help: str = ""
    idle: bool = False  # turning it would change nothing, so it is not shown
    tuned: bool = False  # it follows the length of the game, unless it is chosen
    allowed: Span = _POSITIVE  # the furthest that a sweep may take it
    whole: bool = False
    symbol: str = ""  # of a player's parameter


def dials_of(scenario: Scenario) -> list[Dial]:
    """Those that mean something for this scenario: win-or-lose machines have no noise to turn."""
    horizons = _round_logs(10, max(_LONGEST, scenario.pulls), whole=True)
    pulls = _dial("pulls", tr("Pulls"), tr("pulls"), horizons, scenario.pulls, with_horizon, log=True)
    found = [replace(pulls, allowed=Span(1, limits.LAB.pulls), whole=True), _gap_dial(scenario)]
    if noisy := [machine.highest[1] for machine in scenario.machines if machine.kind is GAUSSIAN]:
        sds = _round_logs(min(0.05, max(noisy)), max(10, max(noisy)))
        found.append(_dial("noise", tr("Noise (sd)"), tr("noise (sd)"), sds, max(noisy), with_noise, log=True))
    if scenario.world.later_machines:  # the gap and the noise would change only until the first change
        found[1:] = [replace(dial, idle=True) for dial in found[1:]]
    for index, player in enumerate(scenario.players):
        found += [_parameter_dial(scenario, index, parameter) for parameter in player.algorithm.parameters]
    return found


def own_dials(dials: Iterable[Dial]) -> list[Dial]:
    """The first of each player's."""
    first: dict[int | None, Dial] = {}
    for dial in dials:
        first.setdefault(dial.player, dial)
    return [dial for player, dial in first.items() if player is not None]


def spanning(dial: Dial, span: Span | None, log: bool | None) -> Dial:
    """With the range and the spacing that were asked for. None keeps the dial's own."""
    log = dial.log if log is None else log
    positive = [value for value in dial.values if value > 0]
    if span is None and log and not dial.log and positive[1:]:
        span = Span(positive[0], positive[-1])
    if span is None:
        return replace(dial, log=log)
    if not dial.allowed.low <= span.low < span.high <= dial.allowed.high:
        message = tr(
            "The range of {quantity} must lie within {low:g}..{high:g}.",
            quantity=dial.noun,
            **dial.allowed._asdict(),
        )
        raise InputError(message)
    log = log and span.low > 0
    values = (np.geomspace if log else np.linspace)(span.low, span.high, SWEEP_POINTS)
    return replace(dial, values=tuple(np.unique(values.round() if dial.whole else values).tolist()), log=log)


def with_horizon(scenario: Scenario, pulls: float) -> Scenario:
    """A chosen setting, such as capped's M, shrinks if the game is now too short for it."""
    resized = replace(scenario, pulls=int(pulls))

    def fitted(player: Player) -> Player:
        chosen = {p: min(value, p.most(resized.briefing)) if p.most else value for p, value in player.chosen.items()}
        return player if chosen == player.chosen else player_of(player.algorithm, chosen)

    return replace(resized, players=tuple(map(fitted, scenario.players)))


def with_gap(scenario: Scenario, gap: float) -> Scenario:
    """Moves every machine but the best by the same amount, so that the runner-up is this far behind."""
    means = scenario.typical_means
    shift, best = _gap_of(scenario) - gap, means.index(max(means))
    for index, player in enumerate(scenario.players):
        for parameter in (parameter for parameter in player.chosen if parameter.follows_gap):
            scenario = _with_setting(index, parameter, scenario, max(gap, _POSITIVE.low))
    return _with_machines(scenario, (m if k == best else _shifted(m, shift) for k, m in enumerate(scenario.machines)))


def with_noise(scenario: Scenario, sd: float) -> Scenario:
    noisy = (
        machine_of(GAUSSIAN, (m.spans[0], Span(sd, sd)), m.mean_sd) if m.kind is GAUSSIAN else m
        for m in scenario.machines
    )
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
    spans = [span if n % stride else moved(span) for n, span in enumerate(machine.spans)]
    return machine_of(machine.kind, spans, machine.mean_sd)


def _gap_dial(scenario: Scenario) -> Dial:
    gap = _gap_of(scenario)
    if any(machine.win_or_lose for machine in scenario.machines):
        widest = min(1, max(0.01, *scenario.typical_means))
    else:
        widest = 4 * scenario.briefing.sigma
    dial = _dial("gap", tr("Gap"), tr("gap"), _round_logs(widest / 200, widest), gap, with_gap, log=True)
    drawn = any(machine.mean_sd for machine in scenario.machines)  # then every game has a gap of its own
    allowed = _POSITIVE._replace(high=widest) if scenario.briefing.win_or_lose else _POSITIVE
    return replace(
        dial, allowed=allowed, idle=drawn, help=tr("how far the runner-up's average is below the best machine's")
    )


def _parameter_dial(scenario: Scenario, index: int, parameter: Parameter) -> Dial:
    player, briefing = scenario.players[index], scenario.briefing
    usual = (
        briefing.sigma if parameter == SIGMA else parameter.tuned(briefing) if parameter.tuned else parameter.default
    )
    current = player.chosen.get(parameter, usual)
    unused = current is None or (parameter.matters is not None and not parameter.matters(briefing))
    unused |= parameter.name in player.replaced
    low, high = _slider_ends(parameter, usual or current or 0, briefing)
    whole = parameter.whole or (isinstance(low, int) and isinstance(high, int) and parameter.slider is not None)
    log = parameter.above_low or (parameter.whole and low > 0)
    if parameter.choices:
        values = list(map(float, range(len(parameter.choices))))
    elif log:
        values = _round_logs(low, high, whole)
    else:
        values = [round(value) if whole else float(f"{value:.3g}") for value in np.linspace(low, high, 101)]
    symbol = parameter.symbol or parameter.name
    label = f"{tr(player.algorithm.label)} {symbol}"
    turn = partial(_with_setting, index, parameter)
    dial = _dial(
        f"{index}.{parameter.name}", label, label, values, current or (low if parameter.above_low else 0), turn, log
    )
    help_text, tuned = tr(parameter.help), bool(parameter.tuned)
    allowed = Span(parameter.low + parameter.above_low * _POSITIVE.low, high if parameter.most else parameter.high)
    dial = replace(dial, allowed=allowed, whole=parameter.whole, symbol=symbol)
    return replace(dial, words=parameter.choices, player=index, help=help_text, idle=unused, tuned=tuned)


def _slider_ends(parameter: Parameter, usual: float, briefing: Briefing) -> tuple[float, float]:
    if parameter.slider:
        return parameter.slider
    if parameter.most:
        return parameter.low, parameter.most(briefing)
    if parameter.above_low:
        return (usual or 1) / 20, min(parameter.high, (usual or 1) * 5)
    reach = 4 * abs(usual) or 1
    high = parameter.high if parameter.high == 1 else min(parameter.high, reach)
    return max(parameter.low, 0 if usual > 0 else -reach), high


def _dial(
    key: str,
    label: str,
    noun: str,
    values: Iterable[float],
    current: float,
    turn: Callable[[Scenario, float], Scenario],
    log: bool,
) -> Dial:
    return Dial(key, label, noun, tuple(sorted({*values, current})), current, turn, log)


def _round_logs(low: float, high: float, whole: bool = False) -> list[float]:
    """Round numbers from low to high, about evenly spaced on a log scale."""
    digits = (10, 11, 12, 13, 15, 17, 20, 22, 25, 27, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90)
    powers = range(int(np.floor(np.log10(low))) - 1, int(np.log10(high)) + 1)
    values = (float(f"{digit}e{power}") for power in powers for digit in digits)
    return [value for value in values if low <= value <= high and (value.is_integer() or not whole)]
