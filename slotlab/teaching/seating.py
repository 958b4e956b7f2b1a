"""Who plays in a game that is being watched, and who is at the levers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from slotlab.model import limits
from slotlab.model.players.catalog import Registry
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.reading.scenarios import overridden
from slotlab.text.errors import InputError


class Seating(NamedTuple):
    """A scenario, and which of its players are at the levers."""

    scenario: Scenario
    watched: list[int]


def seat(scenario: Scenario, watched: Sequence[Player]) -> Seating:
    """Puts these players at the levers. A new one joins the game; if it is full, the first unwatched one leaves."""
    players = [*scenario.players, *(player for player in dict.fromkeys(watched) if player not in scenario.players)]
    while len(players) > limits.AUTO_PLAYERS:
        players.remove(next(player for player in players if player not in watched))
    return Seating(replace(scenario, players=tuple(players)), [players.index(player) for player in watched])


def without_unsuited(scenario: Scenario, watched: Sequence[int]) -> Seating:
    """Drops the players that cannot play this scenario, and refuses if one of them is at the levers."""
    suited, reasons = scenario.playable()
    players = [scenario.players[index] for index in watched]
    if any(player not in suited.players for player in players):
        raise InputError(" ".join(reasons))
    return seat(suited, players)


def joined_by(scenario: Scenario, name: str, registry: Registry) -> Scenario:
    """With this algorithm as its last player, in place of any earlier version. In a full game, the last one leaves."""
    others = [player.spelling for player in scenario.players if player.algorithm.name != name]
    return overridden(scenario, players=[*others[: limits.AUTO_PLAYERS - 1], name], registry=registry)
