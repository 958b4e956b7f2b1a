"""Holds a contest: everyone plays a few games, and then more, so that the table starts rough and sharpens."""

import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple

from slotlab.contest.contestant import Contestant, stand_in
from slotlab.contest.entries import Entry
from slotlab.contest.league import League, league_of
from slotlab.lab.batch import Batch, cores, deal_batch
from slotlab.lab.results import Results
from slotlab.lab.simulation import checkpoints
from slotlab.lab.totals import KEPT_RUNS
from slotlab.model import limits
from slotlab.model.game import fresh_seed
from slotlab.model.players.player import player_of
from slotlab.model.players.ucb import UCB
from slotlab.model.scenario import Scenario
from slotlab.plugins.process import HostProcess

_FIRST_PULLS, _USUAL_PULLS = 600, 6_000  # in a batch
_MOST_HOSTS = 8  # at full speed; each takes about 50 MB
_SPARE_HOSTS = 4  # for the others to go on in, while some are slow or hung
_HEARTBEAT = 0.05


class News(NamedTuple):
    """How far a contest has got, and its table if that has changed."""

    share: float
    league: League | None = None


class _Turn(NamedTuple):
    contestant: Contestant
    host: HostProcess


class Contest:
    """Some entries beside a scenario's players and UCB. Nothing runs until `hold`."""

    def __init__(self, scenario: Scenario, entries: Sequence[Entry], runs: int) -> None:
        scenario = with_ucb(scenario).check(limits.CONTEST)
        seed, rounds = fresh_seed() if scenario.seed is None else scenario.seed, checkpoints(scenario.pulls)
        self._setup, self._ends = Results(scenario, seed, runs, rounds, ()), _batch_ends(runs, scenario.pulls)
        seats = [*((player, None) for player in scenario.players), *((stand_in(entry), entry) for entry in entries)]
        self._everyone = [Contestant(replace(scenario, players=(who,)), runs, rounds, entry) for who, entry in seats]
        self._turns: dict[Future[None], _Turn] = {}
        self._idle: list[HostProcess] = []
        self._batches: dict[int, Batch] = {}
        self._shown = 0  # batches behind the table

    def hold(self, report: Callable[[News], None] = lambda _: None) -> League:
        """`report` may raise to cancel."""
        reported: object = None
        with ThreadPoolExecutor(_MOST_HOSTS + _SPARE_HOSTS, "slotlab contest") as pool:
            try:
                while self._start_turns(pool):
                    self._gather_turns()
                    state = [(self._shown, each.error, each.batches < self._shown) for each in self._everyone]
                    report(News(self._share(), self._league(False) if self._shown and state != reported else None))
                    reported = state
            finally:
                for host in (*self._idle, *(turn.host for turn in self._turns.values())):
                    host.stop()
        self._shown = len(self._ends) - 1
        return self._league(True)

    def _start_turns(self, pool: ThreadPoolExecutor) -> bool:
        """Whoever has played least goes next. Says whether anyone is still playing."""
        busy, lanes = {turn.contestant for turn in self._turns.values()}, min(cores(), _MOST_HOSTS)
        waiting = [each for each in self._standing() if each.batches < len(self._ends) - 1 and each not in busy]
        free = lanes + min(sum(each.is_late for each in busy), _SPARE_HOSTS) - len(busy)
        for contestant in sorted(waiting, key=lambda each: each.batches)[: max(0, free)]:
            host = self._idle.pop() if self._idle else HostProcess("slotlab.contest.host", stderr=subprocess.DEVNULL)
            future = pool.submit(contestant.take_turn, host, self._batch(contestant.batches))
            self._turns[future] = _Turn(contestant, host)
        return bool(self._turns)

    def _gather_turns(self) -> None:
        for future in wait(self._turns, _HEARTBEAT, FIRST_COMPLETED).done:
            contestant, host = self._turns.pop(future)
            if host.running:
                self._idle.append(host)
            if not contestant.error:  # one that was stopped may have ended in any way
                future.result()
                contestant.batches += 1
        for turn in self._turns.values():
            turn.contestant.stop_if_too_slow()
        # The table waits for everyone who is not late, and for at least one entry.
        prompt = [each.batches for each in self._standing() if not each.is_late]
        furthest = max((each.batches for each in self._standing() if each.entry), default=0)
        self._shown = max(self._shown, min([furthest, *prompt]))
        for each in self._everyone:
            each.results.pop(min(each.batches, self._shown) - 1, None)

    def _standing(self) -> list[Contestant]:
        return [each for each in self._everyone if not each.error]

    def _batch(self, number: int) -> Batch:
        if number not in self._batches:
            first, end = self._ends[number : number + 2]
            self._batches[number] = deal_batch(self._setup.scenario, self._setup.seed, first, end - first)
        return self._batches[number]

    def _share(self) -> float:
        games = [self._ends[each.batches] for each in self._standing()]
        return sum(games) / (self._setup.runs * len(games) or 1)

    def _league(self, final: bool) -> League:
        return league_of(replace(self._setup, runs=self._ends[self._shown]), self._everyone, self._shown, final)


def with_ucb(scenario: Scenario) -> Scenario:
    present = any(player.algorithm is UCB for player in scenario.players)
    return scenario if present else replace(scenario, players=(*scenario.players, player_of(UCB)))


def _batch_ends(runs: int, pulls: int) -> list[int]:
    """The games played after each batch, from 0. No batch spans KEPT_RUNS, where `Totals` changes its method."""
    ends = [0]
    while (done := ends[-1]) < runs:
        size = min(2 * done, _USUAL_PULLS // pulls) if done else min(10, _FIRST_PULLS // pulls)
        ends.append(min(done + max(1, size), runs, KEPT_RUNS if done < KEPT_RUNS else runs))
    return ends
