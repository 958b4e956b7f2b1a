"""`slotlab simulate`."""

import json
import sys
from argparse import Namespace
from math import isnan
from pathlib import Path

from slotlab.cli.progress import progress_bar
from slotlab.cli.setup import chosen_scenario
from slotlab.cli.window import qt_imports
from slotlab.lab.figures.simulation import regret_figure
from slotlab.lab.results import Results
from slotlab.lab.simulation import run_scenario
from slotlab.model import limits
from slotlab.plugins.loading import registry_with
from slotlab.reading.scenario_file import built_in
from slotlab.reading.spelling import whole_number
from slotlab.store import tables
from slotlab.store.files import PICTURES, check_destination, replacing
from slotlab.text.messages import tr


def run(arguments: Namespace) -> int:
    registry = registry_with(arguments.plugin)
    scenario = (chosen_scenario(arguments, registry) or built_in()).check(limits.LAB)
    runs = whole_number(arguments.runs, tr("Runs"), 1, limits.RUNS)
    if arguments.output:
        check_destination(arguments.output, (*tables.SUFFIXES, ".json", *PICTURES))
    playing = {player.algorithm.name for player in scenario.players}
    for name in (name for name, algorithm in registry.items() if algorithm.plugin and name not in playing):
        note = tr("'{name}' is loaded but does not play. Add it to --players.", name=name)
        print(f"slotlab: {note}", file=sys.stderr)
    with progress_bar(tr("Simulating")) as progress:
        results = run_scenario(scenario, runs, arguments.threads, lambda news: progress(news.share, news.stage))
    for note in filter(None, (player.note for player in results.players)):
        print(f"slotlab: {note}", file=sys.stderr)
    print(_as_json(results) if arguments.json else results)
    if arguments.output:
        _write(results, arguments.output)
    return 0


def _as_json(results: Results) -> str:
    players = [
        {
            "player": result.player,
            "regret": result.regret,
            "stderr": None if isnan(result.stderr) else result.stderr,
            "pulls_per_machine": result.pulls_per_machine.tolist(),
            "quantiles": dict(zip(("5%", "50%", "95%"), result.quantiles([0.05, 0.5, 0.95]).tolist(), strict=True)),
            "best_machine_share": float(result.best_share[-1]),
        }
        for result in results.players
    ]
    setup = {"pulls": results.pulls, "runs": results.runs, "seed": results.seed, "sigma": results.sigma}
    return json.dumps(setup | {"players": players})


def _write(results: Results, path: Path) -> None:
    if path.suffix.lower() == ".json":
        with replacing(path) as draft:
            draft.write_text(_as_json(results) + "\n", encoding="utf-8")
    elif path.suffix.lower() in tables.SUFFIXES:
        tables.write_table(tables.from_columns("Regret", regret_figure(results).columns), path)
    else:
        with qt_imports():
            from slotlab.ui.charts.figure_file import save_without_display
        save_without_display(regret_figure(results), path)
