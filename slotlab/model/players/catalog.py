"""Every algorithm, by name."""

from collections.abc import Mapping, Sequence

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.capped import CAPPED
from slotlab.model.players.gittins import GITTINS
from slotlab.model.players.greedy import EPSILON_GREEDY, GREEDY
from slotlab.model.players.kl_ucb import KL_UCB
from slotlab.model.players.moss import MOSS
from slotlab.model.players.naive import NAIVE
from slotlab.model.players.oracle import ORACLE
from slotlab.model.players.player import Player, player_of
from slotlab.model.players.thompson import THOMPSON
from slotlab.model.players.ucb import UCB, UCB1
from slotlab.model.players.ucb_tuned import UCB_TUNED

Registry = Mapping[str, Algorithm]  # the built-in algorithms and any plug-ins, by name

BUILT_IN: Registry = {
    algorithm.name: algorithm
    for algorithm in (
        NAIVE,
        CAPPED,
        UCB,
        UCB1,
        ORACLE,
        GREEDY,
        EPSILON_GREEDY,
        THOMPSON,
        KL_UCB,
        UCB_TUNED,
        MOSS,
        GITTINS,
    )
}


def candidates(players: Sequence[Player], briefing: Briefing, registry: Registry = BUILT_IN) -> list[Player]:
    """These players, and then every other algorithm that can play this game."""
    labels = {player.label for player in players}
    others = (player_of(algorithm) for algorithm in registry.values())
    return [*players, *(other for other in others if other.label not in labels and not other.refusal(briefing))]
