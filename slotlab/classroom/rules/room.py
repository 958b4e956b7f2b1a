"""A room of students, and what they and the instructor may do in it."""

import hashlib
import secrets
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from slotlab.classroom.rules.capacity import seating_limit, seats_for
from slotlab.classroom.rules.heat import Heat, Phase, Ranking, scores_of
from slotlab.model import limits, luck
from slotlab.model.scenario import Scenario
from slotlab.text import names
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later, tr_n

CODE_LENGTH = 5
_TOKEN_LENGTH = 24  # in base 64, so 144 bits
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none looks like another, and they spell no words
MOVES = {"start": Phase.PLAYING, "pause": Phase.PAUSED, "end": Phase.ENDED, "reveal": Phase.REVEALED}  # by order
_REFUSALS = {
    ("start", Phase.REVEALED): tr_later("Cannot start a round that is revealed."),
    ("pause", Phase.LOBBY): tr_later("Cannot pause a round that has not started."),
    ("pause", Phase.ENDED): tr_later("Cannot pause a round that is ended."),
    ("pause", Phase.REVEALED): tr_later("Cannot pause a round that is revealed."),
    ("end", Phase.LOBBY): tr_later("Cannot end a round that has not started."),
    ("end", Phase.REVEALED): tr_later("Cannot end a round that is revealed."),
    ("reveal", Phase.LOBBY): tr_later("Cannot reveal a round that has not started."),
}


class Admission(NamedTuple):
    """How students get into a room. The library stores these fields in this order."""

    secret: str  # its first letters are the room code
    typed_names: bool
    locked: bool = False
    port: int = 0


class Student(NamedTuple):
    """One seat in a room. The library stores these fields in this order."""

    number: int  # from 1
    token_hash: str
    alias: str
    typed_name: str = ""
    simulated: bool = False
    removed: bool = False

    @property
    def name(self) -> str:
        return self.typed_name or self.alias


