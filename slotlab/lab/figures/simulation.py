"""Figures of one simulation."""

from collections.abc import Sequence

import numpy as np

from slotlab.lab.figures.figure import Figure, Series, top_below_runaways
from slotlab.lab.figures.theory import Theory
from slotlab.lab.results import Z95, PlayerResult, Results
from slotlab.model.regret import Floats
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, percent, told_apart

BANDS = {  # these are also headings in exports, which no catalogue changes
    "error": tr_later("95% interval of the average"),
    "half": tr_later("middle half of games"),
    "most": tr_later("middle 90% of games"),
}
_LEVELS = {"half": (0.25, 0.75), "most": (0.05, 0.95)}
_BINS = 60


def regret_figure(results: Results, band: str = "error", theory: Sequence[Theory] = ()) -> Figure:
    t, guides = results.rounds.astype(float), [each.series for each in theory]
    series, columns = [], [("round", t.tolist())]
    ends = told_apart([result.regret for result in results.players])
    for index, result in enumerate(results.players):
        low, high = _band(result, band)
        series.append(Series(result.label, index, t, result.curve, ends[index], (low, high)))
        names = (result.player, f"{result.player} low, {BANDS[band]}", f"{result.player} high, {BANDS[band]}")
        columns += zip(names, (result.curve.tolist(), low.tolist(), high.tolist()), strict=True)
    columns += [(guide.heading, np.interp(t, guide.x, guide.y, left=np.nan).tolist()) for guide in guides]
    columns.append(("sigma told to players", [results.sigma] * len(t)))
    title = tr_n("Regret, average of {count:,} game", "Regret, average of {count:,} games", results.runs)
    caption = " ".join(filter(None, [leader_sentence(results), *(each.caveat for each in theory)]))
    return figure_of(results, title, caption, [*series, *guides], columns)._replace(y_top=top_below_runaways(series))


def spread_figure(results: Results) -> Figure:
    """A histogram for each player. Heights are square roots, so that rare disasters can be seen."""
    finals = [result.final_regrets for result in results.players]
    edges = np.linspace(0, max(float(final.max()) for final in finals) * (1 + 1e-9) or 1, _BINS + 1)
    series, columns = [], [("regret from", edges[:-1].tolist()), ("regret to", edges[1:].tolist())]
    medians, tails = np.transpose([result.quantiles([0.5, 0.95]) for result in results.players])
    for index, (result, tail) in enumerate(zip(results.players, told_apart(tails.tolist()), strict=True)):
        shares = np.histogram(result.final_regrets, _BINS, (0, edges[-1]))[0] / results.runs
        base = np.full(2 * _BINS + 2, len(finals) - 1.0 - index)
        y = base + np.concatenate([[0], np.sqrt(shares / shares.max()).repeat(2) * 0.8, [0]])
        series.append(Series(result.label, index, edges.repeat(2), y, f"{percent(0.95)} ≤ {tail}", (base, y)))
        columns.append((f"{result.player} share of games", shares.tolist()))
    risky = int(np.argmax(tails - medians))
    caption = tr(
        "{player} varies most: half of its games end at or under {median}, but 1 in 20 reaches {tail}. "
        "Heights are square roots, to show rare games.",
        player=results.players[risky].label,
        median=amount(medians[risky]),
        tail=amount(tails[risky]),
    )
    title = tr_n("Final regret in {count:,} game", "Final regret in each of {count:,} games", results.runs)
    return figure_of(results, title, caption, series, columns)._replace(x_unit=tr("regret"), y_scale="none", x_end=0)


def best_machine_figure(results: Results) -> Figure:
    t = results.rounds.astype(float)
    ends = told_apart([result.best_share[-1] for result in results.players], percent)
    series = [Series(r.label, i, t, r.best_share, ends[i]) for i, r in enumerate(results.players)]
    columns = [("round", t.tolist()), *((r.player, r.best_share.tolist()) for r in results.players)]
    surest = max(series, key=lambda curve: curve.y[-1])
    caption = tr("{player} makes {share} of its pulls on the best machine.", player=surest.label, share=surest.value)
    title = tr_n(
        "Pulls on the best machine so far, average of {count:,} game",
        "Pulls on the best machine so far, average of {count:,} games",
        results.runs,
    )
    return figure_of(results, title, caption, series, columns)._replace(y_scale="percent")


def leader_sentence(results: Results) -> str:
    first, *others = results.ranking
    leader = results.players[first]
    if not others or results.runs < 2:
        return tr("{player} ends with regret {regret}.", player=leader.label, regret=amount(leader.regret))
    names, (lead, margin) = (
        {"player": leader.label, "rival": results.players[others[0]].label},
        results.difference(others[0], first),
    )
    if lead <= margin:
        return tr("{player} and {rival} have the least regret, and are too close to call.", **names)
    written = f"{amount(lead)} ± {amount(margin)}" if margin > lead * 1e-9 else amount(lead)
    return tr("{player} has the least regret: {lead} less than {rival}.", lead=written, **names)


def figure_of(
    results: Results, title: str, caption: str, series: list[Series], columns: Sequence[tuple[str, list[float]]]
) -> Figure:
    players, told = results.scenario.players, results.scenario.briefing.in_words
    return Figure(title, caption, players, series, tr("pulls"), columns, x_end=results.pulls, assumption=told)


def _band(result: PlayerResult, band: str) -> tuple[Floats, Floats]:
    if band == "error":
        margin = Z95 * np.nan_to_num(result.curve_stderr)
        return result.curve - margin, result.curve + margin
    ordered = np.sort(result.sample_curves.T)  # much quicker than np.quantile
    low, high = (ordered[:, round(level * (ordered.shape[1] - 1))] for level in _LEVELS[band])
    return low, high
