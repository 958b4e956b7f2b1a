"""A class as a workbook: a row for each student and round, and then one for each pull."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.server.saving import heat_from, saved_games, students_of
from slotlab.display.standings import places
from slotlab.model.game import HumanGame
from slotlab.model.score import score
from slotlab.store import classes
from slotlab.store.classes import SavedClass
from slotlab.store.game_table import HEADINGS, seat_blocks
from slotlab.store.library import Library
from slotlab.store.tables import Block, Table

_RESULTS = ("coins", "realised_regret", "pseudo_regret", "skill", "score", "place")


class Played(NamedTuple):
    """One student in one round."""

    round: int
    seat: int
    name: str
    game: HumanGame | None  # None if they never pulled
    more: Sequence[str]  # the cells under the workbook's further headings


def workbook(played: Callable[[], Iterable[Played]], more: Sequence[str], pulls: int) -> Table:
    """`played` is called for each sheet as it is written, so that the games need not all be in memory."""

    def student_blocks() -> Iterator[Block]:
        for each in played():
            yield [[cell] for cell in (each.seat, each.name, each.round, *_results(each.game), *each.more)]

    def pull_blocks() -> Iterator[Block]:
        for each in played():
            if game := each.game:
                whose: Sequence[str | float] = (each.round, each.name, *each.more, each.seat)
                for seat in game.seats:
                    for block in seat_blocks(game, seat, game.rounds, each.name):
                        yield [*block, *([cell] * len(block[0]) for cell in whose)]

    students = Table("Students", ("seat", "student", "class_round", "pulls", *_RESULTS, *more), 0, student_blocks())
    return Table("Pulls", (*HEADINGS, "class_round", "student", *more, "seat"), pulls, pull_blocks(), [students])


def class_table(library: Library, class_id: int) -> Table:
    """It reads the pulls only as it is written, on a connection of its own, so any thread can write it."""
    played = partial(_played, library, classes.load_class(library, class_id))
    return workbook(played, ["simulated"], classes.count_pulls(library, class_id))


def _played(library: Library, saved: SavedClass) -> Iterator[Played]:
    students = [student for student in students_of(saved) if not student.removed]
    with closing(library.another()) as own:
        for heat in (heat_from(row) for row in saved.heats if row.phase != Phase.LOBBY):
            games = dict(saved_games(own, saved, heat))
            for student in students:
                simulated = ["yes" if student.simulated else "no"]
                yield Played(heat.number, student.number, student.name, games.get(student.number), simulated)


def _results(game: HumanGame | None) -> Sequence[str | float]:
    """The pulls, and the cells under _RESULTS."""
    if not game:
        return (0, *[""] * len(_RESULTS))
    track, pulls = game.human, game.rounds
    regrets = float(track.realised_regret(pulls)), float(track.pseudo_regret(pulls))
    return pulls, track.coins(pulls), *regrets, game.skill, round(score(game, track)), places(game, pulls)[0]
