"""One player's game: their pulls, and what those came to."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slotlab.model import regret
from slotlab.model.deal import Deal
from slotlab.model.history import History
from slotlab.model.regret import Floats


class Track(History):
    """A history on a deal, with running totals so that a curve costs the same at any length."""

    def __init__(self, deal: Deal, horizon: int) -> None:
        super().__init__(len(deal.means), horizon)
        self._deal = deal
        self._coins = np.zeros(horizon + 1)  # these two are indexed by rounds played
        self._pseudo = np.zeros(horizon + 1)

    def pull(self, machine: int) -> float:
        reward, done = self._deal.pay(machine, self.tally.pulls[machine] + 1, len(self) + 1), self.tally.rounds
        self._coins[done + 1] = self._coins[done] + reward
        self._pseudo[done + 1] = self._pseudo[done] + self._deal.gap(machine, done + 1)
        self.add(machine, reward)
        return reward

    def restore(self, machines: NDArray[np.integer[Any]], rewards: Floats) -> None:
        """Takes on pulls that were made elsewhere, while it is still empty."""
        self.extend(machines, rewards)
        np.cumsum(rewards, out=self._coins[1 : len(self) + 1])
        np.cumsum(self._deal.gaps_of(machines), out=self._pseudo[1 : len(self) + 1])

    def coins(self, rounds: int) -> float:
        return float(self._coins[rounds])

    def coins_at(self, rounds: ArrayLike) -> Floats:
        return self._coins.take(np.asarray(rounds, np.intp))

    def realised_regret(self, rounds: ArrayLike) -> Floats:
        return regret.realised(self._deal.best_coins(rounds), self.coins_at(rounds))

    def pseudo_regret(self, rounds: ArrayLike) -> Floats:
        return self._pseudo.take(np.asarray(rounds, np.intp))
