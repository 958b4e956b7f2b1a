"""The simulator against its peers, through slotlab.simulate: scripts/benchmark engine [--no-peers]"""

import sys
from functools import partial
from itertools import product

import numpy as np
from common import report, seconds
from peers import REQUIREMENTS, pulls_a_second

import slotlab

PULLS, TURNS = 10_000, 12
BASELINE_PULLS, BATCHES = {"ucb1": 1000, "thompson": 100}, (256, 1024, 4096)
SIMPLE = ("ucb", "ucb1", "moss", "greedy", "epsilon-greedy", "capped", "naive")
TARGETS = {**dict.fromkeys(SIMPLE, ("ucb1", 12)), "thompson": ("thompson", 4), "kl-ucb": ("ucb1", 0.25)}
SHAPES = (  # player, pulls, runs
    ("ucb1", PULLS, 8192),
    ("ucb1", 100, 500_000),
    ("ucb1", 1_000_000, 32),
    ("ucb1", 10_000_000, 2),
)


def baseline(player, means, pulls, runs):
    """Plain NumPy, on arrays of runs × machines."""
    random, means, every_run = np.random.default_rng(1), np.array(means), np.arange(runs)
    counts, wins = np.zeros((2, runs, len(means)))
    for t in range(1, pulls + 1):
        if player == "thompson":
            chosen = random.beta(1 + wins, 1 + counts - wins).argmax(axis=1)
        elif t <= len(means):
            chosen = np.full(runs, t - 1)
        else:
            chosen = (wins / counts + np.sqrt(2 * np.log(t) / counts)).argmax(axis=1)
        counts[every_run, chosen] += 1
        wins[every_run, chosen] += random.random(runs) < means[chosen]
    return counts @ (means.max() - means)


def millions(jobs):
    """Of pulls a second, for each job. They take turns, so that a slow spell of the machine falls on all alike."""
    for job in jobs.values():
        job(pulls=100, runs=1)
    times = [[seconds(job) for job in jobs.values()] for _ in range(TURNS)]
    best = dict(zip(jobs, np.min(times, axis=0), strict=True))
    return {name: job.keywords["pulls"] * job.keywords["runs"] / best[name] / 1e6 for name, job in jobs.items()}


def ours(player, machines, pulls=PULLS, runs=2048, threads=1):
    return partial(slotlab.simulate, machines, players=[player], seed=1, threads=threads, pulls=pulls, runs=runs)


def compare(count, worst, best, peers):
    print(f"{count} win-or-lose machines from {worst} to {best}, {PULLS:,} pulls, one thread")
    means = np.linspace(worst, best, count).round(3).tolist()
    jobs = {player: ours(player, means, runs=2048 if player in SIMPLE else 128) for player in TARGETS}
    for (player, pulls), runs in product(BASELINE_PULLS.items(), BATCHES):
        jobs[player, runs] = partial(baseline, player, means, pulls=pulls, runs=runs)
    speeds = millions(jobs)
    base = {player: max(speeds[player, runs] for runs in BATCHES) for player in BASELINE_PULLS}
    for player, speed in base.items():
        report(f"  NumPy baseline, {player}, at its best batch size", speed, "M/s")
    for peer in peers:
        for player in ("ucb1", "thompson", "kl-ucb"):
            report(f"  {peer}, {player}", pulls_a_second(peer, player, means, PULLS) / 1e3, "k/s")
    for player, (against, target) in TARGETS.items():
        name = f"  {player}: {speeds[player]:,.1f} M/s, against baseline {against}"
        report(name, speeds[player] / base[against], "×", at_least=target)


def shapes():
    print("ucb1 on 10 machines")
    means = np.linspace(0.1, 0.9, 10).round(3).tolist()
    kinds = {"win-or-lose": "{0}", "Gaussian": "gaussian:mean={0}", "pay-table": "table:0={1:.3f},2={0}"}
    speeds = millions({name: ours("ucb1", [kind.format(m, 1 - m) for m in means]) for name, kind in kinds.items()})
    for name in ("Gaussian", "pay-table"):
        report(f"  {name} machines take", speeds["win-or-lose"] / speeds[name], "×", at_most=2)
    for player, pulls, runs in SHAPES:
        one, two = millions({threads: ours(player, means, pulls, runs, threads) for threads in (1, 2)}).values()
        report(
            f"  {player}, {runs:,} runs of {pulls:,}: {one:,.0f} M/s; two threads",
            two / one,
            "×",
            at_least=1.7 if runs > 1000 else None,
        )


if __name__ == "__main__":
    for count in (3, 10, 50):
        compare(count, 0.1, 0.9, () if "--no-peers" in sys.argv else REQUIREMENTS)
        compare(count, 0.45, 0.55, ())  # close machines tie more often
    shapes()
