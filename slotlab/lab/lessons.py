"""Turns a lesson's pages into questions for the Lab: to find their mistakes, and to answer them in advance."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from slotlab.lab import long_game
from slotlab.lab.dials import dials_of
from slotlab.lab.figures.figure import Figure
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.question import Question, answer, sweeps_of
from slotlab.lab.simulation import checkpoints, ready_runners
from slotlab.lab.single_games import play_out
from slotlab.model.game import Game, fresh_seed
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.lesson_file import LESSONS, STANDARD, LessonPage, find_lesson, naming_page, read_pages
from slotlab.text.errors import InputError, unknown_name
from slotlab.text.formulas import typeset
from slotlab.text.messages import tr, tr_later

_LONGEST_GAME = 100_000  # pulls; a longer one would take too much memory to keep


def read_lesson(path: Path | None = None, registry: Registry = BUILT_IN) -> list[LessonPage]:
    path = find_lesson(path) if path else STANDARD
    try:
        pages = read_pages(path, registry)
        if path not in map(STANDARD.with_stem, LESSONS):  # the tests check ours, so that they open at once
            for number, page in enumerate(pages, start=1):
                with naming_page(number):
                    check_page(page)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return pages


def check_page(page: LessonPage) -> None:
    for stage in page.stages:
        slider_keys(stage)
        if stage.is_figure:
            sweeps_of(question_for(stage))
    typeset_lines(page)


def typeset_lines(page: LessonPage) -> None:
    for line in page.stages[-1].lines:
        if line.is_math:
            typeset(line.source)


class Prepared:
    """A lesson's figures and games, worked out ahead of their stages so that each appears whole."""

    def __init__(self) -> None:
        self.figures: dict[LessonPage, Figure] = {}  # by a stage's `picture`
        self.games: dict[Scenario, Game] = {}

    def prepare(self, pages: Sequence[LessonPage], report: Callable[[None], object]) -> None:
        """`report` may raise, to cancel."""

        def go_on(news: object) -> None:
            report(None)

        for page in pages:
            typeset_lines(page)
            report(None)
        for stage in (stage for page in pages for stage in page.stages):
            scenario = stage.scenario
            with suppress(InputError):  # the page says so when it is reached
                if stage.is_figure and stage.picture not in self.figures:
                    if figure := answer(question_for(stage), go_on).figure:
                        self.figures[stage.picture] = figure
                elif (
                    stage.show in ("watch", "proof") and scenario not in self.games and scenario.pulls <= _LONGEST_GAME
                ):
                    self.games[scenario] = play_out(scenario, go_on)
                if stage.show == "proof":
                    ready_runners(scenario, go_on)
                elif stage.show == "long-game":
                    long_game.warm_up(go_on)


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
