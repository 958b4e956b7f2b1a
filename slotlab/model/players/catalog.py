"""Every algorithm, by name."""

from collections.abc import Sequence
from contextlib import suppress

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import read_options
from slotlab.model.players.algorithm import Algorithm, straight_in
from slotlab.model.players.capped import CAPPED
from slotlab.model.players.gittins import GITTINS
from slotlab.model.players.greedy import EPSILON_GREEDY, GREEDY
from slotlab.model.players.kl_ucb import KL_UCB
from slotlab.model.players.moss import MOSS
from slotlab.model.players.naive import NAIVE
from slotlab.model.players.oracle import ORACLE
from slotlab.model.players.player import Player
from slotlab.model.players.thompson import THOMPSON
from slotlab.model.players.ucb import UCB, UCB1
from slotlab.model.players.ucb_tuned import UCB_TUNED
from slotlab.reading import spelling
from slotlab.text.errors import InputError, quoted, unknown

BUILT_IN = (NAIVE, CAPPED, UCB, UCB1, ORACLE, GREEDY, EPSILON_GREEDY, THOMPSON, KL_UCB, UCB_TUNED, MOSS, GITTINS)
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


def saved_player(text: str) -> Player:
    """A player in a saved game. A plug-in that is not loaded can be shown, but cannot pull."""

    def refuse(*arguments: object) -> float:
        raise InputError(f"{quoted(text)} is a plug-in. Load it from the File menu, then reopen this game.")

    try:
        return parse_player(text)
    except InputError:
        return Player(Algorithm(text, text.capitalize(), "A plug-in.", "", refuse, plan=straight_in), {}, text)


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
