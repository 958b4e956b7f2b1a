"""`slotlab simulate`."""

import sys
from argparse import Namespace

from slotlab.cli.output import SUFFIXES, as_json, player_json, write_output
from slotlab.cli.progress import progress_bar
from slotlab.cli.setup import chosen_scenario
from slotlab.lab.figures.simulation import regret_figure
from slotlab.lab.simulation import run_scenario
from slotlab.model import limits
from slotlab.plugins.loading import registry_with
from slotlab.reading.scenario_file import built_in
from slotlab.reading.spelling import whole_number
from slotlab.store import tables
from slotlab.store.files import check_destination
from slotlab.text.messages import tr


def run(arguments: Namespace) -> int:
    registry = registry_with(arguments.plugin)
    scenario = (chosen_scenario(arguments, registry) or built_in()).check(limits.LAB)
    runs = whole_number(arguments.runs, tr("Runs"), 1, limits.RUNS)
    if arguments.output:
        check_destination(arguments.output, SUFFIXES)
    playing = {player.algorithm.name for player in scenario.players}
    for name in (name for name, algorithm in registry.items() if algorithm.plugin and name not in playing):
        note = tr("'{name}' is loaded but does not play. Add it to --players.", name=name)
        print(f"slotlab: {note}", file=sys.stderr)
    with progress_bar(tr("Simulating")) as progress:
        results = run_scenario(scenario, runs, arguments.threads, lambda news: progress(news.share, news.stage))
    for note in filter(None, (player.note for player in results.players)):
        print(f"slotlab: {note}", file=sys.stderr)
    text = as_json(results, map(player_json, results.players))
    print(text if arguments.json else results)
    if arguments.output:
        figure = regret_figure(results)
        write_output(arguments.output, text, tables.from_columns("Regret", figure.columns), figure)
    return 0
