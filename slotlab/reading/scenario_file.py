"""Scenarios as TOML: the built-in ones, and users' files."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from slotlab.assets import ROOT
from slotlab.model.players.catalog import saved_player
from slotlab.model.scenario import Scenario, parse_players
from slotlab.plugins.loading import load_plugin
from slotlab.reading.spelling import Spellings
from slotlab.reading.toml_file import known_keys, read_toml
from slotlab.text.errors import InputError, unknown

BUILT_IN = ("classic", "first-game", "close-race", "gaussians", "fixed", "jackpot", "ten-machines", "textbook", "booth")
KEYS = ("title", "intro", "machines", "pulls", "players", "seed")
_USUAL = Scenario("", (), 100, parse_players("naive capped ucb"))  # what a file may leave out


@cache
def built_in(name: str = BUILT_IN[0]) -> Scenario:
    return read_scenario(ROOT / "scenarios" / f"{name}.toml")


def find_scenario(name: str, folder: Path = Path()) -> Scenario:
    """A built-in scenario, or the one in a file."""
    if name.lower() in BUILT_IN:
        return built_in(name.lower())
    if name.replace("-", "").isalnum() and len(name) < 100 and not (folder / name).exists():
        raise unknown("scenario", name, BUILT_IN)
    return read_scenario(folder / name)


def set_up(
    name: str,
    machines: Spellings | None,
    pulls: object,
    players: Spellings | None,
    seed: object,
    plugins: Sequence[Path],
) -> Scenario:
    """A scenario with the user's changes. Plug-ins join its players, unless the user names the players."""
    own = [load_plugin(path).name for path in plugins]
    base = find_scenario(name)
    if players is None and own:
        present = {player.algorithm.name for player in base.players}
        players = [*(player.spelling for player in base.players), *(name for name in own if name not in present)]
    return base.overridden(machines, pulls, players, seed)


def read_scenario(path: Path) -> Scenario:
    try:
        return from_table(read_toml(path), title=path.stem)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def from_table(table: dict[str, Any], title: str = "") -> Scenario:
    table = known_keys(table, KEYS)
    if "machines" not in table:
        raise InputError('The key \'machines\' is missing, as in machines = ["0.3", "0.6"].')
    for key in ("machines", "players"):
        if not isinstance(table.get(key, ""), list | str):
            raise InputError(f"'{key}' must be a list in square brackets.")
    scenario = _USUAL.overridden(table["machines"], table.get("pulls"), table.get("players"), table.get("seed"))
    return replace(scenario, title=str(table.get("title", title)), intro=str(table.get("intro", "")))


def to_table(scenario: Scenario) -> dict[str, Any]:
    table = {
        "title": scenario.title,
        "intro": scenario.intro or None,
        "machines": [machine.spelling for machine in scenario.machines],
        "pulls": scenario.pulls,
        "players": [player.spelling for player in scenario.players],
        "seed": scenario.seed,
    }
    return {key: value for key, value in table.items() if value is not None}


def pack_scenario(scenario: Scenario) -> str:
    return json.dumps(to_table(scenario))


def unpack_scenario(text: str) -> Scenario:
    table = json.loads(text)
    return replace(from_table(table | {"players": []}), players=tuple(map(saved_player, table["players"])))
