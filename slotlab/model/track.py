"""One player's pulls in one game, with running totals so that a curve costs the same at any length."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slotlab.model import regret
from slotlab.model.deal import Deal
from slotlab.model.regret import Floats
from slotlab.model.tally import Tally

RECENT = 14  # rewards remembered for each machine's display
_LANDMARK = 8192  # rounds between remembered tallies, so that looking back costs the same anywhere in a game


class Track:
    def __init__(self, deal: Deal, horizon: int) -> None:
        self._deal = deal
        self._machines = np.zeros(horizon, np.uint8)
        self._rewards = np.zeros(horizon)
        self._coins = np.zeros(horizon + 1)  # these two are indexed by rounds played
        self._pseudo = np.zeros(horizon + 1)
        self.tally = Tally.empty(len(deal.means))
        self._landmarks = [Tally.empty(len(deal.means))]

    def __len__(self) -> int:
        return self.tally.rounds

    @property
    def machines(self) -> NDArray[np.uint8]:
        return self._machines[: len(self)]

    @property
    def rewards(self) -> Floats:
        return self._rewards[: len(self)]

    def pull(self, machine: int) -> float:
        reward = self._deal.pay(machine, self.tally.pulls[machine] + 1)
        done = self.tally.rounds
        self._machines[done] = machine
        self._rewards[done] = reward
        self._coins[done + 1] = self._coins[done] + reward
        self._pseudo[done + 1] = self._pseudo[done] + self._deal.gaps[machine]
        self.tally.add(machine, reward)
        return reward

    def restore(self, machines: NDArray[np.integer[Any]], rewards: Floats) -> None:
        """Takes on pulls that were made elsewhere, while it is still empty."""
        rounds = len(machines)
        self._machines[:rounds] = machines
        self._rewards[:rounds] = rewards
        np.cumsum(rewards, out=self._coins[1 : rounds + 1])
        np.cumsum(regret.by_round(self._deal.gaps, machines), out=self._pseudo[1 : rounds + 1])
        self.tally = self._count(rounds)

    def tally_at(self, rounds: int) -> Tally:
        return self.tally if rounds == len(self) else self._count(rounds)

    def recent(self, machine: int, rounds: int) -> tuple[float, ...]:
        """The machine's latest rewards after this many rounds, oldest first."""
        for start in (max(0, rounds - _LANDMARK), 0):
            pulled = start + (self._machines[start:rounds] == machine).nonzero()[0][-RECENT:]
            if not start or len(pulled) >= min(RECENT, self.tally.pulls[machine]):
                break
        return tuple(self._rewards[pulled].tolist())

    def coins(self, rounds: int) -> float:
        return float(self._coins[rounds])

    def coins_at(self, rounds: ArrayLike) -> Floats:
        return self._coins.take(np.asarray(rounds, np.intp))

    def realised_regret(self, rounds: ArrayLike) -> Floats:
        return regret.realised(self._deal.best_mean, rounds, self.coins_at(rounds))

    def pseudo_regret(self, rounds: ArrayLike) -> Floats:
        return self._pseudo.take(np.asarray(rounds, np.intp))

    def _count(self, rounds: int) -> Tally:
        while len(self._landmarks) <= rounds // _LANDMARK:
            self._landmarks.append(self._count_on(self._landmarks[-1], len(self._landmarks) * _LANDMARK))
        return self._count_on(self._landmarks[rounds // _LANDMARK], rounds)

    def _count_on(self, earlier: Tally, rounds: int) -> Tally:
        machines = np.append(np.arange(len(earlier.pulls)), self._machines[earlier.rounds : rounds])
        rewards = self._rewards[earlier.rounds : rounds]
        # bincount adds in order, so these equal the running sums to the last bit.
        return Tally(
            np.bincount(machines, np.append(earlier.pulls, np.ones_like(rewards))).astype(int).tolist(),
            np.bincount(machines, np.append(earlier.totals, rewards)).tolist(),
            np.bincount(machines, np.append(earlier.squares, rewards * rewards)).tolist(),
            rounds,
            int(self._machines[rounds - 1]) if rounds else None,
        )
