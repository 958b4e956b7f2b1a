"""What a machine shows, worked out from one player's view of a game."""

from typing import NamedTuple

from slotlab.model.game import Game
from slotlab.model.track import Track
from slotlab.model.words import amount, counted, percent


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
        reward = self.recent[-1]
        return f"{amount(reward, signed=True)} coin{'' if abs(reward) == 1 else 's'}" if reward else "No win"

    @property
    def description(self) -> str:
        """The whole face in words."""
        parts = [self.record, f"average {self.average}, last pull {self.payout}" if self.pulls else ""]
        return ", ".join(filter(None, parts)) + (f". {self.truth}" if self.truth else "")

    def spell(self, mean: float) -> str:
        return percent(mean) if self.win_or_lose else amount(mean)


def faces(game: Game, track: Track, rounds: int, revealed: bool) -> list[Face]:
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
    ]
