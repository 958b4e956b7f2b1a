"""The machines of one game, with their ranges drawn: the truth that players are trying to find."""

from collections.abc import Sequence

from slotlab.model import luck, regret
from slotlab.model.machines import Machine


class Deal:
    """The machines' true values in one game, and what each pull of each will pay."""

    def __init__(self, machines: Sequence[Machine], seed: int, values: Sequence[Sequence[float]] | None = None) -> None:
        """A saved game gives the `values` that it drew."""
        self.seed = seed
        self.kinds = [machine.kind for machine in machines]
        self.values = values or [machine.values(seed, index) for index, machine in enumerate(machines)]
        self.means = [kind.mean(drawn) for kind, drawn in zip(self.kinds, self.values, strict=True)]
        self.best_mean = max(self.means)
        self.gaps = regret.gaps(self.means)
        self._key = luck.stream(seed, luck.REWARDS)

    @property
    def sds(self) -> list[float]:
        return [kind.sd(drawn) for kind, drawn in zip(self.kinds, self.values, strict=True)]

    def pay(self, machine: int, n: int) -> float:
        """What the n-th pull of a machine pays, whoever makes it."""
        return self.kinds[machine].pay(luck.draw_for(self._key, machine, n), self.values[machine])
