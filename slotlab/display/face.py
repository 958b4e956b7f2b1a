"""What a machine shows, worked out from one player's view of a game."""

from collections.abc import Container
from itertools import permutations
from typing import NamedTuple

from slotlab.model.game import Game
from slotlab.model.history import Tally
from slotlab.model.track import Track
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, payout, percent, told_apart

_LOSSES = list(permutations((1, 2, 3)))  # no winning symbol and no pair, so never a near miss


class Face(NamedTuple):
    """Everything that is drawn or spoken on one machine."""

    number: int
    win_or_lose: bool  # the same for every machine in a game, so that the look gives nothing away
    pulls: int = 0
    total: float = 0
    recent: tuple[float, ...] = ()
    latest: bool = False  # the player's last pull was here
    best: bool = False
    average: str = ""  # these two are written to differ from the other machines'
    true_mean: str = ""  # empty until it may be known

    @property
    def record(self) -> str:
        if not self.pulls:
            return tr("Not tried yet")
        if self.win_or_lose:
            return tr("{wins:,.0f} won of {pulls:,}", wins=self.total, pulls=self.pulls)
        return tr_n("{count:,} pull", "{count:,} pulls", self.pulls)

    @property
    def truth(self) -> str:
        if not self.true_mean:
            return ""
        if self.win_or_lose:
            message = tr_later("Best odds {mean}") if self.best else tr_later("True odds {mean}")
        else:
            message = tr_later("Best average {mean}") if self.best else tr_later("True average {mean}")
        return tr(message, mean=self.true_mean)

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
        seen = self.record
        if self.pulls:
            message = tr_later("{record}, average {average}, last pull {payout}")
            seen = tr(message, record=seen, average=self.average, payout=self.payout)
        return tr("{seen}. {truth}", seen=seen, truth=self.truth) if self.truth else seen


def faces(game: Game, track: Track, rounds: int, revealed: bool, only: Container[int] | None = None) -> list[Face]:
    """In the order on screen. `only` picks machines."""
    seen, win_or_lose = track.tally_at(rounds), game.scenario.briefing.win_or_lose
    averages = written_averages(seen, win_or_lose)
    write, gaps = percent if win_or_lose else amount, game.deal.gaps_at(rounds)
    truths = told_apart(game.deal.means_at(rounds).tolist(), write) if revealed else [""] * len(averages)
    return [
        Face(
            position + 1,
            win_or_lose,
            seen.pulls[machine],
            seen.totals[machine],
            track.recent(machine, rounds),
            machine == seen.last,
            revealed and not gaps[machine],
            averages[machine],
            truths[machine],
        )
        for position, machine in enumerate(game.order)
        if only is None or machine in only
    ]


def written_averages(seen: Tally, win_or_lose: bool) -> list[str]:
    """Empty for a machine that has not been tried."""
    averages = [total / pulls for total, pulls in zip(seen.totals, seen.pulls, strict=True) if pulls]
    texts = iter(told_apart(averages, percent if win_or_lose else amount))
    return [next(texts) if pulls else "" for pulls in seen.pulls]
