"""Shares many runs out among threads, and gathers them in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from math import ceil
from typing import NamedTuple

import numpy as np

from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Counts, Records, cores, deal_batch, new_control, new_records
from slotlab.lab.results import Results
from slotlab.lab.runner import Runner, start_runners
from slotlab.lab.totals import KEPT_RUNS, Summary, Totals, blind_pulls, summarise
from slotlab.model import limits
from slotlab.model.autoplayer import MEMORY_LANDMARK
from slotlab.model.game import fresh_seed
from slotlab.model.scenario import Scenario
from slotlab.reading.spelling import whole_number
from slotlab.text.messages import tr

SKETCH_SCORES = 160_000  # about a fifth of a second of the interpreter
_BATCH_SCORES = 60_000_000  # about ten milliseconds of the engine
_HEARTBEAT = 0.02  # seconds between reports, each of which is a chance to cancel


class Progress(NamedTuple):
    """News of a job that is under way."""

    stage: str
    share: float
    so_far: Callable[[], Results] | None = None  # given when new runs have come in; call it at once
    compiling: bool = False


OnProgress = Callable[[Progress], None]  # it may raise to cancel


class _Task(NamedTuple):
    player: int
    control: Counts
    future: Future[Summary]


def run_scenario(
    scenario: Scenario,
    runs: int,
    threads: int | None = None,
    report: OnProgress = lambda _: None,
    eager: bool = False,
    rounds: Counts | None = None,
) -> Results:
    """`eager` trades a little speed for early results. Neither it nor `threads` changes the answer."""
    scenario.check(limits.LAB)
    runs = whole_number(runs, tr("Runs"), 1, limits.RUNS)
    threads = cores() if threads is None else whole_number(threads, tr("Threads"), 1, limits.THREADS)
    seed = fresh_seed() if scenario.seed is None else scenario.seed
    rounds = checkpoints(scenario.pulls) if rounds is None else rounds
    runners, stage = ready_runners(scenario, report), tr("Simulating")
    totals = [Totals(runs, rounds, len(scenario.machines)) for _ in runners]

    def results() -> Results:
        return _results(runners, totals, seed, rounds)

    def share_done() -> float:
        pulls = sum(total.runs for total in totals) * scenario.pulls + sum(int(t.control[PULLS_DONE]) for t in tasks)
        return min(1, pulls / (runs * scenario.pulls * len(runners)))

    def gather_oldest() -> None:
        while not wait([tasks[0].future], _HEARTBEAT).done:
            report(Progress(stage, share_done()))
        player, _, future = tasks.popleft()
        totals[player].add(future.result())
        report(Progress(stage, share_done(), results if player == len(runners) - 1 else None))

    tasks: deque[_Task] = deque()
    with ThreadPoolExecutor(threads, "slotlab engine") as pool:
        try:
            for first, size in _batches(scenario, runs, threads, eager):
                batch = deal_batch(scenario, seed, first, size)
                for player, runner in enumerate(runners):
                    control = new_control()
                    tasks.append(_Task(player, control, pool.submit(_play, runner, batch, first, rounds, control)))
                while len(tasks) > 2 * threads * len(runners):
                    gather_oldest()
            while tasks:
                gather_oldest()
        finally:
            for task in tasks:
                task.control[STOP] = 1
                task.future.cancel()
    return results()


def needs_sketch(scenario: Scenario) -> bool:
    """Whether `run_scenario` would first have to compile or load a player. If so, compiling has now begun."""
    return not all(runner.loaded for runner in start_runners(scenario))


def sketch(scenario: Scenario, runs: int, scores: int = SKETCH_SCORES, fewest: int = 2) -> Results:
    """The first few of `run_scenario`'s runs, interpreted. Of long games it plays the start of the `fewest`."""
    runners, rounds = start_runners(scenario), checkpoints(scenario.pulls)
    pulls = scores // ((len(scenario.machines) + 4) * len(runners))
    if pulls < scenario.pulls:
        rounds = rounds[: max(1, int(np.searchsorted(rounds, pulls // fewest)))]
    runs, seed = min(runs, max(1, pulls // int(rounds[-1])), KEPT_RUNS), scenario.seed or 0
    batch, totals = deal_batch(scenario, seed, 0, runs), [Totals(runs, rounds, len(scenario.machines)) for _ in runners]
    for runner, total in zip(runners, totals, strict=True):
        total.add(summarise(batch, runner.interpret(batch, new_records(batch, rounds), new_control()), 0))
    return _results(runners, totals, seed, rounds)


def trace_runs(scenario: Scenario, seed: int, runs: int = 1, report: OnProgress = lambda _: None) -> list[Records]:
    """Each player's every pull. The first run is the game with this seed, and its memory is kept at each landmark."""
    runners = ready_runners(scenario, report)
    batch, controls = deal_batch(scenario, seed, 0, runs), [new_control() for _ in runners]

    def trace(runner: Runner, control: Counts) -> Records:
        remembered = np.size(runner.player.acting.memory) if runs == 1 else 0
        stride = MEMORY_LANDMARK if remembered else scenario.pulls
        rounds = np.append(np.arange(stride, scenario.pulls, stride), scenario.pulls)
        return runner.play(batch, new_records(batch, rounds, True, remembered), control)

    with ThreadPoolExecutor(cores(), "slotlab engine") as pool:
        try:
            futures = [pool.submit(trace, *each) for each in zip(runners, controls, strict=True)]
            while wait(futures, _HEARTBEAT).not_done:
                done = sum(int(control[PULLS_DONE]) for control in controls)
                report(Progress(tr("Playing"), done / (runs * scenario.pulls * len(runners))))
            return [future.result() for future in futures]
        finally:
            for control in controls:
                control[STOP] = 1


def ready_runners(scenario: Scenario, report: OnProgress) -> list[Runner]:
    """Returns once every player is compiled and loaded. If `report` cancels, compiling goes on for the next caller."""
    runners = start_runners(scenario)
    waiting = [runner for runner in runners if not runner.loaded]
    while waiting:
        for runner in [runner for runner in waiting if not runner.compiling]:
            runner.load()
            waiting.remove(runner)
        if waiting:
            stage = tr("Compiling {player} (once only)", player=tr(waiting[0].player.algorithm.label))
            report(Progress(stage, 1 - len(waiting) / len(runners), compiling=True))
            time.sleep(_HEARTBEAT)
    return runners


def checkpoints(pulls: int) -> Counts:
    """The rounds at which curves are recorded: enough for a linear axis, a log one, and the last pull alone."""
    both = np.concatenate([np.linspace(0, pulls, 101)[1:], np.geomspace(1, pulls, 50), [pulls - 1]])
    return np.unique(np.maximum(1, both.round())).astype(np.int64)


def early_checkpoints(scenario: Scenario) -> Counts:
    """Every pull until well after each machine's first, where curves have spikes. Then stretches of one length."""
    early = np.arange(1, min(scenario.pulls, 30 + min(2 * len(scenario.machines), 200)) + 1)
    stop = scenario.world.stop_chance  # few games last five times their average length
    later = np.append(
        np.linspace(0, min(scenario.pulls, 5 / stop if stop else scenario.pulls), 101).round(), scenario.pulls
    )
    return np.union1d(early, later[later > early[-1]]).astype(np.int64)


def _results(runners: list[Runner], totals: list[Totals], seed: int, rounds: Counts) -> Results:
    scenario = runners[0].scenario
    players = (
        total.result(runner.player.spelling, runner.player.label, runner.note, blind_pulls(scenario, runner.player))
        for runner, total in zip(runners, totals, strict=True)
    )
    return Results(scenario, seed, totals[0].runs, rounds, tuple(players))


def _play(runner: Runner, batch: Batch, first_run: int, rounds: Counts, control: Counts) -> Summary:
    records = runner.play(batch, new_records(batch, rounds), control)
    if control[STOP]:
        raise CancelledError  # the records are half written
    return summarise(batch, records, first_run)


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
