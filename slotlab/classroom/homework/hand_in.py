"""A hand-in: one student's finished games of one scenario, and their name."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from slotlab.model import limits
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import BUILT_IN
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.store.library import GAME, Library
from slotlab.teaching.ladder import rung_of

MOST_GAMES = 20
NAME_LENGTH = 60
MARKS = ("open_book", "replay", "exported", "assisted")  # the attributes that keep a HumanGame from being ranked


class HandedGame(NamedTuple):
    """The student's side of one game. The seed gives the rest: the machines, the luck and the opponents' pulls."""

    seed: int
    played: float  # the time of its last pull, which tells a copy from the same pulls made by someone else
    marks: tuple[str, ...]
    machines: tuple[int, ...]  # from 1, as the student saw them
    rewards: tuple[float, ...]

    def played_again(self, scenario: Scenario) -> HumanGame:
        """Raises a ValueError unless these pulls are a whole game, in which the seed pays these rewards."""
        game = HumanGame(scenario, scenario.deal(self.seed), open_book="open_book" in self.marks)
        if not (len(self.machines) == len(self.rewards) == game.length):
            raise ValueError("not a whole game")
        if not (min(self.machines) >= 1 and max(self.machines) <= len(game.order)):
            raise ValueError("no such machine")
        paid = [game.pull(machine - 1) for machine in self.machines]
        if not np.allclose(paid, self.rewards, rtol=1e-9, atol=1e-9):  # computers round a Gaussian differently
            raise ValueError("other rewards")
        return game


class HandIn(NamedTuple):
    """What a student gives their instructor."""

    name: str
    scenario: Scenario
    games: tuple[HandedGame, ...]  # in the order that they were begun


def task_of(scenario: Scenario) -> Scenario:
    """What makes two games the same homework. It has no plug-ins, so that checking it runs nobody's code."""
    players = tuple(player for player in scenario.players if player.algorithm is BUILT_IN.get(player.algorithm.name))
    return replace(scenario, title="", intro="", seed=None, players=players)


def may_be_homework(scenario: Scenario) -> bool:
    """It is small enough to hand in, and did not come with slotlab."""
    ours = replace(scenario, seed=None) in map(built_in, SCENARIOS) or rung_of(scenario) is not None
    return not ours and scenario.pulls <= limits.CLASS.pulls


def finished_games(library: Library, scenario: Scenario) -> tuple[HandedGame, ...]:
    """The first of this scenario's, so that playing on cannot push a bad game out."""
    scenario.check_size(limits.CLASS)
    entries = [
        entry
        for entry in sorted(library.entries(kinds=[GAME]))
        if entry.finished and entry.title == scenario.title and entry.pulls <= scenario.pulls
    ]
    games = ((library.load(entry.id), entry.played) for entry in entries)
    handed = (handed_game(game, played) for game, played in games if task_of(game.scenario) == task_of(scenario))
    return tuple(islice(handed, MOST_GAMES))


def handed_game(game: HumanGame, played: float) -> HandedGame:
    marks = tuple(mark for mark in MARKS if getattr(game, mark))
    machines = tuple(game.order.index(machine) + 1 for machine in game.human.machines.tolist())
    return HandedGame(game.seed, float(played), marks, machines, tuple(game.human.rewards.tolist()))
