"""A question for the Lab, and its answer: a rough figure at once, then sharper ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from time import perf_counter
from typing import NamedTuple

from slotlab.lab.dials import Dial, dials_of, spanning
from slotlab.lab.figures.each_pull import best_pull_figure, reward_figure
from slotlab.lab.figures.figure import Figure
from slotlab.lab.figures.simulation import best_machine_figure, regret_figure, spread_figure
from slotlab.lab.figures.sweep import study_figure, sweep_figure
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.results import Results
from slotlab.lab.simulation import OnProgress, Progress, early_checkpoints, needs_sketch, run_scenario, sketch
from slotlab.lab.sweep import Sweep, run_sweep, sketch_sweep
from slotlab.model.machines import Span
from slotlab.model.scenario import Scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_REDRAW_SECONDS = 0.12
_EACH_PULL = {"reward": reward_figure, "best-each": best_pull_figure}


@dataclass(frozen=True)
class Question:
    """A figure that is wanted of a scenario."""

    scenario: Scenario  # with a seed, so that turning a dial changes nothing else
    view: str = "regret"  # or "spread", "best", "best-each", "reward", "sweep"
    runs: int = 2000
    band: str = "error"
    log_x: bool | None = None  # None leaves it to the figure
    log_y: bool | None = None
    theory: frozenset[str] = frozenset()  # keys of theory_curves
    sweep: tuple[str, ...] = ("pulls",)  # a dial's key, or one for each of several players
    ranges: tuple[Span, ...] = ()  # of the sweep: one for all its dials, or one for each
    reward: bool = False  # a sweep shows reward per pull, and not regret
    y_range: Span | None = None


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
        rounds = early_checkpoints(scenario) if question.view in _EACH_PULL else None
        return _draw(question, run_scenario(scenario, question.runs, report=relay, eager=True, rounds=rounds), notes)
    sweeps = sweeps_of(question)
    if needs_sketch(scenario):
        report_sketch(Answer("", 0, _draw_sweeps(question, [sketch_sweep(*each) for each in sweeps])))
    for runs in (8, 128):
        if 4 * runs <= question.runs:
            report(Answer(tr("Simulating"), 0, _draw_sweeps(question, _run_sweeps(sweeps, runs, relay))))
    return Answer("", 1, _draw_sweeps(question, _run_sweeps(sweeps, question.runs, relay)))


def sweeps_of(question: Question) -> list[tuple[Scenario, Dial]]:
    """What to play, and the dial to turn. If there are several dials, each one's player plays alone."""
    ranges = question.ranges if len(question.ranges) > 1 else (question.ranges or (None,)) * len(question.sweep)
    if len(ranges) != len(question.sweep):
        raise InputError(tr("Give one range, or one for each setting that is swept."))
    if question.reward and question.scenario.world.stop_chance:
        raise InputError(tr("A sweep of the reward needs a fixed number of pulls."))
    sweeps = []
    for key, span in zip(question.sweep, ranges, strict=True):
        scenario = question.scenario
        if len(question.sweep) > 1:
            index, _, name = key.partition(".")
            scenario, key = replace(scenario, players=(scenario.players[int(index)],)), f"0.{name}"
        dial = next(dial for dial in dials_of(scenario) if dial.key == key)
        sweeps.append((scenario, spanning(dial, span, question.log_x)))
    return sweeps


def _run_sweeps(sweeps: list[tuple[Scenario, Dial]], runs: int, report: OnProgress) -> list[Sweep]:
    done: list[Sweep] = []

    def relay(progress: Progress) -> None:
        report(progress._replace(share=(len(done) + progress.share) / len(sweeps)))

    for scenario, dial in sweeps:
        done.append(run_sweep(scenario, dial, runs, relay))
    return done


def _draw_sweeps(question: Question, sweeps: list[Sweep]) -> Figure:
    figure = study_figure(sweeps, question.reward) if sweeps[1:] else sweep_figure(sweeps[0], question.reward)
    log_y = figure.log_y if question.log_y is None else question.log_y
    return figure._replace(
        log_y=log_y and not (question.y_range and question.y_range.low <= 0), y_range=question.y_range
    )


def _draw(question: Question, results: Results, notes: list[str]) -> Answer:
    log_x, log_y = bool(question.log_x), bool(question.log_y)
    if question.view == "spread":
        figure = spread_figure(results)
    elif question.view == "regret":
        offered = theory_curves(results.scenario, results.rounds, log_x and not log_y)
        theory = [curve for key, curve in offered.items() if key in question.theory]
        figure = regret_figure(results, question.band, theory)._replace(log_x=log_x, log_y=log_y)
    else:
        figure = _EACH_PULL.get(question.view, best_machine_figure)(results)._replace(log_x=log_x)
    caption = " ".join(filter(None, [figure.caption, *notes, *(player.note for player in results.players)]))
    return Answer("", 1, figure._replace(caption=caption, y_range=question.y_range), results)


def dials_for(question: Question) -> list[Dial]:
    """A sweep turns one dial itself, and a sweep of the pulls retunes such as capped's M too."""
    if question.view != "sweep":
        return dials_of(question.scenario)
    retuning = "pulls" in question.sweep
    return [
        dial for dial in dials_of(question.scenario) if dial.key not in question.sweep and not (retuning and dial.tuned)
    ]
