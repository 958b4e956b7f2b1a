"""`slotlab simulate`."""

import json
import sys
from argparse import Namespace
from math import isnan
from pathlib import Path

from slotlab.cli.progress import progress_bar
from slotlab.cli.setup import chosen_scenario
from slotlab.cli.window import qt_imports
from slotlab.lab.figures import regret_figure
from slotlab.lab.results import Z95, Results
from slotlab.lab.simulation import run_scenario
from slotlab.model import limits
from slotlab.model.scenario_file import built_in
from slotlab.model.spelling import whole_number
from slotlab.model.words import amount, counted, percent
from slotlab.store import tables
from slotlab.store.files import PICTURES, check_destination, replacing


def run(arguments: Namespace) -> int:
    scenario = (chosen_scenario(arguments) or built_in()).check(limits.LAB)
    runs = whole_number(arguments.runs, "Runs", 1, limits.RUNS)
    if arguments.output:
        check_destination(arguments.output, (*tables.SUFFIXES, ".json", *PICTURES))
    with progress_bar("Simulating") as progress:
        results = run_scenario(scenario, runs, arguments.threads, lambda news: progress(news.share, news.stage))
    for note in filter(None, (player.note for player in results.players)):
        print(f"slotlab: {note}", file=sys.stderr)
    if arguments.json:
        print(_as_json(results))
    else:
        _print_table(results)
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
    return json.dumps({"pulls": results.pulls, "runs": results.runs, "seed": results.seed, "players": players})


def _print_table(results: Results) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    def with_margin(value: float, margin: float) -> str:
        return amount(value) if isnan(margin) else f"{amount(value)} ± {amount(margin)}"

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Player", overflow="fold")
    for heading in ("Regret", "Median", "95% ≤", "On best", "Behind the leader"):
        table.add_column(heading, justify="right")
    leader = results.ranking[0]
    for index, result in enumerate(results.players):
        behind = "" if index == leader else with_margin(*results.difference(index, leader))
        spread = map(amount, result.quantiles([0.5, 0.95]))
        regret = with_margin(result.regret, Z95 * result.stderr)
        table.add_row(result.player, regret, *spread, percent(result.best_share[-1]), behind)
    console = Console(markup=False, highlight=False, emoji=False)
    sizes = f"{counted(len(results.scenario.machines), 'machine')}, {counted(results.pulls, 'pull')}"
    console.print(f"{results.scenario.title}: {sizes}, {counted(results.runs, 'game')}, seed {results.seed}", table)
    console.print("Regret has luck removed. ± is a 95% interval; differences are paired by game.", style="dim")


def _write(results: Results, path: Path) -> None:
    if path.suffix.lower() == ".json":
        with replacing(path) as draft:
            draft.write_text(_as_json(results) + "\n", encoding="utf-8")
    elif path.suffix.lower() in tables.SUFFIXES:
        tables.write_table(tables.from_columns("Regret", regret_figure(results).columns), path)
    else:
        with qt_imports():
            from slotlab.ui.figure_file import save_without_display
        save_without_display(regret_figure(results), path)
