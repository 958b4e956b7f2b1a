"""The simulated students that the Rehearse button adds. They have no phone, so the server pulls for them."""

from random import random

from slotlab.classroom.rehearsal.habits import Habit, Seen
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.rules.room import Room


class StandIns:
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
