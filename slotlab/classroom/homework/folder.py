"""Reads a folder of hand-ins, and sets aside the files that cannot count."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from slotlab.classroom.homework.collection import Author, Homework, LeftOut
from slotlab.classroom.homework.file import NotAHandIn, read_hand_in
from slotlab.classroom.homework.hand_in import MARKS, HandedGame, HandIn, task_of
from slotlab.model import limits
from slotlab.model.scenario import Scenario
from slotlab.text import names
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

MOST_FILES = 10_000  # folders count too
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")


def read_folder(folder: Path, carry_on: Callable[[], object] = lambda: None) -> Homework:
    """The homework is the scenario that most of its hand-ins have. `carry_on` may raise to cancel."""
    hand_ins: list[tuple[str, HandIn]] = []
    left_out: list[LeftOut] = []
    strangers: list[LeftOut] = []
    for path in _files(folder, left_out.append):
        carry_on()
        file = _name(path, folder)
        try:
            hand_ins.append((file, read_hand_in(path)))
        except InputError as error:
            (strangers if isinstance(error, NotAHandIn) else left_out).append(LeftOut(file, str(error)))
    if len(hand_ins) > limits.STUDENTS:
        raise InputError(tr("{folder} is past the limit of {most:,} hand-ins.", folder=folder, most=limits.STUDENTS))

    scenario = _commonest([hand_in.scenario for _, hand_in in hand_ins])
    accepted: list[tuple[str, HandIn]] = []
    owners: dict[HandedGame, str] = {}  # the file that each accepted game came in
    # Of two files with the same games, the one with more is the later, and a copy's name is the longer.
    for file, hand_in in sorted(hand_ins, key=lambda each: (-len(each[1].games), len(each[0]))):
        carry_on()
        try:
            _check(hand_in, scenario, owners)
            accepted.append((file, hand_in))
            owners |= dict.fromkeys(hand_in.games, file)
        except InputError as error:
            left_out.append(LeftOut(file, str(error)))
    return Homework(scenario.playable()[0], _seated(accepted), [*sorted(left_out), *strangers])


def _files(folder: Path, leave_out: Callable[[LeftOut], object]) -> list[Path]:
    def unreadable(error: OSError) -> None:
        leave_out(LeftOut(_name(Path(error.filename), folder), f"{error.strerror}."))

    def walk() -> Iterator[Path]:
        for parent, folders, files in os.walk(folder, onerror=unreadable):
            folders[:] = filter(_is_wanted, folders)
            yield from (Path(parent, name) for name in (*folders, *filter(_is_wanted, files)))

    if len(paths := list(islice(walk(), MOST_FILES + 1))) > MOST_FILES:
        raise InputError(tr("{folder} is past the limit of {most:,} files.", folder=folder, most=MOST_FILES))
    return sorted(filter(os.path.isfile, paths))


def _name(path: Path, folder: Path) -> str:
    return names.tidy(path.relative_to(folder).as_posix())


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _LITTER


def _commonest(scenarios: list[Scenario]) -> Scenario:
    """Titles do not count, since a file with none takes its name, which a second download changes."""
    if not scenarios:
        return Scenario("", (), 1, ())
    ((task, _),) = Counter(map(task_of, scenarios)).most_common(1)
    ((title, _),) = Counter(each.title for each in scenarios if task_of(each) == task).most_common(1)
    return replace(task, title=title)


def _check(hand_in: HandIn, scenario: Scenario, owners: dict[HandedGame, str]) -> None:
    if task_of(hand_in.scenario) != task_of(scenario):
        raise InputError(
            tr(
                "Another scenario: the machines, pulls or opponents of its “{title}” are not those of the rest.",
                title=hand_in.scenario.title,
            )
        )
    alone = replace(scenario, players=())
    for number, game in enumerate(hand_in.games, start=1):
        if game in owners:
            raise InputError(tr("Duplicate: its game {number} is also in {file}.", number=number, file=owners[game]))
        try:
            game.played_again(alone)
        except ValueError:
            raise InputError(tr("Altered: its game {number} does not match its seed.", number=number)) from None


def _seated(accepted: list[tuple[str, HandIn]]) -> list[Author]:
    """In the order of their names. Namesakes are told apart by a number."""
    authors: list[Author] = []
    taken: set[str] = set()
    for file, hand_in in sorted(accepted, key=lambda each: (each[1].name.casefold(), each[0])):
        name, alias = names.distinct(hand_in.name, taken), tr("Seat {number}", number=len(authors) + 1)
        taken.add(name)
        authors.append(Author(len(authors) + 1, name, alias, file, _with_replays_marked(hand_in.games)))
    return authors


def _with_replays_marked(games: tuple[HandedGame, ...]) -> list[HandedGame]:
    """A seed that comes again is a replay, whatever the file says."""
    seeds = [game.seed for game in games]
    return [
        game._replace(marks=tuple(mark for mark in MARKS if mark in (*game.marks, "replay")))
        if game.seed in seeds[:place]
        else game
        for place, game in enumerate(games)
    ]
