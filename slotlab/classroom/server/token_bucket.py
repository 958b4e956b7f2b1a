"""A token bucket."""

from time import monotonic


class Allowance:
    def __init__(self, most: float, each_second: float) -> None:
        self._most, self._rate = most, each_second
        self._left, self._counted = most, monotonic()

    def spend(self, cost: float = 1) -> bool:
        """False, and nothing is spent, if there is not enough."""
        now = monotonic()
        self._left, self._counted = min(self._most, self._left + (now - self._counted) * self._rate), now
        if enough := self._left >= cost:
            self._left -= cost
        return enough
