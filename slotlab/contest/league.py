"""A league table: who is where after some games, and who cannot be told apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from slotlab.contest.contestant import Contestant
from slotlab.lab.results import Difference, PlayerResult, Results
from slotlab.model.players.catalog import BUILT_IN
from slotlab.model.players.player import Player
from slotlab.model.players.ucb import UCB
from slotlab.plugins.loading import plugin_name
from slotlab.text.messages import tr


class Row(NamedTuple):
    """One line of the table. Only entries take places; the other players are there to measure them by."""

    seat: int  # the same in every table of a contest
    name: str
    player: Player
    file: str  # of an entry
    result: PlayerResult | None  # None if it has failed, or has yet to play these games
    message: str
    failed: bool
    place: int = 0
    tied: bool = False  # it shares its place
    behind: Difference | None = None  # the best entry
    behind_ucb: Difference | None = None


@dataclass(frozen=True)
class League:
    """The rows, least regret first and those with no result last. All the results are of the same games."""

    results: Results  # of the rows that have one, in their order
    rows: Sequence[Row]
    final: bool

    @property
    def placed(self) -> list[Row]:
        return [row for row in self.rows if row.place]

    @property
    def ucb(self) -> Row | None:
        index = _ucb_among(self.rows)
        return None if index is None else self.rows[index]

    def stopped(self) -> "League":
        """As it stands, if nobody is to play any more."""
        message = tr("It had not finished these games.")
        rows = [row if row.result or row.failed else row._replace(message=message) for row in self.rows]
        return replace(self, rows=rows)

    def among(self, rows: Sequence[Row]) -> Results:
        """The results of these rows alone."""
        return _results_of(self.results, rows)

    def difference(self, first: Row, second: Row) -> Difference:
        return self.among([first, second]).difference(0, 1)


def league_of(setup: Results, everyone: Sequence[Contestant], batches: int, final: bool) -> League:
    seats = enumerate(zip(everyone, _names(everyone), strict=True))
    rows = [_row(seat, name, contestant, batches) for seat, (contestant, name) in seats]
    rows.sort(key=lambda row: (not row.result, row.failed, row.result.regret if row.result else 0))
    results = _results_of(setup, rows)
    entries = [index for index, row in enumerate(rows) if row.result and row.file]
    ucb = _ucb_among(rows)
    places = _places(results, entries)
    sharing = Counter(places.values())
    for index in range(len(results.players)) if entries else ():
        place, behind = places.get(index, 0), results.difference(index, entries[0])
        behind_ucb = None if ucb is None else results.difference(index, ucb)
        rows[index] = rows[index]._replace(place=place, tied=sharing[place] > 1, behind=behind, behind_ucb=behind_ucb)
    return League(results, rows, final)


def _ucb_among(rows: Sequence[Row]) -> int | None:
    return next((index for index, row in enumerate(rows) if row.result and row.player.algorithm is UCB), None)


def _places(results: Results, ranking: list[int]) -> dict[int, int]:
    """Going down the table, an entry shares a place until it is clearly behind the first to hold that place."""
    places: dict[int, int] = {}
    first = ranking[0] if ranking else 0
    for place, index in enumerate(ranking, start=1):
        first = first if results.difference(index, first).is_tie else index
        places[index] = places.get(first, place)
    return places


def _row(seat: int, name: str, contestant: Contestant, batches: int) -> Row:
    error, file = contestant.error, contestant.entry.file if contestant.entry else ""
    if error or not (result := contestant.results.get(batches)):
        return Row(seat, name, contestant.player, file, None, error or tr("Still playing…"), bool(error))
    message = tr("It prints, which is not shown.") if contestant.printed else ""
    return Row(seat, name, contestant.player, file, replace(result, player=name), message, False)


def _names(everyone: Sequence[Contestant]) -> list[str]:
    """A record names its own player, as it does anywhere else, unless that would confuse two of them."""
    uses = Counter([*BUILT_IN, *(name for each in everyone for name in (each.player.spelling, each.declared_name))])
    return [
        each.declared_name
        if each.declared_name
        and uses[each.declared_name] == 1
        and each.entry
        and each.entry.name == plugin_name(each.entry.path.stem)
        else each.player.spelling
        for each in everyone
    ]


def _results_of(setup: Results, rows: Sequence[Row]) -> Results:
    scenario = replace(setup.scenario, players=tuple(row.player for row in rows if row.result))
    return replace(setup, scenario=scenario, players=tuple(row.result for row in rows if row.result))