class Room:
    """One class: who may join, who has, and the heat that they are playing. It notes each change for saving."""

    def __init__(self, admission: Admission, students: list[Student], heat: Heat) -> None:
        self.admission, self.heat = admission, heat
        self.last_heat: Heat | None = None
        self.removals = 0  # and their undoings; only these can change a round that is revealed
        self._earlier_scores: Counter[int] = Counter()  # the removed too
        self.students = {student.number: student for student in students}  # the removed too
        self.present = {student.number for student in students if not student.removed}
        self._seats = {student.token_hash: student.number for student in students}
        self._names = {name for student in students for name in (student.alias, student.name)}
        self._next_scenario: Scenario | None = None
        # What the saver has yet to save.
        self.new_students: dict[int, Student] = {}
        self.new_pulls: dict[tuple[Heat, int], int] = {}  # the student's rounds before them
        self.new_heats: dict[int, Heat] = {}

    @classmethod
    def fresh(cls, scenario: Scenario, typed_names: bool = False) -> "Room":
        admission = Admission("".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH + 14)), typed_names)
        room = cls(admission, [], _lobby(1, scenario))
        room.new_heats[1] = room.heat
        return room

    @property
    def code(self) -> str:
        return self.admission.secret[:CODE_LENGTH]

    def join(self, typed_name: str = "", simulated: bool = False, token: str = "") -> tuple[Student, str]:
        """The new student, and the token that is the only way back to their seat: their own, if it is long enough."""
        if self.admission.locked:
            raise InputError(tr("The room is locked. Ask the instructor to open it."))
        typed = names.tidy(typed_name) if self.admission.typed_names else ""
        if len(typed) > limits.NAME_LENGTH:
            raise InputError(
                tr_n(
                    "A name can have at most {count} character.",
                    "A name can have at most {count} characters.",
                    limits.NAME_LENGTH,
                )
            )
        if len(token) < _TOKEN_LENGTH:
            token = secrets.token_urlsafe(_TOKEN_LENGTH * 3 // 4)
        return self._seat(_hashed(token), typed, simulated), token

    def add_simulated(self, count: int) -> None:
        """Simulated students with no phone, for whom the server pulls."""
        self._check_space(count)
        for _ in range(count):
            self._seat("", "", simulated=True)

    def student_with(self, token: str) -> Student | None:
        return self.students.get(self._seats.get(_hashed(token), 0))

    def pull(self, student: int, heat: int, n: int, position: int) -> bool:
        """Only the student's next pull counts, so one that is sent twice counts once."""
        if student not in self.present or (heat, Phase.PLAYING) != (self.heat.number, self.heat.phase):
            return False
        game = self.heat.game_of(student)
        if game.finished or n != game.rounds + 1 or not 0 <= position < len(game.order):
            return False
        game.pull(position)
        self.new_pulls.setdefault((self.heat, student), n - 1)
        return True

    def remove(self, number: int) -> None:
        if number not in self.present:
            raise InputError(tr("There is no student {number} in the room.", number=number))
        self.present.remove(number)
        self._mark(number, removed=True)

    def restore(self, number: int) -> None:
        """Undoes a removal, pulls and scores included."""
        if number in self.present or number not in self.students:
            raise InputError(tr("Student {number} has not been removed.", number=number))
        self._check_space(1)
        self.present.add(number)
        self._mark(number, removed=False)

    def move(self, word: str) -> None:
        if refusal := _REFUSALS.get((word, self.heat.phase)):
            raise InputError(tr(refusal))
        self.heat.phase = MOVES[word]
        self.new_heats[self.heat.number] = self.heat

    def play_again(self) -> None:
        if self.heat.phase != Phase.REVEALED:
            raise InputError(tr("Reveal this round before starting another."))
        following = replace(self.heat.scenario, seed=luck.draw(self.heat.deal.seed, 1) >> 1)
        self.follow_with(_lobby(self.heat.number + 1, self._next_scenario or following))
        self.new_heats[self.heat.number], self._next_scenario = self.heat, None

    def follow_with(self, heat: Heat) -> None:
        self._earlier_scores.update(scores_of(self.heat.games | self.heat.set_aside))
        self.last_heat, self.heat = self.heat, heat
        vars(self).pop("ranking", None)

    @cached_property
    def ranking(self) -> Ranking:
        """By the sum of every round's score. Ask only once the pulling is over."""
        totals = self._earlier_scores.copy()
        totals.update(self.heat.scores())
        return Ranking({student: total for student, total in totals.items() if student in self.present})

    def set_up(self, scenario: Scenario) -> None:
        """For this round if it has not started, and otherwise for the next."""
        if len(self.present) > seats_for(scenario):
            raise InputError(seating_limit(scenario))
        if self.heat.phase == Phase.LOBBY:
            self.heat = self.new_heats[self.heat.number] = _lobby(self.heat.number, scenario)
        else:
            self._next_scenario = scenario.check(limits.CLASS)

    def _mark(self, number: int, removed: bool) -> None:
        self.students[number] = self.new_students[number] = self.students[number]._replace(removed=removed)
        for heat in filter(None, (self.heat, self.last_heat)):
            here, there = (heat.games, heat.set_aside) if removed else (heat.set_aside, heat.games)
            if number in here:
                there[number] = here.pop(number)
        self.removals += 1
        vars(self).pop("ranking", None)

    def _seat(self, token_hash: str, typed: str, simulated: bool) -> Student:
        self._check_space(1)
        number, alias = len(self.students) + 1, names.fresh_name(self._names)
        student = Student(number, token_hash, alias, typed and names.distinct(typed, self._names), simulated)
        self.students[number] = self.new_students[number] = student
        self._seats[token_hash] = number
        self._names |= {alias, student.name}
        self.present.add(number)
        return student

    def _check_space(self, count: int) -> None:
        seats = min(map(seats_for, filter(None, (self.heat.scenario, self._next_scenario))))
        if len(self.present) + count > seats:
            raise InputError(
                tr_n(
                    "The room is full: its limit is {count:,} student.",
                    "The room is full: its limit is {count:,} students.",
                    seats,
                )
            )


def _lobby(number: int, scenario: Scenario) -> Heat:
    seed = secrets.randbits(63) if scenario.seed is None else scenario.seed  # too many for a student to try
    return Heat(number, replace(scenario.check(limits.CLASS), seed=seed), Phase.LOBBY)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
