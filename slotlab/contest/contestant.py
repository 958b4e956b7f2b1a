"""One player's way through a contest: a turn in some host for each batch of games."""

import os
from contextlib import suppress
from math import inf
from time import monotonic

from slotlab.contest.entries import Entry
from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Counts, Records, new_control, new_records
from slotlab.lab.results import PlayerResult
from slotlab.lab.totals import Totals, summarise
from slotlab.model import limits
from slotlab.model.players.algorithm import Algorithm, straight_in
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.plugins.loading import plugin_name, read_plugin
from slotlab.plugins.process import HostProcess
from slotlab.plugins.protocol import Source
from slotlab.reading.scenario_file import pack_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later
from slotlab.text.names import tidy

_LONGEST_MESSAGE = 300
_SLOWEST_USUAL = 0.0002  # seconds for a pull


class Contestant:
    """An entry, or one of the scenario's own players. `scenario` has it as its only player."""

    def __init__(self, scenario: Scenario, runs: int, rounds: Counts, entry: Entry | None = None) -> None:
        self.scenario, self.player, self.entry = scenario, scenario.players[0], entry
        self.results: dict[int, PlayerResult] = {}  # by how many batches are behind each
        self.batches = 0
        self.error, self.printed = "", False
        self.declared_name = ""  # by a record, if that is not its file's
        self._source: Source | None = self.player.algorithm.plugin and self.player.algorithm.plugin.source
        self._rounds, self._totals = rounds, Totals(runs, rounds, len(scenario.machines))
        self._control = new_control()
        self._spent, self._began = 0.0, 0.0  # seconds in earlier turns; when this one's clock started, if it has
        self._late_at = inf

    @property
    def is_late(self) -> bool:
        """Whether this turn has taken so long that nobody should wait for it."""
        return monotonic() > self._late_at

    def take_turn(self, host: HostProcess, batch: Batch) -> None:
        """Plays the next batch. If it fails, it has an `error`; if it spoils the host, that has been stopped."""
        records, self._control[PULLS_DONE] = new_records(batch, self._rounds), 0
        try:
            host.source = None
            host.ask("wake")  # a new host's start is not held against it
            self._late_at = monotonic() + 1 + _SLOWEST_USUAL * int(batch.lengths.sum())
            if self.entry or self._source:
                records, blind = self._play_plugin(host, batch, records)
            else:
                request = ("play_built_in", pack_scenario(self.scenario), batch, records)
                records, blind = host.ask(*request, control=self._control)
        except InputError as error:
            self._fail(str(error))
        self._late_at = inf
        if not self.error:
            self._totals.add(summarise(batch, records, self._totals.runs))
            self.results[self.batches + 1] = self._totals.result(self.player.spelling, self.player.label, "", blind)

    def stop_if_too_slow(self) -> None:
        """Called from another thread, while it takes its turn."""
        each = limits.ENTRY_SECONDS_A_PULL * max(1, len(self.scenario.machines) / 10)
        pulls = self._totals.runs * self.scenario.briefing.horizon + int(self._control[PULLS_DONE])
        if (began := self._began) and (
            spent := self._spent + monotonic() - began
        ) > limits.ENTRY_SECONDS + each * pulls:
            message = tr_later("Too slow: it was stopped after {seconds:.0f} seconds, on pull {pull:,} of the contest.")
            self._fail(tr(message, seconds=spent, pull=pulls + 1))
            self._control[STOP] = 1

    def _play_plugin(self, host: HostProcess, batch: Batch, records: Records) -> tuple[Records, int]:
        if not (source := self._source):
            assert self.entry
            path, stem, code = read_plugin(self.entry.path)
            source = Source(path, plugin_name(stem), code, False, {})
        chosen = {parameter.name: value for parameter, value in self.player.chosen.items()}
        try:
            self._began = monotonic() if self.batches else 0  # the first loading has a limit of its own
            host.load(source)
            self._source = host.source
            self.declared_name = "" if host.record == source.name else host.record
            self._began = self._began or monotonic()
            request = ("play_entry", chosen, pack_scenario(self.scenario), batch, records)
            played: tuple[Records, int] = host.ask(*request, control=self._control)
            return played
        finally:
            self._spent, self._began = self._spent + (monotonic() - self._began if self._began else 0), 0.0
            self._leave(host)

    def _leave(self, host: HostProcess) -> None:
        printed = is_fit = False
        with suppress(InputError):  # it has broken the host, which is no mark against its games
            printed, is_fit = host.ask("leave") if host.running else (False, False)
        self.printed |= printed
        if not is_fit:
            host.stop()

    def _fail(self, message: str) -> None:
        """Its row says whose it is, so the message needs no folders."""
        short = message.replace(f"{self.entry.path.parent}{os.sep}", "") if self.entry else message
        self.error = self.error or tidy(short[:_LONGEST_MESSAGE])


def stand_in(entry: Entry) -> Player:
    """An entry's name and label, for tables and figures. Its code stays in the hosts."""
    return Player(Algorithm(entry.name, entry.label, "", "", float, plan=straight_in), {}, entry.name, entry.label)
