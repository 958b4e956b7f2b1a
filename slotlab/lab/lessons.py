"""Turns a lesson's pages into questions for the Lab, and so finds the mistakes that only the Lab can see."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from slotlab.lab.dials import dials_of
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.question import Question, sweeps_of
from slotlab.lab.simulation import OnProgress, checkpoints, ready_runners
from slotlab.model.game import fresh_seed
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.reading.lesson_file import STANDARD, LessonPage, find_lesson, read_pages
from slotlab.text.errors import InputError, unknown_name
from slotlab.text.messages import tr, tr_later


def read_lesson(path: Path | None = None, registry: Registry = BUILT_IN) -> list[LessonPage]:
    path = find_lesson(path) if path else STANDARD
    try:
        pages = read_pages(path, registry)
        for number, page in enumerate(pages, start=1):
            try:
                slider_keys(page)
                if page.is_figure:
                    sweeps_of(question_for(page))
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
    return Question(
        scenario,
        page.show,
        page.runs,
        log_x=page.log_pulls or page.log_x,
        log_y=page.log_y,
        theory=theory,
        sweep=_swept_keys(page),
        ranges=page.range,
        reward=page.reward,
        y_range=page.y_range,
    )


def slider_keys(page: LessonPage) -> list[str]:
    return _keys(tr_later("Unknown slider {name}."), page.sliders, _dial_names(page))


def _swept_keys(page: LessonPage) -> tuple[str, ...]:
    """One name is the first dial of that name. Several are one parameter of each player."""
    names, complaint = _dial_names(page, numbers_only=True), tr_later("Unknown quantity {name}.")
    if len(page.against) == 1:
        return (_keys(complaint, page.against, names)[0],)
    if len(page.against) != len(page.scenario.players):
        raise InputError(tr("'against' must name one quantity, or one parameter for each player."))
    return tuple(
        _keys(complaint, [wanted], {key: name for key, name in names.items() if key.startswith(f"{index}.")})[0]
        for index, wanted in enumerate(page.against)
    )


def _dial_names(page: LessonPage, numbers_only: bool = False) -> dict[str, str]:
    """A lesson names a player's dial by its parameter alone: m, delta, sigma."""
    dials = [dial for dial in dials_of(page.scenario) if not (numbers_only and dial.words)]
    return {dial.key: dial.key.rpartition(".")[2].lower() for dial in dials}


def _keys(complaint: str, wanted: Iterable[str], names: dict[str, str]) -> list[str]:
    for name in wanted:
        if name not in names.values():
            raise unknown_name(complaint, name, dict.fromkeys(names.values()))
    return [key for key, name in names.items() if name in wanted]
