"""A lesson: a TOML file of pages, each a live picture with a caption. docs/lesson-files.md describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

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
from slotlab.text.messages import tr, tr_later

LESSONS = {
    "open-day": tr_later("The short lesson: 15 minutes, no formulas"),
    "explore-or-exploit": tr_later("The full lecture, with the proof"),
    "textbooks": tr_later("The textbooks' figures"),
}
STANDARD = ROOT / "lessons" / "explore-or-exploit.toml"
_LINES = ("text", "math")
_COMMON = (
    "title",
    "caption",
    "show",
    "stage",
    *_LINES,
    "scenario",
    "machines",
    "pulls",
    "players",
    "seed",
    *WORLD_KEYS,
)
_WHOLE_PAGE = ("show", "step", "stage")  # no stage can change these
_FIGURE = ("runs", "sliders", "labels")
_CURVES = (*_FIGURE, "log_pulls", "y_range")
_SWITCHES = ("open_book", "regret", "ask", "log_pulls", "log_x", "log_y", "reward")
SHOWS = {  # each kind of page, and the further keys that it takes
    "play": ("open_book", "pulled", "regret"),
    "class": (),
    "long-game": (),
    "watch": ("start", "speed", "ask", "regret", "labels"),
    "proof": ("start", "speed", "step", "sliders"),
    "regret": (*_CURVES, "theory"),
    "spread": _FIGURE,
    "best": _CURVES,
    "best-each": _CURVES,
    "reward": _CURVES,
    "sweep": (*_FIGURE, "against", "range", "log_x", "log_y", "y_range", "reward"),
}
_KEYS = dict.fromkeys(_COMMON + sum(SHOWS.values(), ()))
_LIMITS_OF = {
    "play": "play",
    "class": "play",
    "long-game": "play",
    "watch": "watch",
    "proof": "watch",
}  # else the Lab's
_LONGEST = {"title": 60, "caption": 220, "text": 160, "math": 200}  # characters that still fit a projector
_MOST_LINES = 10  # on a page
_PAGES, _STAGES = 200, 500


class Line(NamedTuple):
    """Words or a formula, beside a page's picture."""

    source: str
    is_math: bool


@dataclass(frozen=True)
class LessonPage:
    """One page of a lesson, as it stands at one stage. Its words are as written, and go through `tr` when shown."""

    title: str
    caption: str
    show: str
    scenario: Scenario
    lines: tuple[Line, ...] = ()  # all that have appeared so far
    later: tuple["LessonPage", ...] = ()  # the page's other stages, if this is its first
    open_book: bool = False
    pulled: tuple[int, ...] = ()  # positions on screen, from 0
    regret: bool = True  # whether a game's regret is drawn
    start: int = 0
    speed: int = 2
    ask: bool = False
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

    @property
    def stages(self) -> tuple["LessonPage", ...]:
        return (self, *self.later)

    @property
    def picture(self) -> "LessonPage":
        """Without its words, so that stages which only add words compare equal."""
        return replace(self, title="", caption="", lines=(), later=())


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
        raise InputError(tr("A lesson can have at most {limit} pages.", limit=_PAGES))
    pages: list[LessonPage] = []
    for number, table in enumerate(tables, start=1):
        with naming_page(number):
            room = _STAGES - sum(len(page.later) for page in pages)
            pages.append(_read_page(table, room, path.parent, registry))
    return pages


