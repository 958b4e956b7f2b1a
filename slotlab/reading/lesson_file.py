"""A lesson: a TOML file of pages, each a live screen with a caption. docs/teaching.md describes it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from slotlab.assets import ROOT
from slotlab.model import limits
from slotlab.model.machines import Span
from slotlab.model.players.catalog import Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.machines import read_range
from slotlab.reading.scenario_file import SCENARIOS, find_scenario
from slotlab.reading.scenarios import overridden
from slotlab.reading.spelling import split, whole_number
from slotlab.reading.toml_file import is_bare_name, known_keys, read_toml
from slotlab.reading.worlds import WORLD_KEYS, in_world
from slotlab.text.errors import InputError, quoted, unknown_name
from slotlab.text.messages import tr, tr_later, tr_n

LESSONS = {"explore-or-exploit": tr_later("Explore or exploit"), "textbooks": tr_later("The textbooks' figures")}
STANDARD = ROOT / "lessons" / "explore-or-exploit.toml"
_COMMON = ("title", "caption", "show", "scenario", "machines", "pulls", "players", "seed", *WORLD_KEYS)
_FIGURE = ("runs", "sliders", "labels")
_CURVES = (*_FIGURE, "log_pulls", "y_range")
_SWITCHES = ("open_book", "log_pulls", "log_x", "log_y", "reward")
SHOWS = {  # each kind of page, and the further keys that it takes
    "play": ("open_book",),
    "watch": ("start", "speed"),
    "proof": ("start", "speed", "step", "sliders"),
    "regret": (*_CURVES, "theory"),
    "spread": _FIGURE,
    "best": _CURVES,
    "best-each": _CURVES,
    "reward": _CURVES,
    "sweep": (*_FIGURE, "against", "range", "log_x", "log_y", "y_range", "reward"),
}
_LONGEST = {"title": 60, "caption": 220}  # characters that still fit a projector
_PAGES = 200


@dataclass(frozen=True)
class LessonPage:
    """One page of a lesson. Its title and caption are as written, and go through `tr` when shown."""

    title: str
    caption: str
    show: str
    scenario: Scenario
    open_book: bool = False
    start: int = 0
    speed: int = 2
    step: int = 1
    runs: int = 2000
    log_pulls: bool = False
    against: tuple[str, ...] = ("pulls",)
    range: tuple[Span, ...] = ()
    log_x: bool | None = None
    log_y: bool | None = None
    y_range: Span | None = None
    reward: bool = False
    sliders: tuple[str, ...] = ()
    theory: tuple[str, ...] = ()

    @property
    def is_figure(self) -> bool:
        return "runs" in SHOWS[self.show]


def find_lesson(path: Path) -> Path:
    """The file of a built-in lesson's name, or else the path itself."""
    if (name := str(path).lower()) in LESSONS:
        return STANDARD.with_stem(name)
    if is_bare_name(name, path):
        raise unknown_name(tr_later("Unknown lesson {name}."), name, LESSONS)
    return path


def read_pages(path: Path, registry: Registry) -> list[LessonPage]:
    tables = known_keys(read_toml(path), ("page",)).get("page")
    if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
        raise InputError(tr("Begin each page with [[page]], in double brackets."))
    if len(tables) > _PAGES:
        raise InputError(
            tr_n(
                "{count:,} page is past the limit of {limit}.",
                "{count:,} pages is past the limit of {limit}.",
                len(tables),
                limit=_PAGES,
            )
        )
    pages = []
    for number, table in enumerate(tables, start=1):
        try:
            pages.append(_read_page(table, path.parent, registry))
        except InputError as error:
            raise InputError(tr("page {number}: {error}", number=number, error=error)) from None
    return pages


def _read_page(table: dict[str, Any], folder: Path, registry: Registry) -> LessonPage:
    table = known_keys(table, dict.fromkeys(_COMMON + sum(SHOWS.values(), ())))
    if "show" not in table:
        raise InputError(tr("The key 'show' is missing. Choose from: {names}.", names=", ".join(SHOWS)))
    if (show := str(table["show"]).strip().lower()) not in SHOWS:
        raise unknown_name(tr_later("Unknown kind of page {name}."), show, SHOWS)
    for key, value in table.items():
        if key not in _COMMON + SHOWS[show]:
            raise InputError(tr("A '{show}' page takes no '{key}'.", show=show, key=key))
        if key in ("machines", "players", "sliders", "theory", "against") and not isinstance(value, list | str):
            raise InputError(tr("'{key}' must be a list in square brackets.", key=key))
        if key in _SWITCHES and not isinstance(value, bool):
            raise InputError(
                tr("'{key}' must be true or false, without quotes, not {value}.", key=key, value=quoted(value))
            )

    base = find_scenario(str(table.get("scenario", SCENARIOS[0])).strip(), registry, folder)
    machines, pulls, players, seed = map(table.get, ("machines", "pulls", "players", "seed"))
    scenario = in_world(overridden(base, machines, pulls, players, seed, registry), *map(table.get, WORLD_KEYS))
    if "labels" in table:
        scenario = _labelled(scenario, table["labels"])
    page = LessonPage(_text(table, "title"), _text(table, "caption"), show, scenario, **_options(table, scenario))
    scenario.check(limits.OF_SCREEN["lab" if page.is_figure else "play" if show == "play" else "watch"])
    if show == "proof" and scenario.world.moves:
        raise InputError(tr("The proof needs machines that do not change."))
    if show == "proof" and not scenario.players[-1].algorithm.proof:
        raise InputError(tr("The proof is about the last of the players, which must be ucb or ucb1."))
    return page


def _labelled(scenario: Scenario, labels: object) -> Scenario:
    if not isinstance(labels, list) or len(labels) != len(scenario.players):
        raise InputError(tr("'labels' must be a list with one name for each player."))
    players = (replace(player, name=str(name)) for player, name in zip(scenario.players, labels, strict=True))
    return replace(scenario, players=tuple(players))


def _text(table: dict[str, Any], key: str) -> str:
    text = " ".join(str(table.get(key, "")).split())
    if len(text) > _LONGEST[key]:
        if key == "title":
            raise InputError(
                tr_n(
                    "The title has {count} character, and only {limit} fit.",
                    "The title has {count} characters, and only {limit} fit.",
                    len(text),
                    limit=_LONGEST[key],
                )
            )
        raise InputError(
            tr_n(
                "The caption has {count} character, and only {limit} fit.",
                "The caption has {count} characters, and only {limit} fit.",
                len(text),
                limit=_LONGEST[key],
            )
        )
    return text


def _options(table: dict[str, Any], scenario: Scenario) -> dict[str, Any]:
    ranges = {"start": (0, scenario.pulls), "speed": (0, 1000), "step": (1, 4), "runs": (2, limits.RUNS)}
    options: dict[str, Any] = {key: table[key] for key in _SWITCHES if key in table}
    options |= {key: whole_number(table[key], f"'{key}'", *ranges[key]) for key in ranges if key in table}
    for key in ("sliders", "theory", "against"):
        if names := split(table.get(key, ())):
            options[key] = tuple(map(str.lower, names))
    options["range"] = tuple(map(read_range, split(table.get("range", ()))))
    return options | ({"y_range": read_range(str(table["y_range"]))} if "y_range" in table else {})
