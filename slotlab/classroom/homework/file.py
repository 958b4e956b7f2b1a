"""A hand-in as a JSON file. It holds only data, and reading it runs nothing."""

import hashlib
import json
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from slotlab.classroom.homework.hand_in import MARKS, MOST_GAMES, NAME_LENGTH, HandedGame, HandIn, task_of
from slotlab.model import limits
from slotlab.model.players.catalog import BUILT_IN
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import from_table, to_table
from slotlab.store.files import replacing
from slotlab.text import names
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

SUFFIX = "slotlab"
_FORMAT_KEY, _FORMAT = "slotlab_hand_in", 1


class NotAHandIn(InputError):
    """The file is of some other kind, such as a course site's receipt."""


def write_hand_in(hand_in: HandIn, path: Path) -> None:
    table = to_table(replace(task_of(hand_in.scenario), title=hand_in.scenario.title))
    content = {
        _FORMAT_KEY: _FORMAT,
        "name": hand_in.name,
        "scenario": table,
        "games": [game._asdict() for game in hand_in.games],
        "checksum": _checksum(hand_in.name, table, hand_in.games),
    }
    with replacing(path) as draft:
        draft.write_text(json.dumps(content) + "\n", encoding="utf-8")


def read_hand_in(path: Path) -> HandIn:
    """Its games have yet to be checked against their seeds."""
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    if SUFFIX not in path.name.lower() and _FORMAT_KEY.encode() not in content:
        raise NotAHandIn(tr("Not a hand-in. If it is an archive, unpack it."))
    if len(content) > limits.FILE_BYTES:
        raise InputError(tr("The file is past the limit of 1 MB."))
    try:
        return _hand_in(json.loads(content))
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise InputError(tr("Damaged: it cannot be read as a hand-in.")) from None


def _hand_in(content: dict[str, Any]) -> HandIn:
    if content[_FORMAT_KEY] > _FORMAT:
        raise InputError(tr("It is from a newer slotlab. Upgrade to open it."))
    name, table, games = content["name"], content["scenario"], tuple(map(_game, content["games"]))
    if content["checksum"] != _checksum(name, table, games):
        raise InputError(tr("Altered: it has changed since slotlab saved it."))
    if not (0 < len(name := names.tidy(name)) <= NAME_LENGTH and 0 < len(games) <= MOST_GAMES):
        raise ValueError("past a limit")
    return HandIn(name, _scenario(json.dumps(table)), games)


def _game(table: dict[str, Any]) -> HandedGame:
    if not 0 <= (seed := int(table["seed"])) <= limits.SEED:
        raise ValueError("no such seed")
    marks = tuple(mark for mark in MARKS if mark in table["marks"])
    machines, rewards = tuple(map(int, table["machines"])), tuple(map(float, table["rewards"]))
    return HandedGame(seed, float(table["played"]), marks, machines, rewards)


@lru_cache(maxsize=8)
def _scenario(text: str) -> Scenario:
    """Only built-in players are known here, whatever plug-ins the instructor has loaded."""
    try:
        scenario = from_table(json.loads(text), BUILT_IN)
        scenario.check_size(limits.CLASS)
    except InputError as error:
        raise InputError(tr("Its scenario cannot be homework. {error}", error=error)) from None
    return replace(scenario, title=names.tidy(scenario.title)[:60])


def _checksum(name: str, scenario: dict[str, Any], games: tuple[HandedGame, ...]) -> str:
    """Of the values, so that line endings and spacing do not matter. It is no signature: anyone can work it out."""
    return hashlib.sha256(json.dumps([name, scenario, games], sort_keys=True).encode()).hexdigest()
