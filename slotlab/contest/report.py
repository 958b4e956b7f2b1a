"""A league table as text, as a spreadsheet's columns, and as a figure."""

from collections.abc import Sequence

from slotlab.contest import wording
from slotlab.contest.league import League, Row
from slotlab.lab.figures.figure import Figure
from slotlab.lab.figures.simulation import regret_figure
from slotlab.lab.results import aligned
from slotlab.text.errors import InputError
from slotlab.text.messages import in_english, tr
from slotlab.text.numbers import amount

_LABEL = 14  # characters
_HEADINGS = ("place", "tied", "entry", "file", "regret", "stderr", "behind the best entry", "95% margin", "message")


def league_text(league: League) -> str:
    rows = league.rows
    columns = {
        tr("Place"): [wording.place_of(row) for row in rows],
        tr("Player"): [row.player.label for row in rows],
        tr("Regret"): [amount(row.result.regret) if row.result else "" for row in rows],
        tr("Behind the best entry"): [wording.gap_of(row) for row in rows],
        "": [row.message for row in rows],
    }
    ending = f"{wording.verdict(league)} {wording.against_ucb(league)}".strip()
    return "\n".join([league.results.heading, "", *aligned(columns, left=(1, 4)), "", tr(wording.KEY), ending])


def league_columns(league: League) -> list[tuple[str, Sequence[str | float]]]:
    """A row for each player, with the games and the seed that would repeat it."""
    with in_english():
        cells = [(*_cells(row), league.results.runs, str(league.results.seed)) for row in league.rows]
    return list(zip((*_HEADINGS, "games", "seed"), zip(*cells, strict=True), strict=True))


def league_figure(league: League, rows: Sequence[Row]) -> Figure:
    """These rows' curves, beside UCB's."""
    drawn = {row.seat: row for row in (*rows, league.ucb) if row and row.result}
    if not drawn:
        raise InputError(tr("There is no figure to save yet."))
    caption = f"{wording.verdict(league)} {wording.against_ucb(league)}".strip()
    return regret_figure(league.among(list(drawn.values())))._replace(caption=caption)


def spotlight_figure(league: League, picked: Row) -> Figure:
    """One row's curve beside the best entry's and UCB's, in the table's colours, and how it compares."""
    rows = list({row.seat: row for row in (*league.placed[:1], picked)}.values())
    figure = league_figure(league, rows)
    series = list(figure.series)
    for index, row in enumerate(rows):
        if row.file:  # the table has its number, and a long name would squeeze the plot
            label = row.player.label if len(row.player.label) <= _LABEL else f"{row.player.label[: _LABEL - 1]}…"
            series[index] = series[index]._replace(
                label=label, value="", player=None, colour="text" if index else "you"
            )
    rival = league.ucb if picked is not league.ucb else next(iter(league.placed), None)
    words = (wording.comparison(league, picked, rival) if rival else "", picked.message or wording.caveat(league))
    return figure._replace(series=series, caption=" ".join(filter(None, words)), assumption="", y_top=0)


def _cells(row: Row) -> tuple[str | float, ...]:
    regret = (row.result.regret, row.result.stderr) if row.result else ("", "")
    place = (row.place, "yes" if row.tied else "no") if row.place else ("", "")
    return (*place, row.player.label, row.file, *regret, *(row.behind or ("", "")), row.message)
