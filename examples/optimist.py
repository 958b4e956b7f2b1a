"""An algorithm of your own. Copy this file, change `score`, and try it:

slotlab simulate --plugin examples/optimist.py --players ucb optimist optimist:bonus=0.5
slotlab watch --plugin examples/optimist.py
"""

from math import sqrt


def score(machine, turn, bonus=1.0):
    """Adds a bonus for doubt, which fades as the game runs out."""
    game_left = max(0, 1 - turn.t / turn.horizon)  # an open-ended game may outlast its horizon
    return machine.mean + bonus * machine.error * sqrt(game_left)
