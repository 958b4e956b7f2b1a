"""What many runs add up to."""

from dataclasses import dataclass
from math import isnan, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slotlab.lab.batch import Counts
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import pack_scenario, unpack_scenario
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, percent, told_apart

Z95 = 1.959964  # standard errors on each side of a 95% interval
_ROUNDING = 1e-9  # of a sum of gaps
SAMPLE_RUNS = 2_000  # only these give their whole curves, so that memory does not grow with runs × pulls


@dataclass(frozen=True)
class PlayerResult:
    """One player's pseudo-regret over the runs. Curves have a value for each of `Results.rounds`."""

    player: str
    label: str
    curve: Floats  # the mean over runs
    curve_stderr: Floats
    final_regrets: Floats  # one for each run
    stuck: NDArray[np.bool_]  # for each run: one worse machine got most of its pulls
    pulls_per_machine: Floats
    best_share: Floats  # a curve: of the pulls so far, the share made on a best machine
    pulls_made: Floats  # a curve: the mean pulls so far, which is below the round only if games may end early
    sample_curves: Floats  # of the first SAMPLE_RUNS runs
    note: str  # says why, if it ran interpreted

    @property
    def regret(self) -> float:
        return float(self.curve[-1])

    @property
    def stderr(self) -> float:
        """NaN after a single run."""
        return float(self.curve_stderr[-1])

    def __repr__(self) -> str:
        return f"<{self.player}: regret {with_margin(amount(self.regret), Z95 * self.stderr)}>"

    def quantiles(self, levels: ArrayLike) -> Floats:
        """Of the final regret, over all runs."""
        return np.asarray(np.quantile(self.final_regrets, np.asarray(levels, float)), float)


class Difference(NamedTuple):
    """How much more regret one player has than another."""

    mean: float
    margin: float  # the half-width of its 95% confidence interval

    @property
    def is_tie(self) -> bool:
        """Whether luck could explain it. One run has no interval, and ties only if it is level."""
        return abs(self.mean) <= (0 if isnan(self.margin) else self.margin) + _ROUNDING


@dataclass(frozen=True)
class Results:
    """Every player's runs of one scenario. It prints as a table, and it pickles."""

    scenario: Scenario
    seed: int
    runs: int
    rounds: Counts
    players: tuple[PlayerResult, ...]

    @property
    def pulls(self) -> int:
        return self.scenario.pulls

    @property
    def sigma(self) -> float:
        """The scale of the rewards that players are told."""
        return self.scenario.briefing.sigma

    @property
    def heading(self) -> str:
        sizes = (
            tr_n("{count:,} machine", "{count:,} machines", len(self.scenario.machines)),
            tr_n("{count:,} pull", "{count:,} pulls", self.pulls),
            tr_n("{count:,} game", "{count:,} games", self.runs),
            tr("seed {seed}", seed=self.seed),
        )
        return f"{tr(self.scenario.title)}: {', '.join(sizes)}"

    @property
    def ranking(self) -> list[int]:
        """The players' indexes, least regret first."""
        return sorted(range(len(self.players)), key=lambda index: self.players[index].regret)

    def difference(self, first: int, second: int) -> Difference:
        """How much more regret the first player has. They shared each run's luck, so runs are compared in pairs."""
        each = self.players[first].final_regrets - self.players[second].final_regrets
        spread = float(each.std(ddof=1)) if self.runs > 1 else nan
        return Difference(float(each.mean()), Z95 * spread / sqrt(self.runs))

    def __repr__(self) -> str:
        players, leader = self.players, self.ranking[0]
        regrets = told_apart([result.regret for result in players])
        differences = (self.difference(index, leader) for index in range(len(players)))
        behind = [with_margin(amount(mean), margin) for mean, margin in differences]
        columns = {
            tr("Player"): [result.player for result in players],
            tr("Regret"): [with_margin(text, Z95 * r.stderr) for text, r in zip(regrets, players, strict=True)],
            tr("Median"): told_apart([float(result.quantiles(0.5)) for result in players]),
            "95% ≤": told_apart([float(result.quantiles(0.95)) for result in players]),
            tr("On best"): told_apart([result.best_share[-1] for result in players], percent),
            tr("Behind the leader"): [*behind[:leader], "", *behind[leader + 1 :]],
        }
        lines = [
            self.heading,
            "",
            *aligned(columns),
            "",
            tr("Regret has luck removed. ± is a 95% interval; differences are paired by game."),
            f"{self.scenario.briefing.in_words}.",
        ]
        return "\n".join(lines)

    def __reduce__(self) -> tuple[Any, ...]:
        """A scenario holds functions, which do not pickle, so it travels as its spellings."""
        return _unpickled, (pack_scenario(self.scenario), self.seed, self.runs, self.rounds, self.players)


def _unpickled(scenario: str, *fields: Any) -> Results:
    return Results(unpack_scenario(scenario), *fields)


def aligned(columns: dict[str, list[str]], left: tuple[int, ...] = (0,)) -> list[str]:
    """The lines of a table, given its cells by heading. The columns numbered in `left` are words, and not numbers."""
    padded = []
    for number, (heading, cells) in enumerate(columns.items()):
        width, pad = max(map(len, [heading, *cells])), str.ljust if number in left else str.rjust
        padded.append([pad(cell, width) for cell in (heading, *cells)])
    return ["   ".join(row).rstrip() for row in zip(*padded, strict=True)]


def with_margin(value: str, margin: float) -> str:
    return value if isnan(margin) else f"{value} ± {amount(margin)}"
