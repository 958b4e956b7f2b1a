"""What `simulate` and `contest` give for --json and --output."""

import json
from collections.abc import Iterable
from math import isnan
from pathlib import Path

from slotlab.cli.window import qt_imports
from slotlab.lab.figures.figure import Figure
from slotlab.lab.results import PlayerResult, Results
from slotlab.store import tables
from slotlab.store.files import PICTURES, replacing

SUFFIXES = (*tables.SUFFIXES, ".json", *PICTURES)


def as_json(results: Results, players: Iterable[dict[str, object]]) -> str:
    setup = {"pulls": results.pulls, "runs": results.runs, "seed": results.seed, "sigma": results.sigma}
    return json.dumps(setup | {"players": list(players)})


def player_json(result: PlayerResult) -> dict[str, object]:
    return {
        "player": result.player,
        "regret": result.regret,
        "stderr": number_or_null(result.stderr),
        "pulls_per_machine": result.pulls_per_machine.tolist(),
        "quantiles": dict(zip(("5%", "50%", "95%"), result.quantiles([0.05, 0.5, 0.95]).tolist(), strict=True)),
        "best_machine_share": float(result.best_share[-1]),
    }


def number_or_null(value: float) -> float | None:
    return None if isnan(value) else value


def write_output(path: Path, json_text: str, table: tables.Table, figure: Figure) -> None:
    """The suffix says which of them is written."""
    if path.suffix.lower() == ".json":
        with replacing(path) as draft:
            draft.write_text(json_text + "\n", encoding="utf-8")
    elif path.suffix.lower() in tables.SUFFIXES:
        tables.write_table(table, path)
    else:
        with qt_imports():
            from slotlab.ui.charts.figure_file import save_without_display
        save_without_display(figure, path)
