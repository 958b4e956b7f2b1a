"""The figure of a sweep."""

from collections.abc import Sequence

import numpy as np

from slotlab.lab.dials import dials_of
from slotlab.lab.figures.figure import Figure, Series
from slotlab.lab.results import Z95
from slotlab.lab.sweep import Sweep
from slotlab.model import bounds
from slotlab.model.regret import Floats
from slotlab.text.messages import in_english, tr, tr_n
from slotlab.text.numbers import amount, in_a_row, told_apart, written


def sweep_figure(sweep: Sweep, reward: bool = False) -> Figure:
    dial, players = sweep.dial, sweep.scenario.players
    series, columns = [], [(_heading(sweep), sweep.values.tolist())]
    means, stderrs = sweep.as_reward() if reward else (sweep.regret, sweep.stderr)
    for index, player in enumerate(players):
        series += _series(_label(sweep, index), index, sweep.values, means[index], stderrs[index])
        name = player.algorithm.name if index == dial.player else player.spelling
        columns += [(name, means[index].tolist()), (f"{name} stderr", stderrs[index].tolist())]
    ends = told_apart([curve.y[-1] for curve in series])
    series = [curve._replace(value=end) for curve, end in zip(series, ends, strict=True)]
    if reward:
        caption = _peaks(series, reward)
    elif dial.key == "pulls":
        caption = _growth(series)
    elif dial.player is None:
        caption = _worst_cases(sweep, series)
    else:
        caption, exact = _best_setting(sweep, dial.player)
        series += exact
        columns += [(guide.heading, guide.y.tolist()) for guide in exact]
    title, log_y = _title(dial.noun, sweep.runs, reward), not reward and _needs_log(sweep)
    told = {dial.turn(sweep.scenario, value).briefing.in_words for value in sweep.values[[0, -1]].tolist()}
    assumption = told.pop() if len(told) == 1 else tr("Players are told each game's own σ")
    return Figure(title, caption, players, series, dial.noun, columns, dial.log, log_y, assumption=assumption)


def study_figure(sweeps: Sequence[Sweep], reward: bool = False) -> Figure:
    """A parameter study: each sweep is of one player's own parameter, and they share an axis."""
    series, rows = [], []
    for index, sweep in enumerate(sweeps):
        (mean,), (stderr,) = sweep.as_reward() if reward else (sweep.regret, sweep.stderr)
        series += _series(f"{_label(sweep, 0)} ({sweep.dial.symbol})", index, sweep.values, mean, stderr)
        names = (sweep.scenario.players[0].spelling, sweep.dial.key.partition(".")[2])
        rows += [(*names, *point) for point in np.transpose([sweep.values, mean, stderr]).tolist()]
    headings = ("player", "parameter", "value", "reward" if reward else "regret", "stderr")
    return Figure(
        _title(tr("each player's setting"), min(sweep.runs for sweep in sweeps), reward),
        _peaks(series, reward),
        [sweep.scenario.players[0] for sweep in sweeps],
        series,
        ", ".join(dict.fromkeys(sweep.dial.symbol for sweep in sweeps)),
        list(zip(headings, zip(*rows, strict=True), strict=True)),
        log_x=all(sweep.dial.log for sweep in sweeps),
        assumption=sweeps[0].scenario.briefing.in_words,
    )


def _heading(sweep: Sweep) -> str:
    """Of the dial's column in an export."""
    with in_english():
        return next((dial for dial in dials_of(sweep.scenario) if dial.key == sweep.dial.key), sweep.dial).label


def _series(label: str, player: int, x: Floats, mean: Floats, stderr: Floats) -> list[Series]:
    """None, if the player suits no point."""
    known = ~np.isnan(mean)
    y, margin = mean[known], Z95 * np.nan_to_num(stderr[known])
    return [Series(label, player, x[known], y, band=(y - margin, y + margin))] if known.any() else []


def _label(sweep: Sweep, index: int) -> str:
    """Without any setting that changes along the curve."""
    player = sweep.scenario.players[index]
    if sweep.dial.key == "gap" and any(parameter.follows_gap for parameter in player.chosen):
        return tr(player.name) or tr("{player} told the gap", player=tr(player.algorithm.label))
    return tr(player.name) or (tr(player.algorithm.label) if index == sweep.dial.player else player.label)


def _title(quantity: str, runs: int, reward: bool) -> str:
    if reward:
        return tr_n(
            "Reward per pull against {quantity}, average of {count:,} game",
            "Reward per pull against {quantity}, average of {count:,} games",
            runs,
            quantity=quantity,
        )
    return tr_n(
        "Final regret against {quantity}, average of {count:,} game",
        "Final regret against {quantity}, average of {count:,} games",
        runs,
        quantity=quantity,
    )


def _peaks(series: list[Series], reward: bool) -> str:
    """Each player's best point, the best player first."""
    sign = -1 if reward else 1
    points = [(curve, int((sign * curve.y).argmin())) for curve in series]
    points.sort(key=lambda point: sign * point[0].y[point[1]])
    peaks = (
        tr("{player} {result} at {value}", player=curve.label, result=amount(curve.y[n]), value=amount(curve.x[n]))
        for curve, n in points
    )
    return tr("At their best: {peaks}.", peaks="; ".join(peaks)) if series else ""


def _needs_log(sweep: Sweep) -> bool:
    """A parameter's curve is drawn on a plain axis, unless another player would flatten it there."""
    regret, swept = np.nan_to_num(sweep.regret), sweep.dial.player
    return swept is None or bool(regret.max() > 10 * regret[swept].max() > 0)


def _growth(series: list[Series]) -> str:
    """The slope of each curve on log axes, over its last tenfold stretch."""
    powers = []
    for curve in series:
        late = (curve.x >= curve.x[-1] / 10) & (curve.y > 0)
        if late.sum() > 1:
            power = np.polyfit(np.log(curve.x[late]), np.log(curve.y[late]), 1)[0]
            powers.append(f"{curve.label} {written(power, 'z.2f')}")
    sentence = tr(
        "Regret grows like T to this power: {powers}. A logarithm's power sinks towards 0.", powers=in_a_row(powers)
    )
    return sentence if powers else ""


def _worst_cases(sweep: Sweep, series: list[Series]) -> str:
    if not series:
        return ""
    safest = min(series, key=lambda curve: curve.y.max())
    return tr(
        "{player} has the best worst case: regret {regret}, at {quantity} {value}.",
        player=safest.label,
        regret=amount(safest.y.max()),
        quantity=sweep.dial.noun,
        value=amount(safest.x[safest.y.argmax()]),
    )


def _best_setting(sweep: Sweep, index: int) -> tuple[str, list[Series]]:
    algorithm, truth = sweep.scenario.players[index].algorithm, bounds.truth_of(sweep.scenario)
    if (
        algorithm.best_setting
        and sweep.dial.key == f"{index}.{algorithm.parameters[0].name}"
        and truth
        and (exact := algorithm.best_setting(sweep.scenario.briefing, truth, sweep.values))
    ):
        sentence, curve = exact
        words, heading = tr(curve.label, player=tr(algorithm.label)), curve.label.format(player=algorithm.label)
        return sentence, [Series(words, None, curve.x, curve.y, guide=True, heading=heading)]
    if np.isnan(sweep.regret[index]).all():  # a sketch finishes no long game
        return "", []
    point = int(np.nan_to_num(sweep.regret[index], nan=np.inf).argmin())
    return tr(
        "Of the values tried, {quantity} = {value} has the least regret, {regret}.",
        quantity=sweep.dial.noun,
        value=amount(sweep.values[point]),
        regret=amount(sweep.regret[index, point]),
    ), []
