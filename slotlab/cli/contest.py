"""`slotlab contest`."""

import sys
from argparse import Namespace

from slotlab.cli.output import SUFFIXES, as_json, number_or_null, player_json, write_output
from slotlab.cli.progress import progress_bar
from slotlab.cli.setup import chosen_scenario
from slotlab.contest import wording
from slotlab.contest.entries import find_entries
from slotlab.contest.league import Row
from slotlab.contest.report import league_columns, league_figure, league_text
from slotlab.contest.running import Contest, News
from slotlab.model import limits
from slotlab.plugins.loading import registry_with
from slotlab.reading.scenario_file import built_in
from slotlab.reading.spelling import whole_number
from slotlab.store import tables
from slotlab.store.files import check_destination
from slotlab.text.messages import tr

_DRAWN = 5  # entries in a picture


def run(arguments: Namespace) -> int:
    folder = find_entries(arguments.folder)
    runs = whole_number(arguments.runs, tr("Runs"), 1, limits.CONTEST_RUNS)
    if arguments.output:
        check_destination(arguments.output, SUFFIXES)
    scenario = chosen_scenario(arguments, registry_with(arguments.plugin)) or built_in("contest")
    contest = Contest(scenario, folder.entries, runs)
    for note in filter(None, [wording.rights(folder), wording.left_out(folder), wording.loophole(scenario)]):
        print(f"slotlab: {note}", file=sys.stderr, flush=True)
    with progress_bar(stage := tr("Playing")) as progress:

        def report(news: News) -> None:
            nonlocal stage
            stage = wording.verdict(news.league) if news.league else stage
            progress(news.share, stage)

        league = contest.hold(report)
    text = as_json(league.results, map(_row_json, league.rows))
    print(text if arguments.json else league_text(league))
    if arguments.output:
        figure = league_figure(league, league.placed[:_DRAWN])
        write_output(arguments.output, text, tables.from_columns("Contest", league_columns(league)), figure)
    return 0


def _row_json(row: Row) -> dict[str, object]:
    fields: dict[str, object] = player_json(row.result) if row.result else {"player": row.name, "error": row.message}
    if row.file:
        fields["file"] = row.file
    if row.place:
        fields |= {"place": row.place, "tied": row.tied}
    if row.behind:
        fields["behind"] = {"mean": row.behind.mean, "margin": number_or_null(row.behind.margin)}
    return fields
