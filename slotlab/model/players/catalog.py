"""Every algorithm, by name."""

from collections.abc import Sequence
from contextlib import suppress

from slotlab.model import spelling
from slotlab.model.briefing import Briefing
from slotlab.model.errors import InputError, quoted, unknown
from slotlab.model.parameter import read_options
from slotlab.model.players.capped import CAPPED
from slotlab.model.players.naive import NAIVE
from slotlab.model.players.oracle import ORACLE
from slotlab.model.players.player import Player
from slotlab.model.players.ucb import UCB, UCB1

BUILT_IN = (NAIVE, CAPPED, UCB, UCB1, ORACLE)
CATALOG = {algorithm.name: algorithm for algorithm in BUILT_IN}


def parse_player(text: str) -> Player:
    name, options = spelling.parse(text)
    if name not in CATALOG:
        raise unknown("player", name, CATALOG)
    algorithm = CATALOG[name]
    given = read_options(name, algorithm.parameters, options)
    try:
        return Player(algorithm, {parameter: parameter.read(value) for parameter, value in given.items()}, text)
    except InputError as error:
        raise InputError(f"{quoted(text)}: {error}") from None


def candidates(players: Sequence[Player], briefing: Briefing) -> list[Player]:
    """These players, and then every other algorithm that can play this game."""
    found = list(players)
    for name in CATALOG:
        with suppress(InputError):
            player = parse_player(name)
            player.plan(briefing)
            if player.label not in {other.label for other in players}:
                found.append(player)
    return found
