"""The figure of a sweep."""

import numpy as np

from slotlab.lab.figures.figure import Figure, Series
from slotlab.lab.results import Z95
from slotlab.lab.sweep import Sweep
from slotlab.model import bounds
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, told_apart


def sweep_figure(sweep: Sweep) -> Figure:
    dial, players = sweep.dial, sweep.scenario.players
    series, columns = [], [(dial.label, sweep.values.tolist())]
    for index, player in enumerate(players):
        known = ~np.isnan(sweep.regret[index])
        y, margin = sweep.regret[index, known], Z95 * np.nan_to_num(sweep.stderr[index, known])
        label = tr(player.algorithm.label) if index == dial.player else player.label
        if known.any():
            series.append(Series(label, index, sweep.values[known], y, band=(y - margin, y + margin)))
        name = player.algorithm.name if index == dial.player else player.spelling
        columns += [(name, sweep.regret[index].tolist()), (f"{name} stderr", sweep.stderr[index].tolist())]
    ends = told_apart([curve.y[-1] for curve in series])
    series = [curve._replace(value=end) for curve, end in zip(series, ends, strict=True)]
    if dial.key == "pulls":
        caption = _growth(series)
    elif dial.player is None:
        caption = _worst_cases(sweep, series)
    else:
        caption, exact = _best_setting(sweep, dial.player)
        series += exact
        columns += [(guide.label, guide.y.tolist()) for guide in exact]
    title = tr_n(
        "Final regret against {quantity}, average of {count:,} game",
        "Final regret against {quantity}, average of {count:,} games",
        sweep.runs,
        quantity=dial.noun,
    )
    told = {dial.turn(sweep.scenario, value).briefing.in_words for value in sweep.values[[0, -1]].tolist()}
    assumption = told.pop() if len(told) == 1 else tr("Players are told each game's own σ")
    return Figure(
        title, caption, players, series, dial.noun, columns, dial.log, _needs_log(sweep), assumption=assumption
    )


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
            powers.append(f"{curve.label} {power:z.2f}")
    sentence = tr(
        "Regret grows like T to this power: {powers}. A logarithm's power sinks towards 0.", powers=", ".join(powers)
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
        and truth
        and (exact := algorithm.best_setting(sweep.scenario.briefing, truth, sweep.values))
    ):
        sentence, curve = exact
        return sentence, [Series(tr(curve.label, player=tr(algorithm.label)), None, curve.x, curve.y, guide=True)]
    if np.isnan(sweep.regret[index]).all():  # a sketch finishes no long game
        return "", []
    point = int(np.nan_to_num(sweep.regret[index], nan=np.inf).argmin())
    return tr(
        "Of the values tried, {quantity} = {value} has the least regret, {regret}.",
        quantity=sweep.dial.noun,
        value=amount(sweep.values[point]),
        regret=amount(sweep.regret[index, point]),
    ), []
