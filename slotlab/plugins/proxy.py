"""Stands in for a plug-in, and passes each question to a process that hosts it."""

import pickle
import re
import subprocess
import threading
import weakref
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from slotlab.child import start_child, stop_child
from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Counts, Records, cores, deal_batch, new_control, new_records
from slotlab.lab.engine.cache import release_folder
from slotlab.lab.runner import Runner
from slotlab.model import limits
from slotlab.model.autoplayer import AutoPlayer, Choice, GameInfo
from slotlab.model.history import History
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.plugins.checked import located
from slotlab.plugins.protocol import Hosted, HostEnded, Source, receive, send
from slotlab.reading.scenario_file import pack_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_TRIAL_ROUNDS = 20  # after one try of each machine


class HostStopped(InputError):
    """The plug-in took too long, or brought its process down."""


class HostProcess:
    """One running host. It ends when nothing refers to it any more."""

    def __init__(self, source: Source) -> None:
        self.source, self._child = source, start_child("slotlab.plugins.host", stdout=subprocess.PIPE)
        self._stop = weakref.finalize(self, stop_child, self._child)
        assert self._child.stdin
        send(self._child.stdin, source, str(release_folder().parent))
        self.record, self.source = self.ask("load")

    @property
    def running(self) -> bool:
        return self._stop.alive

    def ask(self, *request: Any, control: Counts | None = None) -> Any:
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        try:
            send(requests, *request)
            while (reply := receive(replies))[0] == "progress":
                assert control is not None
                control[PULLS_DONE] = reply[1]
                send(requests, int(control[STOP]))
        except BaseException as error:  # such as Ctrl-C, after which no reply would match its request
            last_words = str(error) if isinstance(error, HostEnded) else ""
            self._stop()
            if not isinstance(error, HostEnded | OSError):
                raise
            if control is not None and control[STOP]:
                raise CancelledError from None
            raise self._explain(last_words, loading=request[0] == "load") from None
        if reply[0] == "error":
            raise InputError(reply[1])
        return reply[1]

    def _explain(self, last_words: str, loading: bool) -> HostStopped:
        """Python lists the calls that were under way, innermost first, with its paths in ASCII."""
        own = {p.encode("ascii", "backslashreplace").decode(): p for p in (str(self.source.path), *self.source.helpers)}
        calls = [
            (own[path], int(line)) for path, line in re.findall(r'File "(.*)", line (\d+)', last_words) if path in own
        ]
        if not last_words.startswith("Timeout"):
            problem = tr("it ended the process that it ran in.")
        elif loading:
            problem = tr("it was stopped, after {seconds} seconds of loading.", seconds=limits.LOADING_SECONDS)
        else:
            problem = tr("it was stopped, after {seconds} seconds on one choice.", seconds=limits.CHOICE_SECONDS)
        return HostStopped(str(located(*(calls or [(str(self.source.path), 1)])[0], problem)))


class Plugin:
    """A loaded plug-in. Games share one host, and each thread of the Lab borrows another."""

    def __init__(self, source: Source) -> None:
        self._for_games, self._lock = HostProcess(source), threading.RLock()
        record, self._source = self._for_games.record, self._for_games.source
        self._idle: list[HostProcess] = []
        self._borrowing = threading.Semaphore(cores())
        self._answers: dict[bytes, Any] = {}
        self._sessions, self._ended = count(), list[int]()
        self.compiler: threading.Thread | None = None
        self.compiles = True  # until numba says otherwise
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
                self._for_games = HostProcess(self._source)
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
                host = HostProcess(self._source)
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
        played = self._ask_to_play(batch, records, False, control)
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
