"""A scenario: machines, pulls and players."""

from dataclasses import dataclass, replace
from functools import cached_property

from slotlab.model import limits
from slotlab.model.briefing import Briefing, brief
from slotlab.model.machines import Machine, parse_machine
from slotlab.model.players.catalog import parse_player
from slotlab.model.players.player import Player
from slotlab.reading import spelling
from slotlab.reading.spelling import Spellings
from slotlab.text.errors import InputError

OWN_TITLE = "Own set-up"
USUAL_INTRO = "Pull any machine. Find the one that pays best, and win as many coins as you can."


@dataclass(frozen=True)
class Scenario:
    title: str
    machines: tuple[Machine, ...]
    pulls: int
    players: tuple[Player, ...]
    seed: int | None = None  # None: a fresh one for each game
    intro: str = ""  # one sentence that tells the human what to do

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.machines, self.pulls)

    @cached_property
    def has_ranges(self) -> bool:
        return any(machine.lowest != machine.highest for machine in self.machines)

    @cached_property
    def too_steady(self) -> bool:
        """Whether some machine has so little luck that its regret after one pull would say if it is the best."""
        ends = [(machine, values) for machine in self.machines for values in (machine.lowest, machine.highest)]
        means = [machine.kind.mean(values) for machine, values in ends]
        return any(4 * m.kind.sd(values) <= max(means) - min(means) for m, values in ends if not m.win_or_lose)

    @property
    def typical_means(self) -> list[float]:
        """With every range at its middle."""
        return [(m.kind.mean(m.lowest) + m.kind.mean(m.highest)) / 2 for m in self.machines]

    def overridden(
        self,
        machines: Spellings | None = None,
        pulls: object = None,
        players: Spellings | None = None,
        seed: object = None,
    ) -> "Scenario":
        """This scenario with whatever the user typed in place of its own."""
        changed = self
        if machines is not None and (parsed := parse_machines(machines)) != self.machines:
            changed = replace(changed, machines=parsed, title=OWN_TITLE, intro="")
        if pulls is not None:
            changed = replace(changed, pulls=parse_pulls(pulls))
        if players is not None:
            changed = replace(changed, players=parse_players(players))
        if seed is not None:
            changed = replace(changed, seed=spelling.whole_number(seed, "The seed", 0, limits.SEED))
        return changed

    def check_size(self, allowed: limits.Limits) -> None:
        _check_machine_count(len(self.machines), allowed)
        if self.pulls > allowed.pulls:
            raise InputError(f"{self.pulls:,} pulls is past the limit of {allowed.pulls:,} in {allowed.place}.")

    def check(self, allowed: limits.Limits) -> "Scenario":
        """Refuses a scenario that is too big, or that one of its players cannot play."""
        self.check_size(allowed)
        if allowed.needs_players and not self.players:
            raise InputError("Name at least one auto-player.")
        for player in self.players:
            player.plan(self.briefing)
        return self


def parse_machines(given: Spellings) -> tuple[Machine, ...]:
    spellings = spelling.split(given)
    if len(spellings) > limits.LAB.machines:
        raise InputError(
            f"{len(spellings):,} machines is past the limit of {limits.GAME.machines} in a game "
            f"and {limits.LAB.machines:,} in the Lab."
        )
    machines = tuple(map(parse_machine, spellings))
    _check_machine_count(len(machines), limits.LAB)
    return machines


def parse_players(given: Spellings) -> tuple[Player, ...]:
    spellings = spelling.split(given)
    if len(spellings) > limits.AUTO_PLAYERS:
        raise InputError(f"{len(spellings):,} auto-players is past the limit of {limits.AUTO_PLAYERS}.")
    return tuple(map(parse_player, spellings))


def parse_pulls(given: object) -> int:
    pulls = spelling.whole_number(given, "Pulls", -limits.SEED, limits.SEED)
    if not 1 <= pulls <= limits.LAB.pulls:
        raise InputError(
            f"Pulls must be from 1 to {limits.GAME.pulls:,} in a game, "
            f"or to {limits.LAB.pulls:,} in the Lab, not {pulls}."
        )
    return pulls


def _check_machine_count(count: int, allowed: limits.Limits) -> None:
    if count < 2:
        raise InputError(f"A choice needs at least 2 machines, not {count}.")
    if count > allowed.machines:
        raise InputError(f"{count:,} machines is past the limit of {allowed.machines:,} in {allowed.place}.")
