"""The ladder: one opponent at a time on the classic machines, weakest first."""

from dataclasses import replace
from functools import cache

from slotlab.display.standings import places
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden

RUNGS = ("naive", "ucb", "capped", "thompson", "ucb-tuned", "gittins")  # by expected regret, which a test checks


@cache
def rung_scenario(rung: int) -> Scenario:
    """Rungs count from 0."""
    scenario = overridden(built_in(), players=RUNGS[rung])
    (opponent,) = scenario.players
    habit = opponent.algorithm.description
    goal = f"Rung {rung + 1} of {len(RUNGS)}: win more coins than {opponent.label}."
    return replace(
        scenario,
        title=f"Ladder {rung + 1}: {opponent.label}",
        intro=f"{goal} It {habit[0].lower()}{habit[1:]}",
    )


def rung_of(scenario: Scenario) -> int | None:
    unseeded = replace(scenario, seed=None)
    return next((rung for rung in range(len(RUNGS)) if rung_scenario(rung) == unseeded), None)


def beat_everyone(game: HumanGame) -> bool:
    """Outright, and in a fair contest."""
    return game.finished and game.ranked and min(places(game, game.rounds)[1:], default=1) > 1
