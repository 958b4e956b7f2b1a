"""A class's report as figures, for the projector and for slides."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from slotlab.classroom.projector.crowd import Curves
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Comparison, Odds, Reveal
from slotlab.classroom.projector.wording import beat_sentence, change_sentence, final_skills
from slotlab.display.colours import Colour
from slotlab.display.measures import MEASURES
from slotlab.display.standings import is_ahead
from slotlab.lab.figures.figure import Figure, Series
from slotlab.model.regret import Floats
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, beside, ordinal, percent, told_apart

_RANK_COLOURS: Sequence[Colour] = ("you", 3, 5, 4)


class Strip(NamedTuple):
    """One player's regret in each student's game."""

    label: str
    colour: Colour
    regrets: Floats
    summary: str


def regret_figure(report: ClassReport) -> Figure:
    curves = report["curves"]
    series = []
    if curves["rounds"]:
        room = _room_series(tr("The room"), curves, "you")
        largest = max(abs(mean[-1]) for mean in curves["means"])
        ends = told_apart([mean[-1] for mean in curves["means"]], lambda end: beside(end, largest))
        series = [room._replace(value=ends[0])]
        for opponent, mean, end in zip(report["opponents"], curves["means"][1:], ends[1:], strict=True):
            series.append(Series(opponent["label"], None, room.x, np.array(mean), end, colour=opponent["colour"]))
    method = tr("Each line is an average, and the band holds the middle half of the room.")
    title = marked(tr(MEASURES[report["measure"]]), report)
    caption = f"{beat_sentence(report)} {method} {_whose(report['reveal'])}".strip()
    return Figure(title, caption, (), series, tr("pulls"), (), x_end=0 if report["reveal"] else report["pulls"])


def takings_of(report: ClassReport, takings: list[float]) -> list[tuple[str, float, str, Colour]]:
    """Each player's name, coins per pull as a number and in writing, and colour."""
    rows = zip(_players(report), takings, told_apart(takings), strict=True)
    return [(name, coins, text, colour) for (name, colour), coins, text in rows]


def spread_of(report: ClassReport, reveal: Reveal) -> tuple[list[Strip], str]:
    """The room's strip and each opponent's, and their caption."""
    strips = []
    for (label, colour), regrets in zip(_players(report), map(np.array, reveal["regrets"]), strict=True):
        summary = tr("average {mean}, worst {worst}", mean=amount(regrets.mean()), worst=amount(regrets.max()))
        strips.append(Strip(label, colour, regrets, summary))
    caption = [tr("Each mark is one game, and each bar is an average.")]
    risky = max(strips[1:] or strips, key=lambda strip: strip.regrets.max() - np.median(strip.regrets))
    worst, usual = risky.regrets.max(), float(np.median(risky.regrets))
    if strips[1:] and worst > 2 * usual + 1e-9:
        risk = tr(
            "{player} is risky: half of its games cost {usual} or less, but its worst cost {worst}.",
            player=risky.label,
            usual=amount(usual),
            worst=amount(worst),
        )
        caption.append(risk)
    return strips, " ".join([*caption, _whose(reveal)]).strip()


def choices_figure(report: ClassReport, reveal: Reveal) -> Figure:
    rounds, shares = np.array(reveal["choice_rounds"], float), np.array(reveal["choices"])
    labels, caption = machine_labels(reveal), tr("Nobody pulled.")
    if len(labels) > len(_RANK_COLOURS):
        shares, labels = np.vstack([shares[:3], shares[3:].sum(axis=0)]), [*labels[:3], tr("The others")]
    ends = told_apart(shares[:, -1].tolist(), percent) if len(rounds) else []
    series = [
        Series(label, None, rounds, share, end, colour=colour)
        for label, share, end, colour in zip(labels, shares, ends, _RANK_COLOURS, strict=False)
    ]
    if series:
        first, last = percent(reveal["on_best"][0]), percent(reveal["on_best"][-1])
        caption = tr(
            "At first {first} of the room's pulls went to a best machine. By the end {last} did.",
            first=first,
            last=last,
        )
        caption = f"{caption} {_whose(reveal)}".strip()
    title = marked(tr("Where the room's pulls went"), report)
    return Figure(title, caption, (), series, tr("pulls"), (), y_scale="percent")


def odds_figure(report: ClassReport, reveal: Reveal, odds: Odds) -> Figure:
    """Each machine has its colour in the figure of choices."""
    rounds, means = np.array(odds["rounds"], float), np.array(odds["means"])
    ends = told_apart(means[:, -1].tolist(), percent if report["win_or_lose"] else amount)
    colours = [*_RANK_COLOURS[:3], *[_RANK_COLOURS[3]] * len(means)]
    series = [
        Series(label, None, rounds, mean, end, colour=colour)
        for label, mean, end, colour in zip(machine_labels(reveal), means, ends, colours, strict=False)
    ]
    title, scale = tr("The true odds at each pull"), "percent" if report["win_or_lose"] else "number"
    return Figure(title, odds["story"], (), series, tr("pulls"), (), y_scale=scale)


def comparison_figure(report: ClassReport, comparison: Comparison) -> Figure:
    rounds, ends = np.array(comparison["rounds"], float), final_skills(comparison)
    labels = [tr("Round {number}", number=number) for number in (report["heat"] - 1, report["heat"])]
    series = [
        Series(label, None, rounds, np.array(skills), end, colour=colour)
        for label, skills, end, colour in zip(labels, comparison["skills"], ends, ("muted", "you"), strict=True)
    ]
    title = marked(tr("The room's average skill so far. Higher is better."), report)
    return Figure(title, change_sentence(comparison), (), series, tr("pulls"), ())


def machine_places(reveal: Reveal) -> list[int]:
    """From 1. Equal machines share a place."""
    return [1 + sum(is_ahead(other, mean) for other in reveal["means"]) for mean in reveal["means"]]


def machine_labels(reveal: Reveal) -> list[str]:
    """By rank, since no two students numbered them alike."""
    if reveal["odds"] and reveal["odds"]["moves"]:
        return [tr("Began {place}", place=ordinal(place)) for place in machine_places(reveal)]
    return [tr("Best") if place == 1 else tr("{place} best", place=ordinal(place)) for place in machine_places(reveal)]


def _players(report: ClassReport) -> list[tuple[str, Colour]]:
    return [(tr("The room"), "you"), *((each["label"], each["colour"]) for each in report["opponents"])]


def _room_series(label: str, curves: Curves, colour: Colour) -> Series:
    x, y, low, high = map(np.array, (curves["rounds"], curves["means"][0], *curves["band"]))
    return Series(label, None, x.astype(float), y, amount(y[-1]), (low, high), colour=colour)


def _whose(reveal: Reveal | None) -> str:
    if not reveal or reveal["plotted"] == reveal["players"]:
        return ""
    return tr_n(
        "The plot is of the {count:,} student who got this far.",
        "The plot is of the {count:,} students who got this far.",
        reveal["plotted"],
    )


def marked(title: str, report: ClassReport) -> str:
    simulated = report["simulated"]
    return tr("{title} (rehearsal: {simulated:,} simulated)", title=title, simulated=simulated) if simulated else title
