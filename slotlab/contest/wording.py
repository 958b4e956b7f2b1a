"""What is said of a contest. Every sentence that states a result is computed from it."""

from math import isnan

from slotlab.contest.entries import Folder
from slotlab.contest.league import League, Row
from slotlab.contest.running import with_ucb
from slotlab.lab.batch import deal_batch
from slotlab.lab.results import with_margin
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, beside, listed

KEY = tr_later("Regret has luck removed, and less is better. ± is a 95% interval, paired by game. = marks a tie.")
_ENOUGH_GAMES = 10  # fewer say too little of the spread for an interval to be trusted
_MOST_NAMED = 3


def rights(folder: Folder) -> str:
    return tr_n(
        "{count:,} entry will run as a program with your rights. It can read, change or send any file that you can.",
        "{count:,} entries will run as programs with your rights. They can read, change or send any file that you can.",
        len(folder.entries),
    )


def left_out(folder: Folder, most: int = 20) -> str:
    if not (files := folder.left_out):
        return ""
    names = ", ".join([*files[:most], *(["…"] if files[most:] else [])])
    return tr_n(
        "{count:,} file is not an entry: {names}", "{count:,} files are not entries: {names}", len(files), names=names
    )


def loophole(scenario: Scenario) -> str:
    """Entries meet the machines in the scenario's order, as they do in the Lab."""
    best = deal_batch(scenario, 0, 0, 100).gaps == 0
    if scenario.world.moves or best.all() or not best.all(axis=1).any():
        return ""
    return tr("The same machine is always best here, so an entry could win by knowing its number.")


def verdict(league: League) -> str:
    if not league.placed:
        return tr("No entry finished.") if league.final else tr("No entry has a result yet.")
    if league.results.runs < _ENOUGH_GAMES:
        return tr("Too few games to tell.")
    names = [row.player.label for row in league.placed if row.place == 1]
    if len(names) == 1:
        # Further down there may be entries so uneven that they are not clearly behind.
        if close := sum(row.behind.is_tie for row in league.placed[1:] if row.behind):
            return tr_n(
                "{entry} is first, but {count:,} other is too close to call.",
                "{entry} is first, but {count:,} others are too close to call.",
                close,
                entry=names[0],
            )
        return tr(tr_later("{entry} wins.") if league.final else tr_later("{entry} leads."), entry=names[0])
    who = listed(names) if len(names) <= _MOST_NAMED else tr_n("{count:,} entry", "{count:,} entries", len(names))
    message = tr_later("{entries} tie for first.") if league.final else tr_later("{entries} share the lead.")
    return tr(message, entries=who)


def field(league: League) -> str:
    """How many games are behind the table, and how many entries are not in it."""
    games = tr_n("After {count:,} game.", "After {count:,} games.", league.results.runs)
    failed = sum(row.failed for row in league.rows if row.file)
    return " ".join([games, tr_n("{count:,} entry failed.", "{count:,} entries failed.", failed)]) if failed else games


def against_ucb(league: League) -> str:
    if not (league.ucb and league.placed) or league.results.runs < _ENOUGH_GAMES:
        return ""
    gaps = [row.behind_ucb for row in league.placed if row.behind_ucb]
    ahead, level = sum(gap.mean < 0 and not gap.is_tie for gap in gaps), sum(gap.is_tie for gap in gaps)
    return tr(
        "Against {ucb}: {ahead} ahead, {level} too close to call, {behind} behind.",
        ucb=league.ucb.player.label,
        ahead=ahead,
        level=level,
        behind=len(gaps) - ahead - level,
    )


def caveat(league: League) -> str:
    """A hall that sees most entries beat UCB should not conclude that it is a poor algorithm."""
    ahead = sum(row.behind_ucb.mean < 0 for row in league.placed if row.behind_ucb)
    if not league.final or 2 * ahead <= len(league.placed):
        return ""
    return tr("UCB pays early for its caution, so try a longer game too.")


def comparison(league: League, row: Row, rival: Row) -> str:
    gap, names = league.difference(row, rival), {"player": row.player.label, "rival": rival.player.label}
    if league.results.runs < _ENOUGH_GAMES:
        return ""
    if gap.is_tie:
        return tr("{player} and {rival} are too close to call.", **names)
    size = with_margin(amount(abs(gap.mean)), gap.margin)
    if gap.mean < 0:
        return tr("{player} has {size} less regret than {rival}.", size=size, **names)
    return tr("{player} has {size} more regret than {rival}.", size=size, **names)


def place_of(row: Row) -> str:
    return f"{'=' if row.tied else ''}{row.place}" if row.place else ""


def gap_of(row: Row) -> str:
    """From the best entry."""
    if not row.behind or not (row.behind.mean or row.behind.margin > 0):
        return ""
    mean, margin = row.behind
    if isnan(margin):
        return amount(mean, signed=True)
    largest = max(abs(mean), margin)
    return f"{'+' if mean > 0 else ''}{beside(mean, largest)} ± {beside(margin, largest)}"


def scenario_line(scenario: Scenario) -> str:
    rivals = listed([player.label for player in with_ucb(scenario).players])
    return tr_n(
        "{title}: {machines} machines and {count:,} pull, beside {rivals}.",
        "{title}: {machines} machines and {count:,} pulls, beside {rivals}.",
        scenario.briefing.horizon,
        title=tr(scenario.title)[:60],
        machines=len(scenario.machines),
        rivals=rivals,
    )
