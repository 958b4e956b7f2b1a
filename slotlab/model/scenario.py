"""A scenario: machines, pulls and players."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from slotlab.model import limits
from slotlab.model.briefing import Briefing, brief
from slotlab.model.deal import Deal
from slotlab.model.machines import Machine
from slotlab.model.players.player import Player
from slotlab.model.world import FIXED, World
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later, tr_n

OWN_TITLE = tr_later("Own set-up")
USUAL_INTRO = tr_later("Pull any machine. Find the one that pays best, and win as many coins as you can.")


@dataclass(frozen=True)
class Scenario:
    """Machines, a number of pulls and some auto-players. With a seed, it is a game."""

    title: str
    machines: tuple[Machine, ...]
    pulls: int
    players: tuple[Player, ...]
    seed: int | None = None  # None: a fresh one for each game
    intro: str = ""  # one sentence that tells the human what to do
    world: World = FIXED

    def __post_init__(self) -> None:
        self.world.check(self.machines)

    def deal(self, seed: int, values: Sequence[Sequence[float]] | None = None) -> Deal:
        return Deal(self.machines, seed, values, self.world, self.pulls)

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.machines, self.pulls, self.world)

    @cached_property
    def has_ranges(self) -> bool:
        return any(machine.lowest != machine.highest for machine in self.machines)

    @cached_property
    def too_steady(self) -> bool:
        """Whether some machine has so little luck that its regret after one pull would say if it is the best."""
        ends = [
            (machine, values)
            for machine in (*self.machines, *self.world.later_machines)
            for values in (machine.lowest, machine.highest)
        ]
        means = [machine.kind.mean(values) for machine, values in ends]
        return any(4 * m.kind.sd(values) <= max(means) - min(means) for m, values in ends if not m.win_or_lose)

    @property
    def typical_means(self) -> list[float]:
        """With every range at its middle."""
        return [(m.kind.mean(m.lowest) + m.kind.mean(m.highest)) / 2 for m in self.machines]

    def check_size(self, allowed: limits.Limits) -> None:
        if len(self.machines) > allowed.machines:
            size = tr_n("{count:,} machine", "{count:,} machines", len(self.machines))
            raise InputError(tr(allowed.sentence, size=size, limit=allowed.machines))
        if self.pulls > allowed.pulls:
            size = tr_n("{count:,} pull", "{count:,} pulls", self.pulls)
            raise InputError(tr(allowed.sentence, size=size, limit=allowed.pulls))
        if self.world.drift and self.pulls > (most := limits.DRIFT_STEPS // len(self.machines)):
            raise InputError(tr("With drift, these machines can be played for at most {most:,} pulls.", most=most))

    def check(self, allowed: limits.Limits) -> "Scenario":
        """Refuses a scenario that is too big, or that one of its players cannot play."""
        self.check_size(allowed)
        if allowed.needs_players and not self.players:
            raise InputError(tr("Name at least one auto-player."))
        for player in self.players:
            player.plan(self.briefing)
        return self

    def playable(self) -> tuple["Scenario", list[str]]:
        """Without the players that it does not suit, and with their reasons."""
        refusals = [player.refusal(self.briefing) for player in self.players]
        suited = (player for player, refusal in zip(self.players, refusals, strict=True) if not refusal)
        return replace(self, players=tuple(suited)), list(filter(None, refusals))
