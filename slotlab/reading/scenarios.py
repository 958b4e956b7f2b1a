"""Reads the parts of a scenario as people type them."""

from dataclasses import replace

from slotlab.model import limits
from slotlab.model.machines import Machine
from slotlab.model.players.algorithm import Algorithm, straight_in
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.players.player import Player
from slotlab.model.scenario import OWN_TITLE, Scenario
from slotlab.reading import spelling
from slotlab.reading.machines import parse_machine, read_repeat
from slotlab.reading.parameters import read_options, read_value
from slotlab.reading.spelling import Spellings
from slotlab.text.errors import InputError, quoted, unknown_name
from slotlab.text.messages import tr, tr_later, tr_n


def overridden(
    scenario: Scenario,
    machines: Spellings | None = None,
    pulls: object = None,
    players: Spellings | None = None,
    seed: object = None,
    registry: Registry = BUILT_IN,
) -> Scenario:
    """The scenario with whatever the user typed in place of its own."""
    if machines is not None and (parsed := parse_machines(machines)) != scenario.machines:
        scenario = replace(scenario, machines=parsed, title=OWN_TITLE, intro="")
    if pulls is not None:
        scenario = replace(scenario, pulls=parse_pulls(pulls))
    if players is not None:
        scenario = replace(scenario, players=parse_players(players, registry))
    if seed is not None:
        scenario = replace(scenario, seed=spelling.whole_number(seed, tr("The seed"), 0, limits.SEED))
    return scenario


def reloaded(scenario: Scenario, registry: Registry) -> Scenario:
    """With the registry's latest version of each plug-in."""
    return overridden(scenario, players=[player.spelling for player in scenario.players], registry=registry)


def parse_machines(given: Spellings) -> tuple[Machine, ...]:
    repeats = list(map(read_repeat, spelling.split(given)))
    if (total := sum(count for count, _ in repeats)) > limits.LAB.machines:
        raise InputError(
            tr_n(
                "{count:,} machine is past the limit of {in_game} in a game and {in_lab:,} in the Lab.",
                "{count:,} machines is past the limit of {in_game} in a game and {in_lab:,} in the Lab.",
                total,
                in_game=limits.GAME.machines,
                in_lab=limits.LAB.machines,
            )
        )
    machines = tuple(machine for count, text in repeats for machine in [parse_machine(text)] * count)
    if len(machines) < 2:
        raise InputError(tr("A choice needs at least 2 machines, not {count}.", count=len(machines)))
    return machines


def parse_pulls(given: object) -> int:
    pulls = spelling.whole_number(given, tr("Pulls"), -limits.SEED, limits.SEED)
    if not 1 <= pulls <= limits.LAB.pulls:
        raise InputError(
            tr(
                "Pulls must be from 1 to {in_game:,} in a game, or to {in_lab:,} in the Lab, not {pulls}.",
                in_game=limits.GAME.pulls,
                in_lab=limits.LAB.pulls,
                pulls=pulls,
            )
        )
    return pulls


def parse_players(given: Spellings, registry: Registry = BUILT_IN) -> tuple[Player, ...]:
    spellings = spelling.split(given)
    if len(spellings) > limits.AUTO_PLAYERS:
        raise InputError(
            tr_n(
                "{count:,} auto-player is past the limit of {limit}.",
                "{count:,} auto-players is past the limit of {limit}.",
                len(spellings),
                limit=limits.AUTO_PLAYERS,
            )
        )
    return tuple(parse_player(text, registry) for text in spellings)


def parse_player(text: str, registry: Registry = BUILT_IN) -> Player:
    name, options = spelling.parse(text, registry)
    if name not in registry:
        raise unknown_name(tr_later("Unknown player {name}."), name, registry)
    algorithm = registry[name]
    given = read_options(name, algorithm.parameters, options)
    try:
        return Player(algorithm, {parameter: read_value(parameter, value) for parameter, value in given.items()}, text)
    except InputError as error:
        raise InputError(f"{quoted(text)}: {error}") from None


def saved_player(text: str, registry: Registry = BUILT_IN) -> Player:
    """A player in a saved game. A plug-in that is not loaded can be shown, but cannot pull."""

    def refuse(*arguments: object) -> float:
        raise InputError(
            tr("{text} is a plug-in. Load it from the File menu, then reopen this game.", text=quoted(text))
        )

    try:
        return parse_player(text, registry)
    except InputError:
        return Player(
            Algorithm(text, text.capitalize(), tr_later("A plug-in."), "", refuse, plan=straight_in), {}, text
        )
