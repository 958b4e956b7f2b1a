"""Turns a lesson's pages into questions for the Lab, and so finds the mistakes that only the Lab can see."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from slotlab.lab.dials import dials_of
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.question import Question
from slotlab.lab.simulation import OnProgress, checkpoints, ready_runners
from slotlab.model.game import fresh_seed
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.reading.lesson_file import STANDARD, LessonPage, read_pages
from slotlab.text.errors import InputError, unknown_name
from slotlab.text.messages import tr_later


def read_lesson(path: Path | None = None, registry: Registry = BUILT_IN) -> list[LessonPage]:
    path = path or STANDARD
    try:
        pages = read_pages(path, registry)
        for number, page in enumerate(pages, start=1):
            try:
                slider_keys(page)
                if page.is_figure:
                    question_for(page)
            except InputError as error:
                raise InputError(f"page {number}: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return pages


def warm_up(pages: Iterable[LessonPage], report: OnProgress) -> None:
    """Loads, or compiles, the players that later pages will need."""
    for page in pages:
        if page.is_figure or page.show == "proof":
            ready_runners(page.scenario, report)


def question_for(page: LessonPage) -> Question:
    scenario = page.scenario if page.scenario.seed is not None else replace(page.scenario, seed=fresh_seed())
    curves = theory_curves(scenario, checkpoints(scenario.pulls), page.log_pulls)
    names = {key: curve.name for key, curve in curves.items()}
    theory = frozenset(_keys(tr_later("Unknown theory curve {name}."), page.theory, names))
    (sweep,) = _keys(tr_later("Unknown quantity {name}."), [page.against], _dial_names(page, numbers_only=True))[:1]
    return Question(scenario, page.show, page.runs, log_x=page.log_pulls, theory=theory, sweep=sweep)


def slider_keys(page: LessonPage) -> list[str]:
    return _keys(tr_later("Unknown slider {name}."), page.sliders, _dial_names(page))


def _dial_names(page: LessonPage, numbers_only: bool = False) -> dict[str, str]:
    """A lesson names a player's dial by its parameter alone: m, delta, sigma."""
    dials = [dial for dial in dials_of(page.scenario) if not (numbers_only and dial.words)]
    return {dial.key: dial.key.rpartition(".")[2].lower() for dial in dials}


def _keys(complaint: str, wanted: Iterable[str], names: dict[str, str]) -> list[str]:
    for name in wanted:
        if name not in names.values():
            raise unknown_name(complaint, name, dict.fromkeys(names.values()))
    return [key for key, name in names.items() if name in wanted]
