"""What a machine shows, worked out from one player's view of a game."""

from collections.abc import Container
from itertools import permutations
from typing import NamedTuple

from slotlab.model.game import Game
from slotlab.model.track import Track
from slotlab.model.words import amount, counted, payout, percent

_LOSSES = list(permutations((1, 2, 3)))  # no winning symbol and no pair, so never a near miss


class Face(NamedTuple):
    number: int
    win_or_lose: bool  # the same for every machine in a game, so that the look gives nothing away
    pulls: int = 0
    total: float = 0
    recent: tuple[float, ...] = ()
    latest: bool = False  # the player's last pull was here
    true_mean: float | None = None  # None until it may be known
    best: bool = False

    @property
    def record(self) -> str:
        if not self.pulls:
            return "Not tried yet"
        return f"{self.total:,.0f} won of {self.pulls:,}" if self.win_or_lose else counted(self.pulls, "pull")

    @property
    def average(self) -> str:
        return self.spell(self.total / self.pulls) if self.pulls else ""

    @property
    def truth(self) -> str:
        if self.true_mean is None:
            return ""
        measure = "odds" if self.win_or_lose else "average"
        return f"{'Best' if self.best else 'True'} {measure} {self.spell(self.true_mean)}"

    @property
    def payout(self) -> str:
        return payout(self.recent[-1])

    @property
    def won(self) -> bool:
        return bool(self.recent) and self.recent[-1] > 0

    @property
    def symbols(self) -> tuple[int, ...]:
        """Where each reel stops, as places in a skin's SYMBOLS."""
        return (0, 0, 0) if self.won else _LOSSES[(5 * self.pulls + self.number) % len(_LOSSES)]

    @property
    def shown_amount(self) -> str:
        """On the one reel of a machine that pays amounts."""
        return amount(self.recent[-1], signed=True) if self.recent else "?"

    @property
    def description(self) -> str:
        """The whole face in words."""
        parts = [self.record, f"average {self.average}, last pull {self.payout}" if self.pulls else ""]
        return ", ".join(filter(None, parts)) + (f". {self.truth}" if self.truth else "")

    def spell(self, mean: float) -> str:
        return percent(mean) if self.win_or_lose else amount(mean)


def faces(game: Game, track: Track, rounds: int, revealed: bool, only: Container[int] | None = None) -> list[Face]:
    """In the order on screen. `only` picks machines."""
    seen = track.tally_at(rounds)
    return [
        Face(
            position + 1,
            game.scenario.briefing.win_or_lose,
            seen.pulls[machine],
            seen.totals[machine],
            track.recent(machine, rounds),
            machine == seen.last,
            game.deal.means[machine] if revealed else None,
            revealed and not game.deal.gaps[machine],
        )
        for position, machine in enumerate(game.order)
        if only is None or machine in only
    ]
