"""Plays an algorithm in the interpreter, one pull at a time."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from slotlab.model import luck
from slotlab.model.briefing import Briefing
from slotlab.model.history import History, Tally
from slotlab.model.players.algorithm import Outcome, Stats, Turn, make_turn, stats_from, tie_break
from slotlab.model.players.player import Player
from slotlab.model.regret import Floats

MEMORY_LANDMARK = 64  # rounds between saved memories, so that looking back replays only a few


class Reason(Enum):
    """How a choice was made."""

    WARM_UP = auto()  # the machine has not had its first pulls yet
    SCORE = auto()
    COMMITTED = auto()
    UNKNOWN = auto()  # a plug-in class says only which


class Choice(NamedTuple):
    """The machine to pull next."""

    machine: int
    reason: Reason
    scores: Sequence[float] = ()  # one for each machine, when the reason is SCORE


class GameInfo(NamedTuple):
    """What an auto-player is given for one game."""

    briefing: Briefing
    seed: int
    true_means: Sequence[float]  # only an algorithm that peeks sees them
    turns: Sequence[int] = ()  # the order in which it tries the machines; by default the scenario's
    joined: int = 0  # rounds that someone else played before handing over


class AutoPlayer:
    """One player in one game. Call `choose` and `update` in turn, or ask for the `choice_after` any round."""

    def __init__(self, player: Player, info: GameInfo) -> None:
        self.player, self.algorithm, self.info = player, player.acting, info
        self.plan, count = player.plan(info.briefing), info.briefing.machines
        self.turns = info.turns or range(count)
        self._numbers = [self.turns.index(machine) for machine in range(count)]
        self._dice_key = luck.stream(info.seed, luck.DICE)
        self.seen, self._memories = Tally.empty(count), [self.algorithm.memory] * count
        self._landmarks: list[list[Any]] = [self._memories]  # the memories after every MEMORY_LANDMARK rounds
        self._window = int(self.plan.arguments[0]) if self.algorithm.windowed else 0
        self._recent: deque[tuple[int, float]] = deque()  # the pulls in its window

    def choose(self) -> Choice:
        algorithm, seen, (_, warm_up, arguments) = self.algorithm, self.seen, self.plan
        if min(seen.pulls) < warm_up:
            return Choice(min(self.turns, key=seen.pulls.__getitem__), Reason.WARM_UP)
        last = seen.last
        if algorithm.commits and last is not None and seen.rounds > self.info.joined and seen.pulls[last] > warm_up:
            return Choice(last, Reason.COMMITTED)
        turn = self.turn()
        scores = [algorithm.score(machine, turn, *arguments) for machine in self._stats()]
        return Choice((_by_lot if algorithm.by_lot else _highest)(scores, turn.dice), Reason.SCORE, scores)

    def update(self, pulled: int, reward: float) -> None:
        update, turn = self.algorithm.update, self.algorithm.update and self.turn()
        self.seen.add(pulled, reward)
        if self._window:
            self._recent.append((pulled, reward))
        expired, its_reward = self._recent.popleft() if len(self._recent) > self._window else (-1, 0.0)
        if update:
            self._memories = [
                update(
                    machine, turn, Outcome(index == pulled, reward, index == expired, its_reward), *self.plan.arguments
                )
                for index, machine in enumerate(self._stats())
            ]

    def choice_after(self, history: History, rounds: int) -> Choice:
        """How it chose, or will choose, after this many of these pulls. They need not have been its own."""
        if self.algorithm.update:
            self._replay(history, rounds)
        else:
            self.seen = history.tally_at(rounds)
        return self.choose()

    def adopt_landmarks(self, memories: Floats) -> None:
        """Takes the engine's record of its memories after each MEMORY_LANDMARK rounds, which spares replaying them."""
        start = self.algorithm.memory
        rows = memories.reshape(len(memories), len(self.turns), -1).tolist()
        unpack = getattr(start, "_make", tuple) if isinstance(start, tuple) else itemgetter(0)
        self._landmarks[1:] = [list(map(unpack, machines)) for machines in rows]

    def turn(self) -> Turn:
        """The round that it is about to play."""
        (briefing, _, arguments), survey, t = self.plan, self.algorithm.survey, self.seen.rounds + 1
        turn = make_turn(briefing, t, luck.draw(self._dice_key, t), self.algorithm.survey_start)
        if survey:
            for machine in self._stats():
                turn = make_turn(briefing, t, turn.dice, survey(machine, turn, *arguments))
        return turn

    def unscored_reason(self, number_on_screen: int) -> str:
        """Why it makes the choice that it was last asked for, if no comparison of scores decides it."""
        unscored = self.algorithm.explainer.unscored
        return unscored(number_on_screen, self.turn(), *self.plan.arguments) if unscored else ""

    def _stats(self) -> list[Stats]:
        seen, sigma = self.seen, self.plan.briefing.sigma
        rows = zip(self._numbers, seen.pulls, seen.totals, seen.squares, self._memories, strict=True)
        stats = [stats_from(number, n, total, squares, sigma, memory) for number, n, total, squares, memory in rows]
        if self.algorithm.peeks:
            return [machine._replace(mean=mean) for machine, mean in zip(stats, self.info.true_means, strict=True)]
        return stats

    def _replay(self, history: History, rounds: int) -> None:
        """Brings its memory to that round, from where it is now or from the landmark before."""
        landmark = min(rounds // MEMORY_LANDMARK, len(self._landmarks) - 1)
        if not landmark * MEMORY_LANDMARK <= self.seen.rounds <= rounds:
            self.seen, self._memories = history.tally_at(landmark * MEMORY_LANDMARK).copy(), self._landmarks[landmark]
            self._recent = deque(history.between(max(0, self.seen.rounds - self._window), self.seen.rounds))
        for machine, reward in history.between(self.seen.rounds, rounds):
            self.update(machine, reward)
            if self.seen.rounds == len(self._landmarks) * MEMORY_LANDMARK:
                self._landmarks.append(self._memories)


def seat_player(player: Player, info: GameInfo) -> AutoPlayer:
    """A plug-in's stands in for one in another process."""
    plugin = player.algorithm.plugin
    auto: AutoPlayer = plugin.seat(player, info) if plugin else AutoPlayer(player, info)
    return auto


def _highest(scores: list[float], dice: int) -> int:
    top = max(scores)
    leaders = [index for index, score in enumerate(scores) if score == top]
    return leaders[tie_break(dice, len(leaders))] if len(leaders) > 1 else leaders[0]


def _by_lot(scores: list[float], dice: int) -> int:
    *ends, total = accumulate(scores)
    return bisect_right(ends, luck.uniform(dice) * total)
