"""The simulator against its peers, through slotlab.simulate: scripts/benchmark engine [--no-peers]"""

import sys
from functools import partial

import numpy as np
from common import report, seconds
from peers import REQUIREMENTS, pulls_a_second

import slotlab

PULLS = 10_000
SIMPLE = ("ucb", "ucb1", "moss", "greedy", "epsilon-greedy", "capped", "naive")
TARGETS = {**dict.fromkeys(SIMPLE, ("ucb1", 12)), "thompson": ("thompson", 4), "kl-ucb": ("ucb1", 0.25)}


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


def millions(job, pulls, runs):
    """Of pulls a second: the best of three."""
    return pulls * runs / min(seconds(partial(job, pulls=pulls, runs=runs)) for _ in range(3)) / 1e6


def ours(player, machines, pulls=PULLS, runs=2048, threads=1):
    job = partial(slotlab.simulate, machines, players=[player], seed=1, threads=threads)
    job(pulls=100, runs=1)
    return millions(job, pulls, runs)


def compare(count):
    print(f"{count} win-or-lose machines, {PULLS:,} pulls, one thread")
    means, base = np.linspace(0.1, 0.9, count).round(3).tolist(), {}
    for player, pulls in (("ucb1", 1500), ("thompson", 200)):
        base[player] = max(millions(partial(baseline, player, means), pulls, runs) for runs in (256, 1024, 4096))
        report(f"  NumPy baseline, {player}, at its best batch size", base[player], "M/s")
    for peer in () if "--no-peers" in sys.argv else REQUIREMENTS:
        for player in ("ucb1", "thompson", "kl-ucb"):
            report(f"  {peer}, {player}", pulls_a_second(peer, player, means, PULLS) / 1e3, "k/s")
    for player, (against, target) in TARGETS.items():
        speed = ours(player, means, runs=2048 if player in SIMPLE else 128)
        report(f"  {player}: {speed:,.1f} M/s, against baseline {against}", speed / base[against], "×", at_least=target)


def shapes():
    print("ucb1 on 10 machines")
    means = np.linspace(0.1, 0.9, 10).round(3).tolist()
    usual = ours("ucb1", means, runs=8192)
    for name, spelling in {"Gaussian": "gaussian:mean={0}", "pay-table": "table:0={1:.3f},2={0}"}.items():
        slowdown = usual / ours("ucb1", [spelling.format(mean, 1 - mean) for mean in means])
        report(f"  {name} machines take", slowdown, "×", at_most=2)
    for pulls, runs in ((100, 500_000), (PULLS, 8192), (1_000_000, 32), (10_000_000, 2)):
        one, two = (ours("ucb1", means, pulls, runs, threads) for threads in (1, 2))
        report(f"  {runs:,} runs of {pulls:,}: {one:,.0f} M/s; two threads", two / one, "×", at_least=1.7)


if __name__ == "__main__":
    for count in (3, 10, 50):
        compare(count)
    shapes()
