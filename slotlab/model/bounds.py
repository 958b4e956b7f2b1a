"""What theory says of a scenario, whoever plays it. Each algorithm's own curves are in its file."""

from slotlab.model.kinds import GAUSSIAN
from slotlab.model.players.algorithm import Truth
from slotlab.model.players.kl_ucb import kl
from slotlab.model.regret import gaps
from slotlab.model.scenario import Scenario
from slotlab.model.world import FIXED


def truth_of(scenario: Scenario) -> Truth | None:
    """None if ranges make the gaps differ from run to run, or if the world is not the fixed one that theory assumes."""
    if scenario.has_ranges or scenario.world != FIXED:
        return None
    sds = {machine.lowest[1] if machine.kind is GAUSSIAN else None for machine in scenario.machines}
    return Truth(gaps(scenario.typical_means), scenario.briefing.sigma, sds.pop() if len(sds) == 1 else None)


def lai_robbins(scenario: Scenario) -> float | None:
    """C in C ln T: the eventual slope that no player beats if it is good on every scenario."""
    if not (truth := truth_of(scenario)):
        return None
    worse, best = truth.gaps[truth.gaps > 0].tolist(), max(scenario.typical_means)
    if truth.sd:
        return float(sum(2 * truth.sd**2 / gap for gap in worse))
    if not scenario.briefing.win_or_lose:
        return None
    return 0.0 if best == 1 else float(sum(gap / kl(best - gap, best) for gap in worse))
