"""Figures of one simulation."""

from collections.abc import Sequence

import numpy as np

from slotlab.lab.figures.figure import Figure, Series
from slotlab.lab.results import Z95, PlayerResult, Results
from slotlab.model import bounds
from slotlab.model.regret import Floats
from slotlab.text.numbers import amount, counted, listed, percent, told_apart

BANDS = {
    "error": "95% interval of the average",
    "half": "middle half of games",
    "most": "middle 90% of games",
}
_LEVELS = {"half": (0.25, 0.75), "most": (0.05, 0.95)}
_BINS = 60


def regret_figure(results: Results, band: str = "error", theory: Sequence[Series] = ()) -> Figure:
    t = results.rounds.astype(float)
    series, columns = [], [("round", t.tolist())]
    ends = told_apart([result.regret for result in results.players])
    for index, result in enumerate(results.players):
        low, high = _band(result, band)
        series.append(Series(result.label, index, t, result.curve, ends[index], (low, high)))
        names = (result.player, f"{result.player} low, {BANDS[band]}", f"{result.player} high, {BANDS[band]}")
        columns += zip(names, (result.curve.tolist(), low.tolist(), high.tolist()), strict=True)
    columns += [(guide.label, np.interp(t, guide.x, guide.y, left=np.nan).tolist()) for guide in theory]
    columns.append(("sigma told to players", [results.sigma] * len(t)))
    title = f"Regret, average of {counted(results.runs, 'game')}"
    caption = " ".join(filter(None, [leader_sentence(results), _about_theory(results, theory)]))
    players, told = results.scenario.players, results.scenario.briefing.in_words
    return Figure(title, caption, players, [*series, *theory], "pulls", columns, assumption=told)


def spread_figure(results: Results) -> Figure:
    """A histogram for each player. Heights are square roots, so that rare disasters can be seen."""
    finals = [result.final_regrets for result in results.players]
    edges = np.linspace(0, max(float(final.max()) for final in finals) * (1 + 1e-9) or 1, _BINS + 1)
    series, columns = [], [("regret from", edges[:-1].tolist()), ("regret to", edges[1:].tolist())]
    tails = [float(result.quantiles(0.95)) for result in results.players]
    written = told_apart(tails)
    for index, result in enumerate(results.players):
        shares = np.histogram(result.final_regrets, _BINS, (0, edges[-1]))[0] / results.runs
        base = np.full(2 * _BINS + 2, len(finals) - 1.0 - index)
        y = base + np.concatenate([[0], np.sqrt(shares / shares.max()).repeat(2) * 0.8, [0]])
        series.append(Series(result.label, index, edges.repeat(2), y, f"95% ≤ {written[index]}", (base, y)))
        columns.append((f"{result.player} share of games", shares.tolist()))
    medians = [float(result.quantiles(0.5)) for result in results.players]
    risky = int(np.argmax(np.subtract(tails, medians)))
    caption = (
        f"{results.players[risky].label} varies most: half of its games end at or under {amount(medians[risky])}, "
        f"but 1 in 20 reaches {amount(tails[risky])}. Heights are square roots, to show rare games."
    )
    title = f"Final regret in each of {counted(results.runs, 'game')}"
    return Figure(title, caption, results.scenario.players, series, "regret", columns, y_scale="none")


def best_machine_figure(results: Results) -> Figure:
    t = results.rounds.astype(float)
    ends = told_apart([result.best_share[-1] for result in results.players], percent)
    series = [Series(r.label, i, t, r.best_share, ends[i]) for i, r in enumerate(results.players)]
    columns = [("round", t.tolist()), *((r.player, r.best_share.tolist()) for r in results.players)]
    surest = max(results.players, key=lambda result: result.best_share[-1])
    caption = f"{surest.label} makes {percent(surest.best_share[-1])} of its pulls on the best machine."
    title = f"Pulls on the best machine so far, average of {counted(results.runs, 'game')}"
    return Figure(title, caption, results.scenario.players, series, "pulls", columns, y_scale="percent")


def leader_sentence(results: Results) -> str:
    first, *others = results.ranking
    leader = results.players[first]
    if not others or results.runs < 2:
        return f"{leader.label} ends with regret {amount(leader.regret)}."
    rival, (lead, margin) = results.players[others[0]], results.difference(others[0], first)
    if lead <= margin:
        return f"{leader.label} and {rival.label} have the least regret, and are too close to call."
    doubt = f" ± {amount(margin)}" if margin > lead * 1e-9 else ""
    return f"{leader.label} has the least regret: {amount(lead)}{doubt} less than {rival.label}."


def _band(result: PlayerResult, band: str) -> tuple[Floats, Floats]:
    if band == "error":
        margin = Z95 * np.nan_to_num(result.curve_stderr)
        return result.curve - margin, result.curve + margin
    ordered = np.sort(result.sample_curves.T)  # much quicker than np.quantile
    low, high = (ordered[:, round(level * (ordered.shape[1] - 1))] for level in _LEVELS[band])
    return low, high


def _about_theory(results: Results, theory: Sequence[Series]) -> str:
    gaps = bounds.fixed_gaps(results.scenario)
    worst = np.inf if gaps is None else gaps.max() * results.pulls
    notes = []
    if empty := [guide for guide in theory if "bound" in guide.label and guide.y[-1] >= worst]:
        sizes = listed([guide.value for guide in empty])
        notes.append(f"A bound of {sizes} says nothing here: the worst possible regret is {amount(worst)}.")
    if any(guide.label.startswith("Lai") for guide in theory):
        notes.append("Lai–Robbins is the eventual slope of the best players, not a floor.")
    return " ".join(notes)
