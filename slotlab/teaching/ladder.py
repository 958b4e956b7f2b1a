"""The ladder: one opponent at a time on the classic machines, weakest first, and then the long game."""

from dataclasses import replace
from functools import cache
from typing import Protocol

from slotlab.display.standings import places
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden, reloaded
from slotlab.text.messages import in_english, tr

RUNGS = ("naive", "ucb", "capped", "thompson", "ucb-tuned", "gittins")  # by expected regret, which a test checks
_KEYS = [f"beaten/{name}" for name in (*RUNGS, "long-game")]


class Switches(Protocol):
    """Where progress is remembered between starts."""

    def is_on(self, key: str) -> bool: ...
    def switch(self, key: str, on: bool) -> None: ...


def rung_scenario(rung: int) -> Scenario:
    """Rungs count from 0. It has no intro, because `goal` words that when it is shown."""
    scenario = _set_up(rung)
    with in_english():  # it is saved, and goes through `tr` when it is shown
        title = f"Ladder {rung + 1}: {scenario.players[0].label}"
    return replace(scenario, title=title, intro="")


def rung_of(scenario: Scenario) -> int | None:
    """A rung is known by its machines, its pulls and its opponent."""
    bare = replace(scenario, title="", intro="", seed=None)
    return next((rung for rung in range(len(RUNGS)) if _set_up(rung) == bare), None)


def goal(scenario: Scenario) -> str:
    """What a rung asks of the human, or nothing if this is no rung."""
    if (rung := rung_of(scenario)) is None:
        return ""
    (opponent,) = scenario.players
    return tr(
        "Rung {number} of {rungs}: win more coins than {opponent}. Its rule: {rule}",
        number=rung + 1,
        rungs=len(RUNGS) + 1,
        opponent=opponent.label,
        rule=tr(opponent.algorithm.description),
    )


def beat_everyone(game: HumanGame) -> bool:
    """Outright, and in a fair contest."""
    return game.finished and game.ranked and min(places(game, game.rounds)[1:], default=1) > 1


def next_rung(game: HumanGame) -> Scenario | None:
    """The rung that this game has earned, if any."""
    rung = _rung_won(game)
    return None if rung is None or rung + 1 == len(RUNGS) else rung_scenario(rung + 1)


def next_game(game: HumanGame, registry: Registry) -> Scenario:
    """The rung that it has earned, or else the same scenario with fresh luck."""
    return reloaded(next_rung(game) or replace(game.scenario, seed=None), registry)


def record_win(game: HumanGame, progress: Switches) -> None:
    if (rung := _rung_won(game)) is not None:
        progress.switch(_KEYS[rung], True)


def record_last_rung(progress: Switches) -> None:
    """A rule has beaten UCB in the long game."""
    progress.switch(_KEYS[-1], True)


def is_beaten(rung: int, progress: Switches) -> bool:
    return progress.is_on(_KEYS[rung])


def _rung_won(game: HumanGame) -> int | None:
    return rung_of(game.scenario) if beat_everyone(game) else None


@cache
def _set_up(rung: int) -> Scenario:
    return replace(overridden(built_in(), players=RUNGS[rung]), title="", intro="", seed=None)
