"""What a plot of a game may show."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.model.track import Track
from slotlab.text.messages import tr_later

CURVES: dict[str, Callable[[Track, ArrayLike], Floats]] = {
    "coins": Track.coins_at,
    "realised": Track.realised_regret,
    "pseudo": Track.pseudo_regret,
}
MEASURES = {
    "coins": tr_later("Coins so far. Higher is better."),
    "realised": tr_later("Regret, luck included. Lower is better."),
    "pseudo": tr_later("Regret, luck removed. Lower is better."),
}


def measure_for(scenario: Scenario, revealed: bool) -> str:
    """Regret with no luck in it goes flat on the best machine, so it waits for the reveal.

    Any regret would jump when a change brings a new best mean.
    """
    return "pseudo" if revealed else "coins" if scenario.too_steady or scenario.world.later_machines else "realised"
