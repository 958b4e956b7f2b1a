"""How simulated students play. They are caricatures for a rehearsal, and not a model of real people."""

from collections.abc import Callable, Sequence
from math import log, sqrt
from random import Random, random
from typing import NamedTuple

from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.rules.room import Room


class Seen(NamedTuple):
    """What is on a student's phone."""

    pulls: Sequence[int]
    totals: Sequence[float]
    last: int | None
    won: bool


class Habit:
    """One simulated student's pace and way of choosing, both drawn from a seed."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self.pace = self._random.uniform(1.6, 2.4)  # pulls a second
        self._patience = self._random.randint(1, 8)
        settlers = (self._commit, self._commit, self._settle, self._settle, self._settle)
        styles = (*settlers, self._peek, self._dabble, self._doubt, self._chase_streaks, self._wander)
        self.choose: Callable[[Seen], int] = self._random.choice(styles)

    def _wander(self, seen: Seen) -> int:
        return self._random.randrange(len(seen.pulls))

    def _chase_streaks(self, seen: Seen) -> int:
        return seen.last if seen.last is not None and seen.won else self._wander(seen)

    def _settle(self, seen: Seen) -> int:
        if min(seen.pulls) < self._patience:
            return seen.pulls.index(min(seen.pulls))
        return _favourite(seen)

    def _commit(self, seen: Seen) -> int:
        most = max(seen.pulls)
        return seen.pulls.index(most) if most > self._patience else self._settle(seen)

    def _peek(self, seen: Seen) -> int:
        return self._wander(seen) if self._random.random() < 0.15 else self._settle(seen)

    def _doubt(self, seen: Seen) -> int:
        if 0 in seen.pulls:
            return seen.pulls.index(0)
        doubt = self._patience / 8 * log(sum(seen.pulls))
        hopes = [total / pulls + sqrt(doubt / pulls) for total, pulls in zip(seen.totals, seen.pulls, strict=True)]
        return hopes.index(max(hopes))

    def _dabble(self, seen: Seen) -> int:
        curiosity = self._patience * len(seen.pulls) / (1 + sum(seen.pulls))
        return self._wander(seen) if self._random.random() < curiosity else _favourite(seen)


def _favourite(seen: Seen) -> int:
    return max(range(len(seen.pulls)), key=lambda machine: seen.totals[machine] / max(1, seen.pulls[machine]))


class SimulatedStudents:
    """Pulls for the students that the Rehearse button adds, who have no phone."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._habits: dict[int, Habit] = {}

    def play_for(self, seconds: float) -> bool:
        """Says whether anyone pulled."""
        room, heat, pulled = self._room, self._room.heat, False
        for number in room.present if heat.phase == Phase.PLAYING else ():
            if room.students[number].token_hash:
                continue
            habit = self._habits[number] = self._habits.get(number) or Habit(number)
            if random() < habit.pace * seconds:
                game = heat.game_of(number)
                tally = game.human.tally.reordered(game.order)
                seen = Seen(tally.pulls, tally.totals, tally.last, bool(game.rounds and game.human.rewards[-1] > 0))
                pulled |= room.pull(number, heat.number, game.rounds + 1, habit.choose(seen))
        return pulled
