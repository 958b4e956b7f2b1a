"""Sets aside plug-ins that have failed in the Lab, so that the other players' curves can still be drawn."""

from dataclasses import replace
from typing import NoReturn

from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.text.errors import InputError


class Bench:
    """The players that have failed, and why. One that is reloaded, or given other settings, is another player."""

    def __init__(self) -> None:
        self._failures: dict[Player, str] = {}

    def takes(self, scenario: Scenario, failure: str) -> bool:
        """Sets aside whoever failed with this message, and says whether anyone did."""
        playing = [player for player in scenario.players if player not in self._failures]
        suspects = [p for p in playing if p.algorithm.plugin and failure in p.algorithm.plugin.failures]
        # In a sweep it had a setting that is not the scenario's.
        culprits = [p for p in suspects if p.algorithm.plugin.failures[failure] == p.spelling] or suspects
        self._failures |= dict.fromkeys(culprits, failure)
        return bool(culprits)

    def applied_to(self, scenario: Scenario) -> Scenario:
        """They keep their seats but refuse to play, as any player does whom a scenario does not suit."""
        players = (_refusing(p, self._failures[p]) if p in self._failures else p for p in scenario.players)
        return replace(scenario, players=tuple(players))


def _refusing(player: Player, reason: str) -> Player:
    def refuse(*_: object) -> NoReturn:
        raise InputError(reason)

    return replace(player, algorithm=replace(player.algorithm, plan=refuse))
