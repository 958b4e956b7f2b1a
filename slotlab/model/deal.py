"""The machines of one game, with their ranges drawn: the truth that players are trying to find."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slotlab.model import luck, regret
from slotlab.model.kinds import BERNOULLI
from slotlab.model.machines import Machine
from slotlab.model.regret import Floats
from slotlab.model.world import FIXED, World, reflected


class Deal:
    """The machines' true values in one game, and what each pull of each will pay.

    `values`, `means` and `gaps` are those of the first pull. Where the machines move, ask for those of a round.
    """

    def __init__(
        self,
        machines: Sequence[Machine],
        seed: int,
        values: Sequence[Sequence[float]] | None = None,
        world: World = FIXED,
        pulls: int = 1,
    ) -> None:
        """A saved game gives the `values` that it drew."""
        self.seed, self.moves = seed, world.moves
        self.world_seed = seed  # of the path of the means, and of the last pull
        self.kinds = [machine.kind for machine in machines]
        self.values = values or [machine.values(seed, index) for index, machine in enumerate(machines)]
        self.means = [kind.mean(drawn) for kind, drawn in zip(self.kinds, self.values, strict=True)]
        self.gaps = regret.gaps(self.means)
        self._key = luck.stream(seed, luck.REWARDS)
        self._starts: Sequence[int] = [1]  # of each stage, through which the means hold still
        self._means, self._gaps = np.array([self.means]), self.gaps[None]  # stages × machines
        if self.moves:
            self._move(world, pulls)

    def with_luck(self, seed: int) -> "Deal":
        """The same world, with other rewards and shuffles."""
        other = copy(self)
        other.seed, other._key = seed, luck.stream(seed, luck.REWARDS)
        return other

    @property
    def sds(self) -> list[float]:
        return [kind.sd(drawn) for kind, drawn in zip(self.kinds, self.values, strict=True)]

    def pay(self, machine: int, n: int, t: int = 1) -> float:
        """What the n-th pull of a machine pays in round t, whoever makes it."""
        values = self.values[machine]
        if self.moves:
            values = (self._means.item(self._stage(t), machine), self._sds[bisect_right(self.changed_at, t)][machine])
        return self.kinds[machine].pay(luck.draw_for(self._key, machine, n), values)

    def gap(self, machine: int, t: int) -> float:
        """The pseudo-regret of pulling it in round t: how far it is below the best machine of that moment."""
        return self._gaps.item(self._stage(t), machine)

    def means_at(self, rounds: ArrayLike) -> Floats:
        """For one round, or a row for each of several. Round 0 counts as the first."""
        return self._means.take(self._stages(rounds), axis=0)

    def gaps_at(self, rounds: ArrayLike) -> Floats:
        return self._gaps.take(self._stages(rounds), axis=0)

    def means_of(self, machines: NDArray[np.integer[Any]], first: int = 1) -> Floats:
        """Of the machine pulled in each round, from round `first` on."""
        return np.asarray(self._means[self._stages(np.arange(first, first + len(machines))), machines])

    def gaps_of(self, machines: NDArray[np.integer[Any]]) -> Floats:
        return np.asarray(self._gaps[self._stages(np.arange(1, len(machines) + 1)), machines])

    def best_coins(self, rounds: ArrayLike) -> Floats:
        """What always pulling the best machine wins on average."""
        return self._summed(0, rounds) if self.moves else np.multiply(max(self.means), rounds, dtype=np.float64)

    def regret_at_random(self, rounds: ArrayLike) -> Floats:
        return self._summed(1, rounds) if self.moves else np.multiply(self.gaps.mean(), rounds)

    def _stage(self, t: int) -> int:
        return bisect_right(self._starts, t) - 1

    def _stages(self, rounds: ArrayLike) -> NDArray[np.intp]:
        later = np.maximum(rounds, 1)
        return (
            np.asarray(later if isinstance(self._starts, range) else np.searchsorted(self._starts, later, "right")) - 1
        )

    def _summed(self, row: int, rounds: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(rounds, float), self._ends, self._sums[row]))

    def _move(self, world: World, pulls: int) -> None:
        starts, stages = world.stages(self.seed, np.array([(drawn[0], drawn[-1]) for drawn in self.values]))
        starts, stages = starts[starts <= pulls], stages[starts <= pulls]
        self.changed_at: list[int] = starts[1:].tolist()
        self._starts, self._means, self._sds = starts.tolist(), stages[:, :, 0], stages[:, :, 1].tolist()
        if world.drift:
            places: Any = np.ogrid[: len(self.kinds), 1 : pulls + 1]
            bits = luck.draw_for(luck.stream(self.seed, luck.DRIFT), *(each.astype(np.uint64) for each in places))
            steps = world.drift * luck.normals(bits).T
            steps[starts - 1] = self._means
            walk = np.concatenate([stretch.cumsum(axis=0) for stretch in np.split(steps, starts[1:] - 1)])
            self._starts, self._means = range(1, pulls + 1), reflected(walk) if self.kinds[0] is BERNOULLI else walk
        self._gaps = regret.gaps(self._means.T).T
        self._ends = np.append(np.asarray(self._starts) - 1.0, pulls)
        each = np.array([self._means.max(axis=1), self._gaps.mean(axis=1)]) * np.diff(self._ends)
        self._sums = np.pad(each.cumsum(axis=1), ((0, 0), (1, 0)))
