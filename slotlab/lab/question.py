"""A question for the Lab, and its answer: a rough figure at once, then sharper ones."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from slotlab.lab.dials import Dial, dials_of
from slotlab.lab.figures.figure import Figure
from slotlab.lab.figures.simulation import best_machine_figure, regret_figure, spread_figure
from slotlab.lab.figures.sweep import sweep_figure
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.results import Results
from slotlab.lab.simulation import Progress, needs_sketch, run_scenario, sketch
from slotlab.lab.sweep import run_sweep, sketch_sweep
from slotlab.model.scenario import Scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_REDRAW_SECONDS = 0.12


@dataclass(frozen=True)
class Question:
    """A figure that is wanted of a scenario."""

    scenario: Scenario  # with a seed, so that turning a dial changes nothing else
    view: str = "regret"  # or "spread", "best", "sweep"
    runs: int = 2000
    band: str = "error"
    log_x: bool = False
    log_y: bool = False
    theory: frozenset[str] = frozenset()  # keys of theory_curves
    sweep: str = "pulls"  # a dial's key


class Answer(NamedTuple):
    """How far a question has got, and its figure if there is a new one."""

    stage: str
    share: float
    figure: Figure | None = None
    results: Results | None = None
    compiling: bool = False


def answer(question: Question, report: Callable[[Answer | None], None]) -> Answer:
    """`report` gets None when there is no news, and may raise to cancel."""
    scenario, notes = question.scenario.playable()
    if not scenario.players:
        raise InputError(" ".join(notes))
    due = [0.0, 0.0]  # when the next figure, and the next bare progress, is worth sending

    def relay(progress: Progress) -> None:
        now = perf_counter()
        if progress.so_far and now >= due[0]:
            due[0] = now + _REDRAW_SECONDS
            report(_draw(question, progress.so_far(), notes)._replace(stage=progress.stage, share=progress.share))
        elif now >= due[1]:
            due[1] = now + _REDRAW_SECONDS
            report(Answer(progress.stage, progress.share, compiling=progress.compiling))
        else:
            report(None)

    def report_sketch(first: Answer) -> None:
        assert first.figure
        caption = tr("A first sketch, from a few games. It sharpens in a moment.")
        report(first._replace(share=0, figure=first.figure._replace(caption=caption)))

    if question.view != "sweep":
        if needs_sketch(scenario):
            report_sketch(_draw(question, sketch(scenario, question.runs), notes))
        return _draw(question, run_scenario(scenario, question.runs, report=relay, eager=True), notes)
    dial = next(dial for dial in dials_of(question.scenario) if dial.key == question.sweep)
    if needs_sketch(scenario):
        report_sketch(Answer("", 0, sweep_figure(sketch_sweep(question.scenario, dial))))
    for runs in (8, 128):
        if runs < question.runs:
            report(Answer(tr("Simulating"), 0, sweep_figure(run_sweep(question.scenario, dial, runs, relay))))
    return Answer("", 1, sweep_figure(run_sweep(question.scenario, dial, question.runs, relay)))


def _draw(question: Question, results: Results, notes: list[str]) -> Answer:
    if question.view == "spread":
        figure = spread_figure(results)
    elif question.view == "best":
        figure = best_machine_figure(results)._replace(log_x=question.log_x)
    else:
        offered = theory_curves(results.scenario, results.rounds, question.log_x and not question.log_y)
        theory = [curve for key, curve in offered.items() if key in question.theory]
        figure = regret_figure(results, question.band, theory)._replace(log_x=question.log_x, log_y=question.log_y)
    caption = " ".join(filter(None, [figure.caption, *notes, *(player.note for player in results.players)]))
    return Answer("", 1, figure._replace(caption=caption), results)


def dials_for(question: Question) -> list[Dial]:
    """A sweep turns one dial itself, and a sweep of the pulls retunes such as capped's M too."""
    if question.view != "sweep":
        return dials_of(question.scenario)
    retuning = question.sweep == "pulls"
    return [
        dial for dial in dials_of(question.scenario) if dial.key != question.sweep and not (retuning and dial.tuned)
    ]
