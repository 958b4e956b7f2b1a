"""Players with a memory against batched NumPy, and the cost of a change: scripts/benchmark memory_players"""

from functools import partial
from itertools import product

import numpy as np
from common import report
from engine import BATCHES, PULLS, millions, ours

from slotlab.lab.simulation import run_scenario
from slotlab.reading.scenario_file import from_table

WINDOW = 100
PLAYERS = ("gradient", "exp3", f"sliding-ucb:window={WINDOW}", "epsilon-greedy:step=0.1,initial=0")


def baseline(player, means, pulls, runs):
    """Plain NumPy, on arrays of runs × machines."""
    random, means, every, count = np.random.default_rng(1), np.array(means), np.arange(runs), len(means)
    values, counts = np.zeros((2, runs, count))
    coins, recent = np.zeros(runs), []
    for t in range(1, pulls + 1):
        if player in ("gradient", "exp3"):
            chances = np.exp(values - values.max(axis=1, keepdims=True))
            chances /= chances.sum(axis=1, keepdims=True)
            chosen = (chances.cumsum(axis=1)[:, :-1] < random.random((runs, 1))).sum(axis=1)
        elif player.startswith("sliding"):
            n = counts + 1e-12
            chosen = (values / n + np.sqrt(0.6 * np.log(min(t + 1, WINDOW)) / n)).argmax(axis=1)
        else:
            chosen = np.where(random.random(runs) < 0.1, random.integers(count, size=runs), values.argmax(axis=1))
        rewards = (random.random(runs) < means[chosen]) * 1.0
        if player == "gradient":
            coins += rewards
            step = 0.1 * (rewards - coins / t)
            values -= step[:, None] * chances
            values[every, chosen] += step
        elif player == "exp3":
            values[every, chosen] -= 0.01 * (1 - rewards) / chances[every, chosen]
        elif player.startswith("sliding"):
            recent.append((chosen, rewards, 1))
            for machine, reward, sign in [recent[-1], *([(*recent.pop(0)[:2], -1)] if t > WINDOW else [])]:
                counts[every, machine] += sign
                values[every, machine] += sign * reward
        else:
            values[every, chosen] += 0.1 * (rewards - values[every, chosen])


def in_world(means, world, pulls, runs):
    run_scenario(from_table({"machines": means, "pulls": pulls, "players": "ucb", "seed": 1} | world), runs, 1)


if __name__ == "__main__":
    for count in (3, 10, 50):
        means = np.linspace(0.1, 0.9, count).round(3).tolist()
        jobs = {player: ours(player, means, pulls=2000, runs=512) for player in PLAYERS}
        for player, runs in product(PLAYERS, BATCHES):
            jobs[player, runs] = partial(baseline, player, means, pulls=130, runs=runs)
        worlds = {"fixed": {}, "a change": {"change": {"at": "3000..7000"}}, "drift": {"drift": 0.01}}
        jobs |= {name: partial(in_world, means, world, pulls=PULLS, runs=256) for name, world in worlds.items()}
        speeds = millions(jobs)
        for player in PLAYERS:
            ratio = speeds[player] / max(speeds[player, runs] for runs in BATCHES)
            report(f"{count} machines, {player}: {speeds[player]:,.0f} M/s", ratio, "×", at_least=2)
        report(f"{count} machines, a change takes", speeds["fixed"] / speeds["a change"], "×", at_most=1.2)
        report(f"{count} machines, drift takes", speeds["fixed"] / speeds["drift"], "×")