@contextmanager
def naming_page(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(tr("page {number}: {error}", number=number, error=error)) from None


def _read_page(table: dict[str, Any], most_stages: int, folder: Path, registry: Registry) -> LessonPage:
    """Each stage keeps the keys before it, but for those that it gives again. Its lines join the earlier ones."""
    table = known_keys(table, _KEYS)
    changes = table.pop("stage", [])
    if not (isinstance(changes, list) and all(isinstance(change, dict) for change in changes)):
        raise InputError(tr("Begin each stage with [[page.stage]], in double brackets."))
    if len(changes) > most_stages:
        raise InputError(tr("A lesson can have at most {limit} stages.", limit=_STAGES))
    stages = [_read_stage(table, (), folder, registry)]
    for change in (known_keys(change, _KEYS) for change in changes):
        for key in change.keys() & _WHOLE_PAGE:
            raise InputError(tr("A stage cannot change '{key}'. Begin a new page.", key=key))
        table = {key: value for key, value in table.items() if key not in (*_LINES, "ask")} | change
        stages.append(_read_stage(table, stages[-1].lines, folder, registry))
    return replace(stages[0], later=tuple(stages[1:]))


def _read_stage(table: dict[str, Any], earlier: tuple[Line, ...], folder: Path, registry: Registry) -> LessonPage:
    show = _kind_of(table)
    base = find_scenario(str(table.get("scenario", SCENARIOS[0])).strip(), registry, folder)
    machines, pulls, players, seed = map(table.get, ("machines", "pulls", "players", "seed"))
    scenario = in_world(overridden(base, machines, pulls, players, seed, registry), *map(table.get, WORLD_KEYS))
    if "labels" in table:
        scenario = _labelled(scenario, table["labels"])
    scenario.check(limits.OF_SCREEN[_LIMITS_OF.get(show, "lab")])
    if show == "proof" and scenario.world.moves:
        raise InputError(tr("The proof needs machines that do not change."))
    if show == "proof" and not scenario.players[-1].algorithm.proof:
        raise InputError(tr("The proof is about the last of the players, which must be ucb or ucb1."))
    title, caption = (_words(table.get(key, ""), key) for key in ("title", "caption"))
    return LessonPage(title, caption, show, scenario, _lines(table, earlier), **_options(table, scenario))


def _kind_of(table: dict[str, Any]) -> str:
    """The page's `show`, once its other keys are known to suit that."""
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
    return show


def _lines(table: dict[str, Any], earlier: tuple[Line, ...]) -> tuple[Line, ...]:
    """In the order in which the keys were written."""
    lines = list(earlier)
    for key in (key for key in table if key in _LINES):
        sources = table[key] if isinstance(table[key], list) else [table[key]]
        lines += [Line(words, key == "math") for source in sources if (words := _words(source, key))]
    if len(lines) > _MOST_LINES:
        raise InputError(tr("A page has room for {limit} lines of text and math. Begin a new one.", limit=_MOST_LINES))
    return tuple(lines)


def _labelled(scenario: Scenario, labels: object) -> Scenario:
    if not isinstance(labels, list) or len(labels) != len(scenario.players):
        raise InputError(tr("'labels' must be a list with one name for each player."))
    players = (replace(player, name=str(name)) for player, name in zip(scenario.players, labels, strict=True))
    return replace(scenario, players=tuple(players))


def _words(given: object, key: str) -> str:
    text = str(given).strip(" ") if key == "math" else " ".join(str(given).split())
    if len(text) > _LONGEST[key]:
        sizes = {"count": len(text), "limit": _LONGEST[key]}
        raise InputError(tr("The {key} has {count:,} characters, and only {limit} fit.", key=key, **sizes))
    return text


def _options(table: dict[str, Any], scenario: Scenario) -> dict[str, Any]:
    ranges = {"start": (0, scenario.pulls), "speed": (0, 1000), "step": (1, 4), "runs": (2, limits.RUNS)}
    options: dict[str, Any] = {key: table[key] for key in _SWITCHES if key in table}
    options |= {key: whole_number(table[key], f"'{key}'", *ranges[key]) for key in ranges if key in table}
    for key in ("sliders", "theory", "against"):
        if names := split(table.get(key, ())):
            options[key] = tuple(map(str.lower, names))
    pulled = [whole_number(each, "'pulled'", 1, len(scenario.machines)) for each in split(table.get("pulled", ()))]
    if len(pulled) > (most := min(scenario.pulls, _STAGES)):
        raise InputError(tr("'pulled' can list at most {limit} machines here.", limit=most))
    options["pulled"] = tuple(number - 1 for number in pulled)
    options["range"] = tuple(map(read_range, split(table.get("range", ()))))
    return options | ({"y_range": read_range(str(table["y_range"]))} if "y_range" in table else {})
