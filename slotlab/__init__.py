"""A slot-machine game that teaches exploration against exploitation."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from slotlab.text.errors import InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from slotlab.lab.results import Results
    from slotlab.teaching.fitting import RuleFit

__all__ = ["InputError", "fit_rule", "simulate"]


def simulate(
    machines: str | Iterable[str | float] | None = None,
    pulls: int | None = None,
    players: str | Iterable[str] | None = None,
    runs: int = 1000,
    seed: int | None = None,
    threads: int | None = None,
    *,
    scenario: str | Path = "classic",
    plugin: str | Path | Callable[..., object] | None = None,
    drift: float | None = None,
    stop_chance: float | None = None,
) -> "Results":
    """Plays many games, and returns each player's pseudo-regret. Bad input raises InputError.

    Whatever is left out comes from `scenario`, a built-in name or a TOML file. `plugin` is an algorithm
    of your own: a Python file, a `score` function or a `Player` class. The result does not depend on `threads`,
    by default every core.
    """
    from slotlab.lab.simulation import run_scenario
    from slotlab.plugins.loading import registry_with
    from slotlab.reading.scenario_file import set_up
    from slotlab.reading.worlds import in_world

    chosen = set_up(str(scenario), machines, pulls, players, seed, registry_with([plugin] if plugin else []))
    return run_scenario(in_world(chosen, drift, stop_chance), runs, threads)


def fit_rule(choices: "ArrayLike", rewards: "ArrayLike", machines: int) -> "RuleFit":
    """The rule that best explains one game's pulls, given its choices (from 0), its rewards and how many machines.

    The result's `player` is a spelling for `simulate`, and `matched` the share of the pulls that the rule would make.
    """
    from slotlab.teaching import fitting

    return fitting.fit_rule(choices, rewards, machines)
