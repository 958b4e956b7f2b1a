"""The steps of the proof for UCB, measured on real pulls. docs/algorithms.md states them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slotlab.model.game import Game
from slotlab.model.players.algorithm import Plan
from slotlab.model.players.ucb import bound_on_widths, confidence_width, good_event_fails
from slotlab.model.regret import Floats

_confidence_widths = np.vectorize(confidence_width, otypes=[float])


class Chain(NamedTuple):
    """gap ≤ U − μ ≤ 2r, where U is the chosen machine's score. For a best machine, only gap ≤ U − μ is proved."""

    gap: float
    optimism: float
    width: float


class Proof:
    """Each step's quantities, for the rounds that UCB has played of one game."""

    def __init__(self, game: Game, auto: int) -> None:
        track, deal = game.auto_seats[auto].track, game.deal
        self.plan, self.gaps, self.rounds = game.autos[auto].plan, deal.gaps, len(track)
        self.holds = good_event_fails(self.plan, game.scenario.briefing.sigma) is not None  # the radius is wide enough
        # The union bound as it is taught. A sharper one is known, so a bound is proved even where this is 1.
        self.allowed = min(1.0, 2 * len(self.gaps) * self.plan.arguments[0]) if self.holds else 1.0
        self._radii = _first_radii(self.plan, self.rounds)
        machines, rewards = track.machines[: self.rounds], track.rewards[: self.rounds]
        self.failed_at = first_failures(self.plan, np.array(deal.means), machines, rewards, self._radii)

        gap = deal.gaps_of(machines)
        optimism, width = gap.copy(), gap.copy()  # a machine's first pull costs its gap
        for machine in range(len(deal.gaps)):
            pulled = np.flatnonzero(machines == machine)
            before, later = np.arange(1, len(pulled)), pulled[1:]
            radius = self._radii[later] / np.sqrt(before)
            optimism[later] = rewards[pulled].cumsum()[:-1] / before + radius - deal.means[machine]
            width[later] = 2 * radius
        self._each = np.array([gap, optimism, width])
        self._sums = np.pad(np.cumsum([gap, width], axis=1), ((0, 0), (1, 0)))

    def radius(self, t: int, pulls: int) -> float:
        return float(self._radii[t - 1] / np.sqrt(pulls))

    def chain(self, t: int) -> Chain:
        return Chain(*self._each[:, t - 1].tolist())

    def sums(self, rounds: ArrayLike) -> Floats:
        """Two rows: the sum of the gaps, which is the regret, and the sum of 2r."""
        return self._sums[:, np.asarray(rounds)]

    def closed_form(self, rounds: ArrayLike) -> Floats:
        """Above the sum of 2r."""
        return bound_on_widths(self.plan, self.gaps, np.asarray(rounds, float))


def first_failures(
    plan: Plan, means: Floats, machines: NDArray[Any], rewards: Floats, radii: Floats | None = None
) -> Floats:
    """For each machine, the first round in which its confidence bound failed, or infinity.

    `machines` and `rewards` have rounds along their last axis, and may have runs before it; `means` has the runs last.
    """
    rounds = machines.shape[-1]
    radii = _first_radii(plan, rounds) if radii is None else radii
    # A radius widens until its machine is pulled again, so a bound fails, if ever, in the first round that uses it.
    next_used = np.maximum(np.arange(2, rounds + 2), len(means) + 1)
    radius = radii[np.minimum(next_used, rounds + 1) - 1]
    best, failures = means.argmax(axis=0), []
    for machine, mean in enumerate(means):
        pulled = machines == machine
        pulls = np.maximum(pulled.cumsum(axis=-1), 1)
        luck = np.where(pulled, rewards, 0).cumsum(axis=-1) / pulls - np.expand_dims(mean, -1)
        misleading = np.where(np.expand_dims(best == machine, -1), -luck, luck)  # the best too low, or another too high
        failed = pulled & (misleading > radius / np.sqrt(pulls)) & (next_used <= rounds)
        failures.append(np.where(failed, next_used, np.inf).min(axis=-1, initial=np.inf))
    return np.array(failures)


def _first_radii(plan: Plan, rounds: int) -> Floats:
    """The radius after one pull, in rounds 1 to rounds + 1."""
    radii: Floats = plan.briefing.sigma * _confidence_widths(np.arange(1, rounds + 2), *plan.arguments)
    return radii
