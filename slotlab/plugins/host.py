"""The child process that runs one plug-in. It ends itself, saying where it was, if a choice takes too long."""

import faulthandler
import os
import random
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from numbers import Real
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Records, new_control
from slotlab.lab.engine import cache
from slotlab.lab.engine.purity import Impure, fingerprint
from slotlab.lab.runner import interpret
from slotlab.model import limits
from slotlab.model.autoplayer import AutoPlayer, Choice, GameInfo
from slotlab.model.briefing import Briefing
from slotlab.model.history import History
from slotlab.model.players.algorithm import Algorithm, Plan, Settings
from slotlab.model.players.player import Player, player_of
from slotlab.plugins.checked import Replay, blame, checked_player
from slotlab.plugins.fresh import FreshLoader, seed_new_generators_from_ours
from slotlab.plugins.protocol import Hosted, HostEnded, Source, receive, send
from slotlab.reading.scenario_file import unpack_scenario
from slotlab.text.errors import InputError

if TYPE_CHECKING:
    from slotlab.lab.engine.compiled import Kernel

_HEARTBEAT = 0.03  # seconds


class Session:
    """One player in one game. Games take turns in a host, so each keeps its own state of the random generators."""

    def __init__(self, auto: AutoPlayer, plain: bool) -> None:
        self.auto, self.history = auto, History(len(auto.turns), auto.info.briefing.longest)
        self.choices = auto if plain else Replay(auto)
        self.generators: tuple[Any, Any] | None = None  # while another session has them


