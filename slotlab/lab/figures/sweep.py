"""The figure of a sweep."""

import numpy as np

from slotlab.lab.figures.figure import Figure, Series
from slotlab.lab.results import Z95
from slotlab.lab.sweep import Sweep
from slotlab.model import bounds
from slotlab.model.players.capped import CAPPED
from slotlab.text.numbers import amount, counted, told_apart


def sweep_figure(sweep: Sweep) -> Figure:
    dial, players = sweep.dial, sweep.scenario.players
    series, columns = [], [(dial.label, sweep.values.tolist())]
    for index, player in enumerate(players):
        known = ~np.isnan(sweep.regret[index])
        y, margin = sweep.regret[index, known], Z95 * np.nan_to_num(sweep.stderr[index, known])
        label = player.algorithm.label if index == dial.player else player.label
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
    name = dial.label if dial.player is not None else dial.label.lower()
    title = f"Final regret against {name}, average of {counted(sweep.runs, 'game')}"
    told = {dial.turn(sweep.scenario, value).briefing.in_words for value in sweep.values[[0, -1]].tolist()}
    assumption = told.pop() if len(told) == 1 else "Players are told each game's own σ"
    return Figure(title, caption, players, series, name, columns, dial.log, _needs_log(sweep), assumption=assumption)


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
    return (
        f"Regret grows like T to this power: {', '.join(powers)}. A logarithm's power sinks towards 0."
        if powers
        else ""
    )


def _worst_cases(sweep: Sweep, series: list[Series]) -> str:
    if not series:
        return ""
    safest = min(series, key=lambda curve: curve.y.max())
    where = f"{sweep.dial.label.lower()} {amount(safest.x[safest.y.argmax()])}"
    return f"{safest.label} has the best worst case: regret {amount(safest.y.max())}, at {where}."


def _best_setting(sweep: Sweep, index: int) -> tuple[str, list[Series]]:
    scenario, label = sweep.scenario, sweep.dial.label
    gaps, sd = bounds.fixed_gaps(scenario), bounds.common_sd(scenario)
    if scenario.players[index].algorithm is CAPPED and sd and gaps is not None and len(gaps) == 2 and gaps.any():
        gap, horizon = gaps.max(), scenario.pulls
        exact = np.array([bounds.capped_exact(gap, sd, int(m), horizon) for m in sweep.values])
        best = bounds.best_cap(gap, sd, horizon)
        caption = (
            f"The best M is {best:,}, with regret {amount(float(bounds.capped_exact(gap, sd, best, horizon)))}. "
            f"The usual bound suggests {bounds.cap_from_bound(gap, sd, horizon):,}. Both need the gap to be known."
        )
        return caption, [Series("Capped exact", None, sweep.values, exact, guide=True)]
    point = int(np.nan_to_num(sweep.regret[index], nan=np.inf).argmin())
    least = amount(sweep.regret[index, point])
    return f"Of the values tried, {label} = {amount(sweep.values[point])} has the least regret, {least}.", []
