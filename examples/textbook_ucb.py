"""A player in the form that courses teach. Try it:

slotlab simulate --plugin examples/textbook_ucb.py --runs 200
"""

from math import log, sqrt


class Player:
    """UCB1, with its own counts."""

    def __init__(self, machines, pulls):
        self.counts, self.totals = [0] * machines, [0.0] * machines

    def choose(self):
        if 0 in self.counts:
            return self.counts.index(0)
        t = sum(self.counts) + 1
        scores = [total / n + sqrt(2 * log(t) / n) for total, n in zip(self.totals, self.counts, strict=True)]
        return scores.index(max(scores))

    def update(self, machine, reward):
        self.counts[machine] += 1
        self.totals[machine] += reward
