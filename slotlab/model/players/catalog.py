"""Every built-in algorithm, by name."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.player import Player, player_of

Registry = Mapping[str, Algorithm]  # the built-in algorithms and any plug-ins, by name

_RECORDS = (  # file:record, in the order of the menus
    "naive:NAIVE",
    "capped:CAPPED",
    "ucb:UCB",
    "ucb:UCB1",
    "oracle:ORACLE",
    "greedy:GREEDY",
    "epsilon_greedy:EPSILON_GREEDY",
    "thompson:THOMPSON",
    "kl_ucb:KL_UCB",
    "ucb_tuned:UCB_TUNED",
    "moss:MOSS",
    "gittins:GITTINS",
    "gradient:GRADIENT",
    "exp3:EXP3",
    "sliding_ucb:SLIDING_UCB",
    "rule:RULE",
)
BUILT_IN: Registry = {record.name: record for record in (resolve_name(f"{__package__}.{each}") for each in _RECORDS)}


def candidates(players: Sequence[Player], briefing: Briefing, registry: Registry = BUILT_IN) -> list[Player]:
    """These players, and then every other algorithm that can play this game."""
    labels = {player.label for player in players}
    others = map(player_of, registry.values())
    return [*players, *(other for other in others if other.label not in labels and not other.refusal(briefing))]
