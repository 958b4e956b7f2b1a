"""How machines change during a game, and how a game may end early.

Like all luck, a world's is a function of the seed. Each function here also takes an array of seeds.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd, log1p, sqrt
from typing import Any, NamedTuple

import numpy as np

from slotlab.model import luck
from slotlab.model.kinds import BERNOULLI, GAUSSIAN
from slotlab.model.machines import Machine
from slotlab.model.regret import Floats
from slotlab.text.errors import InputError
from slotlab.text.messages import tr


class Change(NamedTuple):
    """New values from some pull on. That pull is drawn from `first` to `last`."""

    first: int
    last: int
    machines: tuple[Machine, ...] = ()  # with none, the machines trade places


class World(NamedTuple):
    """By default, nothing changes and every pull is played."""

    changes: tuple[Change, ...] = ()
    drift: float = 0.0  # the sd of the step that each mean takes after every pull
    stop_chance: float = 0.0  # that the game ends, after each pull

    @property
    def moves(self) -> bool:
        return bool(self.changes or self.drift)

    def check(self, machines: Sequence[Machine]) -> None:
        kinds = {machine.kind for machine in (*machines, *self.later_machines)}
        if self.moves and kinds not in ({BERNOULLI}, {GAUSSIAN}):
            raise InputError(tr("Machines that change or drift must all be win-or-lose, or all Gaussian."))
        for change in self.changes:
            if len(change.machines) not in (0, len(machines)):
                counts = {"named": len(change.machines), "count": len(machines)}
                raise InputError(tr("A change names {named} of the game's machines, and there are {count}.", **counts))
            if self.drift and not change.machines:
                raise InputError(tr("With drift, each change must name its machines."))
        if any(earlier.last >= later.first for earlier, later in pairwise(self.changes)):
            raise InputError(tr("Each change must come after the one before it."))

    @property
    def later_machines(self) -> list[Machine]:
        return [machine for change in self.changes for machine in change.machines]

    def stretched(self, times: float) -> "World":
        """The same story, told over that many times the pulls."""
        changes = (Change(round(first * times), round(last * times), to) for first, last, to in self.changes)
        return World(tuple(changes), self.drift / sqrt(times), self.stop_chance / times)

    def length(self, seed: Any, cap: int) -> Any:
        """The pulls that the game will have: a geometric draw."""
        if not 0 < self.stop_chance < 1:
            return np.full(np.shape(seed), 1 if self.stop_chance else cap, np.int64)
        chance = luck.uniform(luck.draw(luck.stream(seed, luck.ENDING), 1))
        return np.minimum(cap, 1 + np.log(chance) // log1p(-self.stop_chance)).astype(np.int64)

    def stages(self, seed: Any, values: Floats) -> tuple[Any, Floats]:
        """The pull at which each stretch between changes starts, and its values: machines × (first, last) × seeds."""
        key, count = luck.stream(seed, luck.CHANGES), len(values)
        turns = np.array([step for step in range(1, count) if gcd(step, count) == 1])  # each of these moves the best
        starts, stages = [np.ones(np.shape(seed), np.int64)], [values]
        for number, (first, last, machines) in enumerate(self.changes, start=1):
            when, how_far = (luck.uniform(luck.draw_for(key, number, n)) for n in (1, 2))
            starts.append(np.asarray(first + when * (last - first + 1), np.int64))
            stage = np.empty_like(values)
            for index, machine in enumerate(machines):
                drawn = machine.values(seed, number * count + index)
                stage[index, 0], stage[index, 1] = drawn[0], drawn[-1]
            if not machines:
                places = np.add.outer(np.arange(count), turns[np.asarray(how_far * len(turns), int)]) % count
                stage = np.take_along_axis(stages[-1], places[:, None], axis=0)
            stages.append(stage)
        return np.array(starts), np.array(stages)


FIXED = World()


def reflected(walk: Any) -> Any:
    """A walk folded into [0, 1], which is the same as one that bounces off both ends."""
    return abs(walk - 2 * np.floor(walk / 2 + 0.5))
