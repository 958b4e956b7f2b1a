"""Shares many runs out among threads, and gathers them in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Counts, Records, cores, deal_batch, new_control, new_records
from slotlab.lab.results import Results
from slotlab.lab.totals import KEPT_RUNS, Summary, Totals, summarise
from slotlab.model import limits
from slotlab.model.game import fresh_seed
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.reading.spelling import whole_number

if TYPE_CHECKING:
    from slotlab.lab.runner import Runner

_BATCH_SCORES = 60_000_000  # about ten milliseconds of work
_HEARTBEAT = 0.02  # seconds between reports, each of which is a chance to cancel


class Progress(NamedTuple):
    stage: str
    share: float
    so_far: Callable[[], Results] | None = None  # given when new runs have come in; call it at once


Report = Callable[[Progress], None]


class _Job(NamedTuple):
    player: int
    control: Counts
    future: Future[Summary]


def run_scenario(
    scenario: Scenario, runs: int, threads: int | None = None, report: Report = lambda _: None, eager: bool = False
) -> Results:
    """`report` may raise to cancel. `eager` trades a little speed for early results. Neither changes the answer."""
    scenario.check(limits.LAB)
    runs = whole_number(runs, "Runs", 1, limits.RUNS)
    threads = cores() if threads is None else whole_number(threads, "Threads", 1, limits.THREADS)
    seed = fresh_seed() if scenario.seed is None else scenario.seed
    runners = _prepare(scenario, seed, report)
    rounds = checkpoints(scenario.pulls)
    totals = [Totals(runs, rounds, len(scenario.machines)) for _ in runners]

    def results() -> Results:
        pairs = zip(totals, runners, strict=True)
        players = tuple(total.result(r.player.spelling, r.player.label, r.note, r.blind_pulls) for total, r in pairs)
        return Results(scenario, seed, totals[0].runs, rounds, players)

    def share_done() -> float:
        pulls = sum(total.runs for total in totals) * scenario.pulls + sum(int(job.control[PULLS_DONE]) for job in jobs)
        return min(1, pulls / (runs * scenario.pulls * len(runners)))

    def gather_oldest() -> None:
        while not wait([jobs[0].future], _HEARTBEAT).done:
            report(Progress("Simulating", share_done()))
        player, _, future = jobs.popleft()
        totals[player].add(future.result())
        report(Progress("Simulating", share_done(), results if player == len(runners) - 1 else None))

    jobs: deque[_Job] = deque()
    with ThreadPoolExecutor(threads, "slotlab engine") as pool:
        try:
            for first, size in _batches(scenario, runs, threads, eager):
                batch = deal_batch(scenario, seed, first, size)
                for player, runner in enumerate(runners):
                    control = new_control()
                    future = pool.submit(_play, runner, batch, first, rounds, control)
                    jobs.append(_Job(player, control, future))
                while len(jobs) > 2 * threads * len(runners):
                    gather_oldest()
            while jobs:
                gather_oldest()
        finally:
            for job in jobs:
                job.control[STOP] = 1
                job.future.cancel()
    return results()


def trace_runs(scenario: Scenario, seed: int, runs: int = 1, report: Report = lambda _: None) -> list[Floats]:
    """For each player, (machine, reward) × runs × rounds. The first run is the game with this seed."""
    runners = _prepare(scenario, seed, report)
    batch, control = deal_batch(scenario, seed, 0, runs), [new_control() for _ in runners]
    with ThreadPoolExecutor(cores(), "slotlab engine") as pool:
        try:
            futures = [pool.submit(_trace, runner, batch, own) for runner, own in zip(runners, control, strict=True)]
            while wait(futures, _HEARTBEAT).not_done:
                done = sum(int(own[PULLS_DONE]) for own in control)
                report(Progress("Playing", done / (runs * scenario.pulls * len(runners))))
            return [future.result().trace for future in futures]
        finally:
            for own in control:
                own[STOP] = 1


def checkpoints(pulls: int) -> Counts:
    """The rounds at which curves are recorded: enough for a linear axis, a log one, and the last pull alone."""
    both = np.concatenate([np.linspace(0, pulls, 101)[1:], np.geomspace(1, pulls, 50), [pulls - 1]])
    return np.unique(np.maximum(1, both.round())).astype(np.int64)


def _prepare(scenario: Scenario, seed: int, report: Report) -> list["Runner"]:
    from slotlab.lab.runner import prepare_runners  # numba is slow to import, and this is off the window's thread

    return prepare_runners(scenario, seed, lambda stage, share: report(Progress(stage, share)))


def _play(runner: "Runner", batch: Batch, first_run: int, rounds: Counts, control: Counts) -> Summary:
    records = runner.play(batch, new_records(batch, rounds), control)
    if control[STOP]:
        raise CancelledError  # the records are half written
    return summarise(batch, records, first_run)


def _trace(runner: "Runner", batch: Batch, control: Counts) -> Records:
    return runner.play(batch, new_records(batch, checkpoints(runner.scenario.pulls), traced=True), control)


def _batches(scenario: Scenario, runs: int, threads: int, eager: bool) -> Iterator[tuple[int, int]]:
    """Each batch's first run and size. Multiples of 128 fill the engine's lanes."""
    count = len(scenario.machines)
    usual = 128 * int(np.clip(_BATCH_SCORES // (128 * (scenario.pulls + 50) * (count + 8)), 1, 32))
    first, kept = 0, min(runs, KEPT_RUNS)
    while first < kept:
        size = min(usual, ceil(runs / threads), kept - first, max(16, first) if eager else runs)
        yield first, size
        first += size
    later = min(usual, 128 * ceil(runs / 128 / 16))  # enough batches for many threads, without asking how many
    for first in range(kept, runs, later):
        yield first, min(later, runs - first)
