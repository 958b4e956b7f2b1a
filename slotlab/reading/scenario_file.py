"""Scenarios as TOML: the built-in ones, and users' files."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from slotlab.assets import ROOT
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.scenarios import overridden, parse_players, saved_player
from slotlab.reading.spelling import Spellings
from slotlab.reading.toml_file import is_bare_name, known_keys, read_toml
from slotlab.reading.worlds import WORLD_KEYS, in_world, world_table
from slotlab.text.errors import InputError, unknown_name
from slotlab.text.messages import tr, tr_later

SCENARIOS = (
    "classic",
    "first-game",
    "close-race",
    "gaussians",
    "fixed",
    "jackpot",
    "ten-machines",
    "textbook",
    "moving-best",
    "wandering",
    "closing-time",
    "testbed",
    "booth",
    "contest",
)
KEYS = ("title", "intro", "machines", "pulls", "players", "seed", *WORLD_KEYS)
_USUAL = Scenario("", (), 100, parse_players("naive capped ucb"))  # what a file may leave out


@cache
def built_in(name: str = SCENARIOS[0]) -> Scenario:
    return read_scenario(ROOT / "scenarios" / f"{name}.toml")


def find_scenario(name: str, registry: Registry = BUILT_IN, folder: Path = Path()) -> Scenario:
    """A built-in scenario, or the one in a file."""
    if name.lower() in SCENARIOS:
        return built_in(name.lower())
    if is_bare_name(name, folder / name):
        raise unknown_name(tr_later("Unknown scenario {name}."), name, SCENARIOS)
    return read_scenario(folder / name, registry)


def set_up(
    name: str,
    machines: Spellings | None,
    pulls: object,
    players: Spellings | None,
    seed: object,
    registry: Registry,
) -> Scenario:
    """A scenario with the user's changes. Plug-ins join its players, unless the user names the players."""
    own = [name for name in registry if name not in BUILT_IN]
    base = find_scenario(name, registry)
    if players is None and own:
        present = {player.algorithm.name for player in base.players}
        players = [*(player.spelling for player in base.players), *(name for name in own if name not in present)]
    return overridden(base, machines, pulls, players, seed, registry)


def read_scenario(path: Path, registry: Registry = BUILT_IN) -> Scenario:
    try:
        return from_table(read_toml(path), registry, title=path.stem)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def from_table(table: dict[str, Any], registry: Registry = BUILT_IN, title: str = "") -> Scenario:
    table = known_keys(table, KEYS)
    if "machines" not in table:
        raise InputError(
            tr("The key '{key}' is missing, as in {key} = {value}.", key="machines", value='["0.3", "0.6"]')
        )
    for key in ("machines", "players"):
        if not isinstance(table.get(key, ""), list | str):
            raise InputError(tr("'{key}' must be a list in square brackets.", key=key))
    scenario = overridden(
        _USUAL, table["machines"], table.get("pulls"), table.get("players"), table.get("seed"), registry
    )
    scenario = in_world(scenario, *map(table.get, WORLD_KEYS))
    return replace(scenario, title=str(table.get("title", title)), intro=str(table.get("intro", "")))


def to_table(scenario: Scenario) -> dict[str, Any]:
    table = {
        "title": scenario.title,
        "intro": scenario.intro or None,
        "machines": [machine.spelling for machine in scenario.machines],
        "pulls": scenario.pulls,
        "players": [player.spelling for player in scenario.players],
        "seed": scenario.seed,
        **world_table(scenario.world),
    }
    return {key: value for key, value in table.items() if value is not None}


def pack_scenario(scenario: Scenario) -> str:
    return json.dumps(to_table(scenario))


def unpack_scenario(text: str, registry: Registry = BUILT_IN) -> Scenario:
    table = json.loads(text)
    players = tuple(saved_player(player, registry) for player in table["players"])
    return replace(from_table(table | {"players": []}), players=players)
