"""SETUP: the scenario that the options describe, and the help that lists what they can say."""

from argparse import Namespace
from dataclasses import replace

from slotlab.model.kinds import KINDS
from slotlab.model.players.catalog import CATALOG, candidates
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import BUILT_IN, set_up


def chosen_scenario(arguments: Namespace) -> Scenario | None:
    """None when no SETUP was given."""
    options = (arguments.machines, arguments.pulls, arguments.players, arguments.seed)
    if not arguments.plugin and all(option is None for option in (arguments.scenario, *options)):
        return None
    usual = "booth" if arguments.command == "booth" else BUILT_IN[0]
    scenario = set_up(arguments.scenario or usual, *options, arguments.plugin)
    if usual == "booth" and not (arguments.scenario or arguments.players):  # Gittins cannot play every game
        able = candidates([], scenario.briefing)
        return replace(scenario, players=tuple(player for player in scenario.players if player in able))
    return scenario


def setup_help() -> str:
    lines = [
        "",
        "scenarios:",
        f"  {', '.join(BUILT_IN)}",
        "",
        "machines:",
        "  0.3 (short for bernoulli:p=0.3)",
    ]
    lines += [f"  {kind.example}" for kind in KINDS.values()]
    lines += [
        "  A range, as in 0.55..0.75, is drawn afresh for each game.",
        "",
        "players, as name:key=value:",
    ]
    for algorithm in CATALOG.values():
        lines.append(f"  {algorithm.name:<16}{algorithm.description}")
        for parameter in algorithm.parameters:
            default = "" if parameter.default is None else f"; default {parameter.write(parameter.default)}"
            lines.append(f"    {parameter.name:<14}{parameter.help} ({parameter.allowed}{default})")
    return "\n".join(lines) + "\n"
