"""A plug-in host that entries take turns in. Starting a process for each would cost more than their games do."""

import faulthandler
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, redirect_stdout
from time import process_time
from typing import IO, Any

import numpy as np

from slotlab.contest.traces import Snapshot, put_back
from slotlab.lab.batch import Batch, Records, deal_batch, new_control, new_records
from slotlab.lab.runner import Runner
from slotlab.lab.totals import blind_pulls
from slotlab.model.autoplayer import AutoPlayer, GameInfo
from slotlab.model.players.algorithm import Settings
from slotlab.plugins import host
from slotlab.plugins.protocol import Source
from slotlab.reading.scenario_file import unpack_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_TRIAL_PULLS, _HEAVY_SECONDS = 8, 0.02


class _Sink(io.BytesIO):
    """Drops what is written, and remembers that something was."""

    used = False

    def write(self, data: Any) -> int:
        self.used = True
        return len(data)


class SharedHost(host.Host):
    """An entry's turn is `load`, `play_entry` and then `leave`, however those went."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        super().__init__(requests, replies)
        self._turn, self._essential = ExitStack(), set(sys.modules)

    def wake(self) -> None:
        """Answers once this process has started."""

    def load(self, source: Source) -> tuple[Any, Source]:
        """Of its record, only the name is sent back."""
        self._renew_thread()
        self._snapshot, self._printed = Snapshot(), _Sink()
        self._turn.enter_context(put_back(source.path.parent, self._essential))
        self._turn.enter_context(redirect_stdout(io.TextIOWrapper(self._printed, "utf-8", write_through=True)))
        record, source = super().load(source)
        return record.name, source

    def play_entry(self, chosen: Settings, packed: str, batch: Batch, records: Records) -> tuple[Records, int]:
        """With its `blind_pulls`."""
        self.play(chosen, packed, batch, records, compiled=False)
        return records, blind_pulls(unpack_scenario(packed), host.with_settings(self._record, chosen))

    def leave(self) -> tuple[bool, bool]:
        """Whether it printed, and whether this process is fit for another entry."""
        self._renew_thread()
        self._turn.close()
        return self._printed.used, self._snapshot.is_intact()

    def play_built_in(self, packed: str, batch: Batch, records: Records) -> tuple[Records, int]:
        """The scenario's one player. Compiling takes longer than most of them need for a whole contest."""
        scenario, control = unpack_scenario(packed), new_control()
        runner = Runner(scenario, scenario.players[0])
        faulthandler.cancel_dump_traceback_later()
        if not runner.loaded and _is_heavy(runner, batch):
            runner.load()
        play = runner.play if runner.loaded else runner.interpret
        self._watch(lambda: play(batch, records, control), control)
        return records, blind_pulls(scenario, runner.player)

    def _renew_thread(self) -> None:
        """NumPy and decimal keep their settings by thread."""
        self._thread.shutdown()
        self._thread = ThreadPoolExecutor(1)

    def _seat(self, chosen: Settings, info: GameInfo, plain: bool) -> AutoPlayer:
        auto = super()._seat(chosen, info._replace(true_means=()), plain)
        if auto.algorithm.peeks:
            problem = tr("{path}: it peeks at the true odds, which no entry may do.", path=self._loader.source.path)
            raise InputError(problem)
        return auto


def _is_heavy(runner: Runner, batch: Batch) -> bool:
    """Times its first few pulls in the interpreter."""
    trial, start = deal_batch(runner.scenario, int(batch.seeds[0]), 0, 1), process_time()
    runner.interpret(trial, new_records(trial, np.array([min(_TRIAL_PULLS, runner.scenario.pulls)])), new_control())
    return process_time() - start > _HEAVY_SECONDS


def main() -> None:
    host.main(SharedHost)
