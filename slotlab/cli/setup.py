"""SETUP: the scenario that the options describe, and the help that lists what they can say."""

from argparse import Namespace

from slotlab.model.kinds import KINDS
from slotlab.model.parameter import Parameter
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.parameters import allowed_values
from slotlab.reading.scenario_file import SCENARIOS, set_up
from slotlab.reading.worlds import in_world
from slotlab.text.messages import tr


def chosen_scenario(arguments: Namespace, registry: Registry = BUILT_IN) -> Scenario | None:
    """None when no SETUP was given."""
    options = (arguments.machines, arguments.pulls, arguments.players, arguments.seed)
    world = (arguments.drift, arguments.stop_chance)
    if not arguments.plugin and all(option is None for option in (arguments.scenario, *options, *world)):
        return None
    usual = arguments.command if arguments.command in ("booth", "contest") else SCENARIOS[0]
    scenario = in_world(set_up(arguments.scenario or usual, *options, registry), *world)
    if usual == "booth" and not (arguments.scenario or arguments.players):  # Gittins cannot play every game
        return scenario.playable()[0]
    return scenario


def setup_help() -> str:
    lines = ["", tr("scenarios:"), f"  {', '.join(SCENARIOS)}", "", tr("machines:")]
    shorthand = tr("0.3 (short for bernoulli:p=0.3)")
    ranges = tr("A range, as in 0.55..0.75, is drawn afresh for each game.")
    lines += [f"  {line}" for line in (shorthand, *(kind.example for kind in KINDS.values()), ranges)]
    lines += ["", tr("players, as name:key=value:")]
    for algorithm in BUILT_IN.values():
        lines.append(f"  {algorithm.name:<16}{tr(algorithm.description)}")
        lines += [f"    {parameter.name:<14}{_parameter_help(parameter)}" for parameter in algorithm.parameters]
    return "\n".join(lines) + "\n"


def _parameter_help(parameter: Parameter) -> str:
    meaning, allowed = tr(parameter.help), allowed_values(parameter)
    if parameter.default is None:
        return f"{meaning} ({allowed})"
    return tr(
        "{meaning} ({allowed}; default {default})",
        meaning=meaning,
        allowed=allowed,
        default=parameter.write(parameter.default),
    )
