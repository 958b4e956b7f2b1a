"""What the projector shows once a round is revealed."""

from dataclasses import replace
from itertools import islice
from statistics import median_high
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from slotlab.classroom.projector.crowd import furthest_half
from slotlab.classroom.rules.heat import Heat
from slotlab.classroom.rules.room import Room
from slotlab.display.standings import places
from slotlab.model.deal import Deal
from slotlab.model.score import luck_range
from slotlab.model.world import FIXED
from slotlab.teaching.worlds import discounting, what_moved
from slotlab.text.messages import tr

_LEADERS = 10
_STEPS = 25


class Leader(TypedDict):
    """One line of the leaderboard."""

    place: int
    alias: str
    name: str  # the alias, unless they typed one
    simulated: bool
    score: int


class Comparison(TypedDict):
    """This round beside the last, for the students who played both rounds as far as the last of `rounds`."""

    students: int
    improved: float
    rounds: list[int]
    skills: list[list[float]]  # the mean so far at each of `rounds`, in the last heat and then in this one


class Odds(TypedDict):
    """The true means over time, in a round whose machines moved or whose end was hidden."""

    moves: bool
    rounds: list[int]
    means: list[list[float]]  # for each of the reveal's `means`
    story: str


class Reveal(TypedDict):
    """The part of a report that is secret until the reveal: the true means, and how the room did."""

    players: int
    plotted: int  # those who made as many pulls as half the players did
    regrets: list[list[float]]  # theirs at that pull, with luck removed, and then each of their opponents'
    means: list[float]  # at pull 1, best first, since every student numbered the machines differently
    averaged: bool  # `means` are averages, because each student drew their own machines, as in homework
    odds: Odds | None
    choice_rounds: list[int]
    choices: list[list[float]]  # for each of `means`, its share of the pulls up to each round from the one before
    on_best: list[float]  # the same, for the best machines of the moment
    beat: list[float]  # for each auto-player, the share of students who won more coins
    leaders: list[Leader]
    luck: tuple[int, int]  # the range of scores that luck alone gives
    comparison: Comparison | None


def reveal_of(room: Room) -> Reveal:
    heat, games = room.heat, room.heat.begun.values()
    deals = list({game.deal.world_seed: game.deal for game in games}.values()) or [heat.deal]
    group, rounds = furthest_half(heat.begun)
    ends = _step_ends(rounds)
    step_of = np.searchsorted(ends, np.arange(1, rounds + 1))
    counts, wins = np.zeros((len(heat.scenario.machines), len(ends))), np.zeros(len(heat.scenario.players))
    on_best = np.zeros(len(ends))
    for game in group.values():
        machines, ranks = game.human.machines[:rounds], np.argsort(_best_first(game.deal))
        np.add.at(on_best, step_of, game.deal.gaps_of(machines) == 0)
        np.add.at(counts, (ranks[machines], step_of), 1)
    for game in games:
        mine, *theirs = places(game, game.rounds)
        wins += np.greater(theirs, mine)
    return Reveal(
        players=len(games),
        plotted=len(group),
        regrets=np.transpose([[seat.track.pseudo_regret(rounds) for seat in g.seats] for g in group.values()]).tolist(),
        means=np.mean([np.take(deal.means, _best_first(deal)) for deal in deals], axis=0).tolist(),
        averaged=len(deals) > 1 and heat.scenario.has_ranges,
        odds=_odds(heat, deals) if heat.scenario.world != FIXED else None,
        choice_rounds=ends.tolist(),
        choices=(counts / counts.sum(axis=0)).tolist(),
        on_best=(on_best / counts.sum(axis=0)).tolist(),
        beat=(wins / max(1, len(games))).tolist(),
        leaders=[_leader(room, number) for number in islice(room.ranking.scores, _LEADERS)],
        luck=luck_range(replace(heat.scenario, seed=None)),
        comparison=_compare(room.last_heat, heat) if room.last_heat else None,
    )


def _best_first(deal: Deal) -> NDArray[np.intp]:
    return np.argsort(deal.gaps, kind="stable")


def _odds(heat: Heat, deals: list[Deal]) -> Odds:
    world = heat.scenario.world
    if len(deals) > 1:
        story = [tr("Each student's game was drawn afresh, and these are the averages.")]
    else:
        story = [what_moved(world, deals[0], heat.length)] if world.moves else []
        story += [tr("The last pull was number {pull:,}.", pull=heat.length)] if world.stop_chance else []
    story += [discounting(world)] if world.stop_chance else []
    rounds = np.arange(1, heat.length + 1)
    means = np.asarray(sum(deal.means_at(rounds).T[_best_first(deal)] for deal in deals)) / len(deals)
    return Odds(moves=world.moves, rounds=rounds.tolist(), means=means.tolist(), story=" ".join(story))


def _leader(room: Room, number: int) -> Leader:
    student, ranking = room.students[number], room.ranking
    return Leader(
        place=ranking.place(number),
        alias=student.alias,
        name=student.name,
        simulated=bool(student.simulated),
        score=ranking.scores[number],
    )


def _compare(*heats: Heat) -> Comparison | None:
    """By skill, since the machines were drawn afresh. A round cut short is all exploring, so both stop at one pull."""
    made = {s: min(heat.games[s].rounds for heat in heats) for s in heats[0].begun.keys() & heats[1].begun.keys()}
    if not made:
        return None
    pulls = median_high(made.values())
    group, ends = [student for student in made if made[student] >= pulls], _step_ends(pulls).tolist()
    skills = np.array([[heat.games[student].skill_after(ends) for student in group] for heat in heats])
    before, after = skills[:, :, -1].round(9)
    return Comparison(
        students=len(group), improved=float(np.mean(after > before)), rounds=ends, skills=skills.mean(axis=1).tolist()
    )


def _step_ends(rounds: int) -> NDArray[np.intp]:
    return np.unique(np.linspace(0, rounds, _STEPS + 1).round().astype(np.intp))[1:]
