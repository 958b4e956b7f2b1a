"""Pulls as the library stores them."""

from collections.abc import Sequence

import numpy as np

from slotlab.model.game import Game

_REWARD = np.dtype("<f8")
Stretch = tuple[bytes, bytes]  # the machines and the rewards of some rounds, each round seat by seat


def pack_pulls(game: Game, rounds_before: int) -> Stretch:
    machines = np.array([seat.track.machines[rounds_before:] for seat in game.seats])
    rewards = np.array([seat.track.rewards[rounds_before:] for seat in game.seats], _REWARD)
    return machines.T.tobytes(), rewards.T.tobytes()


def unpack_pulls(game: Game, stretches: Sequence[Stretch]) -> None:
    """Into a game that has not begun."""
    machines = np.frombuffer(b"".join(stretch[0] for stretch in stretches), np.uint8).reshape(-1, len(game.seats))
    rewards = np.frombuffer(b"".join(stretch[1] for stretch in stretches), _REWARD).reshape(machines.shape)
    for column, seat in enumerate(game.seats):
        seat.track.restore(machines[:, column], rewards[:, column])
