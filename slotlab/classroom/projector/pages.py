"""The pages of a reveal, in order."""

from slotlab.classroom.projector import figures
from slotlab.classroom.projector.report import ClassReport
from slotlab.lab.figures.figure import Figure
from slotlab.text.messages import tr_later

PAGES = {
    "result": tr_later("Result"),
    "odds": tr_later("Odds"),
    "spread": tr_later("Spread"),
    "choices": tr_later("Choices"),
    "leaders": tr_later("Leaders"),
    "rounds": tr_later("Last round"),
    "long": tr_later("Long game"),
}


def pages_of(report: ClassReport) -> list[str]:
    """Those that have something to show, and none before the reveal."""
    if not (reveal := report["reveal"]):
        return []
    needs = {
        "rounds": reveal["comparison"],
        "spread": reveal["players"],
        "long": reveal["players"],
        "odds": reveal["odds"],
    }
    return [page for page in PAGES if needs.get(page, True)]


def figure_of(report: ClassReport, page: str) -> Figure:
    """Of a page that is a plot of the round. Before the reveal there is only the regret."""
    reveal = report["reveal"]
    if reveal and reveal["odds"] and page == "odds":
        return figures.odds_figure(report, reveal, reveal["odds"])
    if reveal and page == "choices":
        return figures.choices_figure(report, reveal)
    if reveal and reveal["comparison"] and page == "rounds":
        return figures.comparison_figure(report, reveal["comparison"])
    return figures.regret_figure(report)
