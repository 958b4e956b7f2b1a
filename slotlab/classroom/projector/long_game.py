"""The room's long game as a slide. Each sentence states only what was measured."""

import numpy as np

from slotlab.classroom.projector.figures import marked
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.rules.ending import UCB_COLOUR, lesson_of
from slotlab.classroom.rules.outlook import Fate, Fates
from slotlab.display.colours import Colour
from slotlab.lab.figures.figure import Figure, Note, Series
from slotlab.lab.figures.long_game import ALL_EQUAL, HEADROOM
from slotlab.model.players.ucb import UCB
from slotlab.teaching.rules import KINDS
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import percent, told_apart

KIND_COLOURS: dict[str, Colour] = {"stay": 1, "never": 5, "sometimes": 6, "rarely": 12, "doubt": 3}
_RUINED = tr_later(
    "“{rule}” beats UCB in {won} of games. But in {stuck} it is stuck on a worse machine, which lifts its average "
    "regret to {mine}, against UCB's {ucb}."
)
_LIKE_UCB = tr_later(
    "“{rule}” wins with UCB's own idea, tuned to these machines. UCB needs no tuning, and is safe on any."
)
_SUITED = tr_later("“{rule}” is ahead because it suits these machines. UCB needs no tuning, and is safe on any.")
_OTHERWISE = tr_later("“{rule}” beats UCB in {won} of games. Its average regret is {mine}, against UCB's {ucb}.")


def long_game_figure(report: ClassReport, fates: Fates) -> Figure:
    rounds, kinds = np.array(fates["rounds"], float), fates["kinds"]
    ucb, *ends = told_apart([fates["ucb"][-1], *(fate["curve"][-1] for fate in kinds)])
    series = [
        Series(_label(fate, fates), None, rounds, np.array(fate["curve"]), end, colour=KIND_COLOURS[fate["kind"]])
        for fate, end in zip(kinds, ends, strict=True)
    ]
    series.append(Series(tr(UCB.label), None, rounds, np.array(fates["ucb"]), ucb, colour=UCB_COLOUR))
    method = tr(
        "Regret: coins lost on worse machines. Lower is better. Typical rules, average of {games:,} games.",
        games=fates["games"],
    )
    starts_as_played = report["pulls"] > rounds[0] and not fates["moves"]
    return Figure(
        lesson_of(fates),
        both_truths(fates),
        (),
        series,
        tr("pulls"),
        (),
        log_x=True,
        assumption=marked(method, report),
        y_top=HEADROOM * fates["ucb"][-1],
        notes=[Note(tr("the game you played"), report["pulls"])] if starts_as_played else [],
    )


def single_games(fate: Fate, moves: bool = False) -> str:
    won, stuck = percent(fate["won"]), percent(fate["stuck"])
    if moves:
        return tr("beats UCB in {won} of games", won=won)
    if fate["kind"] == "sometimes" and not fate["stuck"]:
        return tr("beats UCB in {won}; never looks any less", won=won)
    return tr("beats UCB in {won}; stuck in {stuck}", won=won, stuck=stuck)


def both_truths(fates: Fates) -> str:
    """Of the largest group that getting stuck ruins, or else the largest: its single games, and its average."""
    if not fates["kinds"]:
        return tr("No simple rule fits anyone's pulls, so UCB plays alone.")
    if not fates["ucb"][-1]:
        return tr(ALL_EQUAL)
    fate = max(fates["kinds"], key=lambda each: (each["ruined"], each["students"]))
    mine, ucb = told_apart([fate["curve"][-1], fates["ucb"][-1]])
    truths = tr(
        _RUINED if fate["ruined"] else _OTHERWISE,
        rule=tr(KINDS[fate["kind"]]),
        won=percent(fate["won"]),
        stuck=percent(fate["stuck"]),
        mine=mine,
        ucb=ucb,
    )
    best = min(fates["kinds"], key=lambda each: each["curve"][-1])
    if not _is_tuned(best, fates):
        return truths
    return " ".join([truths, tr(_LIKE_UCB if best["wins_for_good"] else _SUITED, rule=tr(KINDS[best["kind"]]))])


def _is_tuned(fate: Fate, fates: Fates) -> bool:
    """It ends below UCB, on machines that hold still. The room must not conclude that UCB is mediocre."""
    return not fates["moves"] and fate["curve"][-1] < fates["ucb"][-1]


def _label(fate: Fate, fates: Fates) -> str:
    rule = tr(KINDS[fate["kind"]])
    return tr("{rule} (tuned)", rule=rule) if _is_tuned(fate, fates) else rule
