"""Works out a room's outlook in a child process, so that neither the server nor the window waits for it."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from queue import SimpleQueue

from slotlab.child import give_way, start_child, stop_child
from slotlab.classroom.rules.heat import Heat
from slotlab.classroom.rules.outlook import Outlook, Pulls, outlook_of
from slotlab.lab.long_game import LongGames, warm_up
from slotlab.reading.scenario_file import pack_scenario, unpack_scenario
from slotlab.reading.worlds import in_world
from slotlab.text.errors import InputError
from slotlab.text.messages import tr


class OutlookProcess:
    """The parent's end. The child starts at once, and compiles whatever a rule can need."""

    def __init__(self) -> None:
        self._child, self._thread = start_child(__name__, stdout=subprocess.PIPE), ThreadPoolExecutor(1)

    def ask(self, heat: Heat, warming_up: bool = False) -> Future[Outlook]:
        """`warming_up` asks about nobody, which gets UCB's own games played ahead of the reveal."""
        games = {} if warming_up else heat.begun
        pulls = {student: (game.human.machines, game.human.rewards) for student, game in games.items()}
        return self._thread.submit(self._exchange, pack_scenario(replace(heat.scenario, players=())), pulls)

    def close(self) -> None:
        stop_child(self._child)
        self._thread.shutdown(cancel_futures=True)
        assert self._child.stdout
        self._child.stdout.close()

    def _exchange(self, scenario: str, pulls: Pulls) -> Outlook:
        assert self._child.stdin and self._child.stdout
        try:
            pickle.dump((scenario, pulls), self._child.stdin)
            self._child.stdin.flush()
            return Outlook(*pickle.load(self._child.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise InputError(tr("The long game stopped before it had an answer.")) from None


@lru_cache(maxsize=1)
def _long_games(packed: str) -> LongGames:
    scenario = in_world(unpack_scenario(packed), stop_chance=0)  # the question is "what if it went on?"
    return LongGames(scenario, scenario.seed or 0)


def main() -> None:
    jobs: SimpleQueue[tuple[str, Pulls]] = SimpleQueue()

    def listen() -> None:
        """Ends the child with its parent, even in the middle of a job."""
        with suppress(EOFError, pickle.UnpicklingError), open(0, "rb", closefd=False) as pipe:
            while True:
                jobs.put(pickle.load(pipe))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    give_way()  # to the phones
    warm_up()
    while True:
        scenario, pulls = jobs.get()
        pickle.dump(outlook_of(_long_games(scenario), pulls), sys.stdout.buffer)
        sys.stdout.buffer.flush()
