"""What the projector shows once a round is revealed."""

from itertools import islice
from typing import TypedDict

import numpy as np

from slotlab.classroom.crowd import Curves, furthest_half, revealed_curves
from slotlab.classroom.heat import Heat
from slotlab.classroom.room import Room
from slotlab.model.standings import places

_LEADERS = 10
_STEPS = 25


class Leader(TypedDict):
    place: int
    alias: str
    name: str  # the alias, unless they typed one
    simulated: bool
    skill: float


class Comparison(TypedDict):
    """Of the students who played both rounds. Each pair is the last round and then this one."""

    students: int
    improved: float
    skills: list[float]
    curves: list[Curves]


class Reveal(TypedDict):
    players: int
    plotted: int  # those who made as many pulls as half the players did
    means: list[float]  # best first, since every student numbered the machines differently
    choice_rounds: list[int]
    choices: list[list[float]]  # for each of `means`, its share of the pulls up to each round from the one before
    beat: list[float]  # for each auto-player, the share of students who won more coins
    leaders: list[Leader]
    comparison: Comparison | None


def reveal_of(room: Room) -> Reveal:
    heat, games = room.heat, room.heat.begun.values()
    best_first = np.argsort(heat.deal.gaps, kind="stable")
    group, rounds = furthest_half(heat.begun)
    ends = np.unique(np.linspace(0, rounds, _STEPS + 1).round().astype(int))[1:]
    step_of = np.searchsorted(ends, np.arange(1, rounds + 1))
    counts, wins = np.zeros((len(best_first), len(ends))), np.zeros(len(heat.scenario.players))
    for game in group.values():
        np.add.at(counts, (game.human.machines[:rounds], step_of), 1)
    for game in games:
        mine, *theirs = places(game, game.rounds)
        wins += np.greater(theirs, mine)
    return Reveal(
        players=len(games),
        plotted=len(group),
        means=[heat.deal.means[machine] for machine in best_first],
        choice_rounds=ends.tolist(),
        choices=(counts[best_first] / counts.sum(axis=0)).tolist(),
        beat=(wins / max(1, len(games))).tolist(),
        leaders=[_leader(room, number) for number in islice(heat.ranking.scores, _LEADERS)],
        comparison=_compare(room.last_heat, heat) if room.last_heat else None,
    )


def _leader(room: Room, number: int) -> Leader:
    student, ranking = room.students[number], room.heat.ranking
    return Leader(
        place=ranking.place(number),
        alias=student.alias,
        name=student.name,
        simulated=bool(student.simulated),
        skill=ranking.scores[number],
    )


def _compare(*heats: Heat) -> Comparison | None:
    if not (both := heats[0].begun.keys() & heats[1].begun.keys()):
        return None
    skills = []
    for student in both:
        games = [heat.games[student] for heat in heats]
        rounds = min(game.rounds for game in games)  # a round cut short is all exploring, and would look worse
        skills.append([round(game.skill_after(rounds), 9) for game in games])
    return Comparison(
        students=len(both),
        improved=sum(after > before for before, after in skills) / len(both),
        skills=np.median(skills, axis=0).tolist(),
        curves=[revealed_curves(heat.scenario, {student: heat.games[student] for student in both}) for heat in heats],
    )
