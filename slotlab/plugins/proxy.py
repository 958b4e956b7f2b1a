"""Stands in for a plug-in, and passes each question to a process that hosts it."""

import pickle
import threading
import weakref
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from slotlab.lab.batch import Batch, Counts, Records, cores, deal_batch, new_control, new_records
from slotlab.lab.runner import Runner
from slotlab.model.autoplayer import AutoPlayer, Choice, GameInfo
from slotlab.model.history import History
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.plugins.process import HostProcess, HostStopped
from slotlab.plugins.protocol import Hosted, Source
from slotlab.reading.scenario_file import pack_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_TRIAL_ROUNDS = 20  # after one try of each machine


class Plugin:
    """A loaded plug-in. Games share one host, and each thread of the Lab borrows another."""

    def __init__(self, source: Source) -> None:
        self._for_games, self._lock = HostProcess().load(source), threading.RLock()
        record, self.source = self._for_games.record, self._for_games.source or source
        self._idle: list[HostProcess] = []
        self._borrowing = threading.Semaphore(cores())
        self._answers: dict[bytes, Any] = {}
        self._sessions, self._ended = count(), list[int]()
        self.compiler: threading.Thread | None = None
        self.compiles = True  # until numba says otherwise
        self.failures: dict[str, str] = {}  # each message that ended a batch, and the spelling of who was playing
        parameters = tuple(map(self._connected, record.parameters))
        self.algorithm: Algorithm = replace(self._connected(record), parameters=parameters, plugin=self)

    def seat(self, player: Player, info: GameInfo) -> AutoPlayer:
        auto = HostedPlayer(self, next(self._sessions), player, info)
        weakref.finalize(auto, self._ended.append, auto.session)
        return auto

    def runner(self, scenario: Scenario, player: Player) -> Runner:
        return HostedRunner(self, scenario, player)

    def with_game_host(self, use: Any) -> Any:
        with self._lock:
            if not self._for_games.running:
                self._for_games = HostProcess().load(self.source)
            if self._ended:
                self._for_games.ask("forget", [self._ended.pop() for _ in range(len(self._ended))])
            return use(self._for_games)

    def ask_once(self, *request: Any) -> Any:
        """For a question whose answer never changes."""
        if (key := pickle.dumps(request)) not in self._answers:
            self._answers[key] = self.with_game_host(lambda host: host.ask(*request))
        return self._answers[key]

    def ask_spare_host(self, *request: Any, control: Counts | None = None) -> Any:
        with self._borrowing:
            try:
                host = self._idle.pop()
            except IndexError:
                host = HostProcess().load(self.source)
            try:
                return host.ask(*request, control=control)
            finally:
                if host.running:
                    self._idle.append(host)

    def _connected(self, record: Any) -> Any:
        """With a call to the host in place of each function that stayed there."""
        values = {field.name: getattr(record, field.name) for field in fields(record)}
        hosted = {name: value for name, value in values.items() if isinstance(value, Hosted)}
        return replace(record, **{name: partial(self.ask_once, "call", each) for name, each in hosted.items()})


class HostedPlayer(AutoPlayer):
    """A plug-in in one game."""

    def __init__(self, plugin: Plugin, session: int, player: Player, info: GameInfo) -> None:
        super().__init__(player, info)
        self._plugin, self.session = plugin, session
        self._host: weakref.ref[HostProcess] | None = None
        self._sent = 0
        self._failure: tuple[int, str] | None = None  # so that nobody waits for the same hang twice

    def choice_after(self, history: History, rounds: int) -> Choice:
        def ask(host: HostProcess) -> Any:
            begun = self._host is not None and self._host() is host
            start, end = self._sent if begun else 0, max(self._sent if begun else 0, rounds)
            self._host, self._sent = weakref.ref(host), end
            pulls = (history.machines[start:end], history.rewards[start:end])
            return host.ask("choose", self.session, _chosen(self.player), None if begun else self.info, pulls, rounds)

        if self._failure and rounds >= self._failure[0]:
            raise InputError(self._failure[1])
        try:
            choice: Choice = self._plugin.with_game_host(ask)
        except InputError as error:
            self._failure, self._host = (rounds, str(error)), None
            raise
        return choice

    def unscored_reason(self, number_on_screen: int) -> str:
        return str(
            self._plugin.with_game_host(lambda host: host.ask("unscored_reason", self.session, number_on_screen))
        )


class HostedRunner(Runner):
    """Plays a plug-in's batches: compiled where that is sure to give Python's own answer, and interpreted elsewhere."""

    def __init__(self, plugin: Plugin, scenario: Scenario, player: Player) -> None:
        super().__init__(scenario, player)
        self._plugin, self._setup = plugin, (_chosen(player), pack_scenario(replace(scenario, players=())))
        if plugin.ask_once("is_class"):
            self.note = tr("{player} is a class, so it runs interpreted, which is far slower.", player=player.label)
        elif used := plugin.ask_once("obstacle", _chosen(player), scenario.briefing):
            self.note = tr(
                "{player} runs interpreted, which is far slower, because it uses '{name}'.",
                player=player.label,
                name=used,
            )
        elif not plugin.compiler:
            # Most mistakes show in the first pulls, and nobody should wait for a compiler to hear of those.
            batch = deal_batch(scenario, scenario.seed or 0, 0, 1)
            rounds = np.array([min(scenario.pulls, len(scenario.machines) + _TRIAL_ROUNDS)])
            self.interpret(batch, new_records(batch, rounds), new_control())
            plugin.compiler = threading.Thread(target=self._compile, name="slotlab plug-in compiler", daemon=True)
            plugin.compiler.start()

    @property
    def loaded(self) -> bool:
        return not self.compiling

    @property
    def compiling(self) -> bool:
        return not self.note and self._plugin.compiler is not None and self._plugin.compiler.is_alive()

    def load(self) -> None:
        """Its hosts load the kernel."""

    def play(self, batch: Batch, records: Records, control: Counts) -> Records:
        if not (self.note or self._plugin.compiles):
            self.note = tr(
                "{player} runs interpreted, which is far slower, because numba cannot compile it.",
                player=self.player.label,
            )
        if not self.note:
            with suppress(HostStopped):  # the interpreter will find the line
                if played := self._ask_to_play(batch, records, True, control):
                    return played
            self.note = tr(
                "{player} runs interpreted, which is far slower, because compiled arithmetic would differ.",
                player=self.player.label,
            )
        return self.interpret(batch, records, control)

    def interpret(self, batch: Batch, records: Records, control: Counts) -> Records:
        try:
            played = self._ask_to_play(batch, records, False, control)
        except InputError as error:
            self._plugin.failures[str(error)] = self.player.spelling
            raise
        assert played
        return played

    def _ask_to_play(self, batch: Batch, records: Records, compiled: bool, control: Counts) -> Records | None:
        played: Records | None = self._plugin.ask_spare_host(
            "play", *self._setup, batch, records, compiled, control=control
        )
        return played

    def _compile(self) -> None:
        with suppress(InputError):  # playing meets the same error, and reports it
            self._plugin.compiles = self._plugin.ask_spare_host("compile", *self._setup)


def _chosen(player: Player) -> dict[str, float]:
    return {parameter.name: value for parameter, value in player.chosen.items()}
