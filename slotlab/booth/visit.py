"""One visitor's games: a short one against each opponent in turn, for as long as they win."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from slotlab.model.game import Game, HumanGame
from slotlab.model.players.player import Player
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.model.score import score
from slotlab.reading.scenarios import parse_player
from slotlab.teaching.ladder import beat_everyone

UCB = parse_player("ucb")


class Result(NamedTuple):
    """A finished game, beside UCB's on the same machines and luck."""

    name: str
    rung: int  # from 0
    opponent: str
    score: float
    coins: float
    opponent_coins: float
    ucb_coins: float
    regrets: Floats  # luck removed, after each round: the visitor's row, then UCB's


class Visit:
    """One visitor's climb through the opponents, and the game that they are on."""

    game: HumanGame

    def __init__(self, scenario: Scenario, name: str, games_before: int = 0) -> None:
        """The scenario's players are the opponents, weakest first. Its seed counts up with the day's games."""
        self._scenario, self.name, self._games_before = scenario, name, games_before
        self.rung = -1
        self.climb()

    @property
    def opponent(self) -> Player:
        return self._scenario.players[self.rung]

    @property
    def next_opponent(self) -> Player | None:
        """The harder one that a win has earned."""
        harder = self._scenario.players[self.rung + 1 :]
        return harder[0] if harder and beat_everyone(self.game) else None

    def climb(self) -> None:
        self.rung += 1
        seed = None if self._scenario.seed is None else (self._scenario.seed + self._games_before + self.rung) % 2**63
        self.game = HumanGame(replace(self._scenario, players=(self.opponent,), seed=seed))

    def result(self) -> Result:
        game = self.game
        yardstick = Game(replace(game.scenario, players=(UCB,)), game.deal, game.secret_turns)
        while not yardstick.finished:
            yardstick.advance()
        human, opponent, ucb = (seat.track for seat in (*game.seats, *yardstick.seats))
        coins = [track.coins(game.rounds) for track in (human, opponent, ucb)]
        regrets = np.array([track.pseudo_regret(np.arange(game.rounds + 1)) for track in (human, ucb)])
        points = score(game, human)
        return Result(self.name, self.rung, self.opponent.spelling, points, coins[0], coins[1], coins[2], regrets)