class Host:
    """Answers slotlab's requests. `chosen` is always the user's settings, by name."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._sessions: dict[int, Session] = {}
        self._active: Session | None = None
        self._kernels: dict[str, Kernel] = {}
        self._thread = ThreadPoolExecutor(1)

    def load(self, source: Source) -> tuple[Algorithm, Source]:
        """The record, with its functions left here, and the source with the helpers that it imported."""
        self._allow(limits.LOADING_SECONDS)
        self._loader = FreshLoader(source)
        self._record, self._other_copy = self._loader.load(0), self._loader.load(1)
        record = self._record
        parameters = tuple(
            replace(p, **_hosted(p, ("tuned", "most", "matters"), n)) for n, p in enumerate(record.parameters)
        )
        functions = _hosted(record, ("score", "plan", "update", "survey", "theory", "best_setting"))
        memory, explainer = tuple(np.ravel(record.memory).tolist()), record.explainer._replace(unscored=None)
        rest: dict[str, Any] = {"memory": memory, "survey_start": (), "variant": None, "explainer": explainer}
        return replace(record, parameters=parameters, **functions | rest), self._loader.source

    def call(self, function: Hosted, *arguments: Any) -> Any:
        owner = self._record if function.parameter is None else self._record.parameters[function.parameter]
        result = getattr(owner, function.attribute)(*arguments)
        if isinstance(result, Plan):  # the rest of its arguments may be of the plug-in's own classes
            return result._replace(arguments=tuple(a if isinstance(a, Real) else None for a in result.arguments))
        return list(result) if function.attribute == "theory" else result

    def choose(
        self, number: int, chosen: Settings, info: GameInfo | None, pulls: tuple[Any, Any], rounds: int
    ) -> Choice:
        """`info` begins a session. `pulls` are those that this host has not yet heard of."""
        self._activate(None if info else self._sessions[number])
        if info:
            plain = self._is_plain(chosen, info.briefing)
            self._active = self._sessions[number] = Session(self._seat(chosen, info, plain), plain)
        session = self._sessions[number]
        session.history.extend(*pulls)
        for earlier in range(session.auto.seen.rounds, rounds, 20) if isinstance(session.choices, Replay) else ():
            session.choices.choice_after(session.history, earlier)
            self._allow(limits.CHOICE_SECONDS)
        return session.choices.choice_after(session.history, rounds)

    def unscored_reason(self, number: int, number_on_screen: int) -> str:
        session = self._sessions[number]
        return "" if isinstance(session.choices, Replay) else session.auto.unscored_reason(number_on_screen)

    def forget(self, numbers: list[int]) -> None:
        for number in numbers:
            self._sessions.pop(number, None)

    def is_class(self) -> bool:
        return isinstance(self._record.score, type)

    def obstacle(self, chosen: Settings, briefing: Briefing) -> str:
        """Why it cannot be compiled, as far as its text shows."""
        try:
            self._kernel_name(chosen, briefing)
        except Impure as used:
            return str(used)
        return ""

    def compile(self, chosen: Settings, scenario: str) -> bool:
        faulthandler.cancel_dump_traceback_later()
        try:
            with warnings.catch_warnings(action="ignore"), self._loader.folder_hidden():
                self._kernel(chosen, scenario)
        except Exception:  # numba's errors share no base class
            return False
        return True

    def play(self, chosen: Settings, packed: str, batch: Batch, records: Records, compiled: bool) -> Records | None:
        """None if the compiled code met something that only the interpreter gets right."""
        scenario, control = unpack_scenario(packed), new_control()
        if compiled:
            if self.compile(chosen, packed):
                with suppress(ArithmeticError, IndexError, ValueError):
                    kernel, player = self._kernel(chosen, packed), with_settings(self._record, chosen)
                    self._watch(lambda: kernel.play(scenario, player, batch, records, control), control)
                    return records
            return None
        self._activate(None)
        plain = self._is_plain(chosen, scenario.briefing)
        self._watch(
            lambda: interpret(scenario, lambda s: self._seat(chosen, s, plain), batch, records, control), control
        )
        return records

    def serve(self) -> None:
        while True:
            request, *arguments = receive(self._requests)
            self._allow(limits.CHOICE_SECONDS)
            try:
                reply = ("answer", getattr(self, request)(*arguments))
            except HostEnded:
                raise
            except InputError as error:
                reply = ("error", str(error))
            except BaseException as error:
                reply = ("error", str(blame(self._loader.source, error)))
            faulthandler.cancel_dump_traceback_later()
            sys.stdout.flush()
            send(self._replies, *reply)

    def _allow(self, seconds: float) -> None:
        """This watchdog needs nothing of Python, so it can stop a loop in C or in compiled code."""
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._replies)

    def _watch(self, job: Callable[[], object], control: Any) -> None:
        """Reports the job's progress, and stops it on request. Only progress puts the watchdog off."""
        future, done = self._thread.submit(job), -1
        while wait([future], _HEARTBEAT).not_done:
            if done != (done := int(control[PULLS_DONE])):
                self._allow(limits.CHOICE_SECONDS)
            elif control[STOP]:
                os._exit(0)
            send(self._replies, "progress", done)
            (control[STOP],) = receive(self._requests)
        future.result()

    def _seat(self, chosen: Settings, info: GameInfo, plain: bool) -> AutoPlayer:
        return checked_player(with_settings(self._record if plain else self._loader.load(info.seed), chosen), info)

    def _activate(self, session: Session | None) -> None:
        if self._active is not session:
            if self._active:
                self._active.generators = (random.getstate(), np.random.get_state())
            if session and session.generators:
                random.setstate(session.generators[0])
                np.random.set_state(session.generators[1])
            self._active = session

    def _is_plain(self, chosen: Settings, briefing: Briefing) -> bool:
        return not self.obstacle(chosen, briefing)

    def _kernel_name(self, chosen: Settings, briefing: Briefing) -> str:
        """Two copies, loaded with different seeds, must agree: a constant may have been drawn at random."""
        names = set()
        for player in (with_settings(record, chosen) for record in (self._record, self._other_copy)):
            acting, name = player.acting, getattr(player.acting.score, "__name__", "score")
            parts = (acting.score, acting.update, acting.survey, acting.memory, acting.survey_start)
            names.add(fingerprint((*parts, acting.by_lot, acting.peeks, acting.needs), name))
            fingerprint(player.plan(briefing).arguments, "plan")
        if len(names) > 1:
            raise Impure("random")
        return cache.plugin_kernel_name(names.pop())

    def _kernel(self, chosen: Settings, packed: str) -> "Kernel":
        from slotlab.lab.engine.compiled import Kernel
        from slotlab.lab.engine.tuning import tune_compiler

        scenario, player = unpack_scenario(packed), with_settings(self._record, chosen)
        if (name := self._kernel_name(chosen, scenario.briefing)) not in self._kernels:
            tune_compiler()
            self._kernels[name] = Kernel(replace(player.acting, source=self._record.source), name)
        self._kernels[name].load(scenario, player)  # settings of another type compile again
        return self._kernels[name]


def with_settings(record: Algorithm, chosen: Settings) -> Player:
    return player_of(record, {each: chosen[each.name] for each in record.parameters if each.name in chosen})


def _hosted(owner: object, attributes: tuple[str, ...], parameter: int | None = None) -> dict[str, Any]:
    return {name: Hosted(name, parameter) for name in attributes if getattr(owner, name)}


def main(kind: type[Host] = Host) -> None:
    """Keeps the pipes for itself. What the plug-in prints goes to the terminal, and it has nothing to read."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable(replies)
    seed_new_generators_from_ours()
    show_once = lru_cache(warnings.showwarning)  # Python remembers warnings by module, and each game has a new one
    vars(warnings)["showwarning"] = lambda message, *place: show_once(str(message), *place)
    with suppress(HostEnded, BrokenPipeError):
        (os.environ["SLOTLAB_CACHE"],) = receive(requests)
        kind(requests, replies).serve()
    os._exit(0)
