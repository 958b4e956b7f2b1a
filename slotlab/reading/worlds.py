"""Reads how a scenario's machines change, and how its games end."""

from dataclasses import replace
from typing import Any

from slotlab.model import limits
from slotlab.model.parameter import Parameter
from slotlab.model.scenario import Scenario
from slotlab.model.world import Change, World
from slotlab.reading import spelling
from slotlab.reading.parameters import read_value
from slotlab.reading.scenarios import parse_machines
from slotlab.reading.toml_file import known_keys
from slotlab.text.errors import InputError, quoted
from slotlab.text.messages import tr

WORLD_KEYS = ("drift", "stop_chance", "change")
_DRIFT = Parameter("drift", "", low=0)
_STOP_CHANCE = Parameter("stop_chance", "", low=0, high=1)


def in_world(scenario: Scenario, drift: object = None, stop_chance: object = None, change: object = None) -> Scenario:
    """The scenario with whichever of these were given in place of its own."""
    world = scenario.world
    if drift is not None:
        world = world._replace(drift=float(read_value(_DRIFT, str(drift))))
    if stop_chance is not None:
        world = world._replace(stop_chance=float(read_value(_STOP_CHANCE, str(stop_chance))))
        if 0 < world.stop_chance < 1 / limits.LAB.pulls:
            raise InputError(tr("stop_chance must be 0, or at least {least:g}.", least=1 / limits.LAB.pulls))
    if change is not None:
        tables = change if isinstance(change, list) else [change]
        if len(tables) > limits.CHANGES:
            raise InputError(tr("A scenario may have at most {limit} changes.", limit=limits.CHANGES))
        world = world._replace(changes=tuple(sorted(map(_read_change, tables), key=lambda each: each.first)))
    return replace(scenario, world=world)


def world_table(world: World) -> dict[str, Any]:
    changes = [
        {"at": first if first == last else f"{first}..{last}"}
        | ({"machines": [machine.spelling for machine in machines]} if machines else {})
        for first, last, machines in world.changes
    ]
    return {
        key: value for key, value in zip(WORLD_KEYS, (world.drift, world.stop_chance, changes), strict=True) if value
    }


def _read_change(table: object) -> Change:
    if not (isinstance(table, dict) and "at" in (table := known_keys(table, ("at", "machines")))):
        raise InputError(tr("Each change is a [[change]] table with a pull, as in at = 50."))
    low, dots, high = str(table["at"]).partition("..")
    first, last = (spelling.whole_number(end, "at", 2, limits.LAB.pulls) for end in (low, high if dots else low))
    if first > last:
        raise InputError(tr("The range {text} runs backwards.", text=quoted(str(table["at"]))))
    if not isinstance(machines := table.get("machines", ""), list | str):
        raise InputError(tr("'{key}' must be a list in square brackets.", key="machines"))
    return Change(first, last, parse_machines(machines) if "machines" in table else ())
