"""Figures of what happens at each pull. They are differences between checkpoints, so the engine records no more."""

import numpy as np

from slotlab.lab.best_coins import best_coins
from slotlab.lab.figures.figure import Figure, Series
from slotlab.lab.figures.simulation import figure_of
from slotlab.lab.results import Results
from slotlab.model.regret import Floats
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, percent, told_apart

_STILL_GOING = 0.05  # a share of the games


def reward_figure(results: Results) -> Figure:
    """Luck removed: the best machine's mean, less the regret of that pull."""
    coins, dealt = best_coins(results.scenario, results.seed, results.runs, results.rounds)
    best = (np.diff(coins, prepend=0) / np.diff(results.rounds, prepend=0))[: len(_stretches(results))]
    rewards = [best - _per_pull(results, result.curve) for result in results.players]
    title = tr_n(
        "Reward at each pull, average of {count:,} game",
        "Reward at each pull, average of {count:,} games",
        results.runs,
    )
    figure, leader = _figure(results, title, rewards, told_apart([float(y[-1]) for y in rewards]))
    ceiling = Series(tr("Best machine"), None, leader.x, best, amount(best[-1]), guide=True)
    caption = tr("At the end, {player} wins most: {reward} a pull.", player=leader.label, reward=leader.value)
    if dealt < results.runs:
        caption += " " + tr("The height of all the curves is estimated from the first {count:,} games.", count=dealt)
    columns = [*figure.columns, ("best machine", best.tolist())]
    return figure._replace(caption=caption, series=[*figure.series, ceiling], columns=columns, y_reach=best.max())


def best_pull_figure(results: Results) -> Figure:
    shares = [_per_pull(results, result.best_share * result.pulls_made).clip(0, 1) for result in results.players]
    title = tr_n(
        "Chance that each pull is on the best machine, in {count:,} game",
        "Chance that each pull is on the best machine, in {count:,} games",
        results.runs,
    )
    figure, leader = _figure(results, title, shares, told_apart([float(y[-1]) for y in shares], percent))
    caption = tr(
        "At the end, {player} pulls the best machine most often: {share} of the time.",
        player=leader.label,
        share=leader.value,
    )
    return figure._replace(caption=caption, y_scale="percent")


def _per_pull(results: Results, so_far: Floats) -> Floats:
    """The average over the pulls since the checkpoint before."""
    pulls = _stretches(results)
    return np.diff(so_far, prepend=0)[: len(pulls)] / pulls


def _stretches(results: Results) -> Floats:
    """The mean pulls between checkpoints. If games may end early, it stops where few are still going."""
    pulls = np.diff(results.players[0].pulls_made, prepend=0)
    return pulls[pulls >= _STILL_GOING * np.diff(results.rounds, prepend=0)]


def _figure(results: Results, title: str, curves: list[Floats], ends: list[str]) -> tuple[Figure, Series]:
    """With no caption yet; and the series that ends highest."""
    t, players = results.rounds[: len(curves[0])].astype(float), results.players
    series = [Series(result.label, index, t, curves[index], ends[index]) for index, result in enumerate(players)]
    columns = [("from round", [1, *(t[:-1] + 1).tolist()]), ("to round", t.tolist())]
    columns += [(result.player, y.tolist()) for result, y in zip(players, curves, strict=True)]
    figure = figure_of(results, title, "", series, columns)
    return figure._replace(x_end=0) if results.scenario.world.stop_chance else figure, max(
        series, key=lambda curve: curve.y[-1]
    )
