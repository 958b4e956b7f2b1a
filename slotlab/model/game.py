"""A game: a scenario and a seed, played one round at a time."""

import secrets
from typing import NamedTuple

from numpy.typing import ArrayLike

from slotlab.model import limits, luck, regret
from slotlab.model.autoplayer import AutoPlayer, Choice, GameInfo, seat_player
from slotlab.model.deal import Deal
from slotlab.model.players.player import Player
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.model.track import Track
from slotlab.text.messages import tr


def fresh_seed() -> int:
    return secrets.randbelow(10**9)  # short enough to read out


class Seat(NamedTuple):
    """A player and their pulls."""

    player: Player | None  # None is the human
    track: Track

    @property
    def label(self) -> str:
        return self.player.label if self.player else tr("You")


class Game:
    """The auto-players alone, as the Watch screen shows them."""

    def __init__(self, scenario: Scenario, deal: Deal | None = None, secret_turns: bool = False) -> None:
        """A `deal` brings its own seed. With `secret_turns`, auto-players try the machines in a shuffled order."""
        scenario.check_size(limits.GAME)
        self.scenario = scenario
        self.deal = deal or scenario.deal(fresh_seed() if scenario.seed is None else scenario.seed)
        self.seed = self.deal.seed
        self.length = int(scenario.world.length(self.deal.world_seed, scenario.pulls))  # a secret, if it may stop
        self.order = list(range(len(scenario.machines)))  # the machine at each position on screen
        self.secret_turns = secret_turns
        turns = luck.shuffled(luck.stream(self.seed, luck.TURNS), len(self.order)) if secret_turns else ()
        self._info = GameInfo(scenario.briefing, self.seed, self.deal.means, turns)
        self.autos = [seat_player(player, self._info) for player in scenario.players]
        self.auto_seats = [Seat(player, Track(self.deal, scenario.pulls)) for player in scenario.players]
        self.seats = list(self.auto_seats)

    @property
    def rounds(self) -> int:
        return len(self.seats[0].track)

    @property
    def pulls_left(self) -> int:
        return self.length - self.rounds

    @property
    def finished(self) -> bool:
        return self.pulls_left == 0

    def advance(self) -> None:
        """Every auto-player pulls once. All choose first, so an error in one leaves the round unplayed."""
        pairs = zip(self.autos, self.auto_seats, strict=True)
        choices = [(seat.track, auto.choice_after(seat.track, len(seat.track)).machine) for auto, seat in pairs]
        for track, machine in choices:
            track.pull(machine)

    def choice(self, auto: int, rounds: int) -> Choice:
        """How an auto-player chose, or will choose, after this many rounds."""
        return self.autos[auto].choice_after(self.auto_seats[auto].track, rounds)


class HandOver(NamedTuple):
    """Rounds that an auto-player played in the human's place."""

    player: str
    first: int
    last: int


class HumanGame(Game):
    """A game with a human in the first seat, who knows machines only by their position on screen."""

    def __init__(
        self,
        scenario: Scenario,
        deal: Deal | None = None,
        *,
        open_book: bool = False,
        replay: bool = False,
        secret_turns: bool = True,
    ) -> None:
        super().__init__(scenario, deal, secret_turns and not open_book)
        self.open_book = open_book
        self.replay = replay  # these machines and this luck have been seen before
        self.exported = False  # before its end, which shows the odds
        self.hand_overs: list[HandOver] = []
        self.human = Track(self.deal, scenario.pulls)
        self.seats.insert(0, Seat(None, self.human))
        if not open_book:
            self.order = luck.shuffled(luck.stream(self.seed, luck.SHUFFLE), len(self.order))

    @property
    def revealed(self) -> bool:
        return self.open_book or self.finished

    @property
    def assisted(self) -> bool:
        return bool(self.hand_overs)

    @property
    def ranked(self) -> bool:
        return not (self.open_book or self.replay or self.exported or self.assisted)

    @property
    def skill(self) -> float:
        return float(self.skill_after(self.rounds))

    def skill_after(self, rounds: ArrayLike) -> Floats:
        return regret.skill(self.human.pseudo_regret(rounds), self.deal.regret_at_random(rounds))

    def pull(self, position: int) -> float:
        """The human pulls, and so does every auto-player. Returns the human's reward."""
        if self.finished:
            raise ValueError("The game is over.")
        machine = self.order[position]
        self.advance()
        return self.human.pull(machine)

    def helper(self, player: Player) -> AutoPlayer:
        """An auto-player who takes over from here, with the human's view of the machines."""
        return seat_player(player, self._info._replace(turns=self.order, joined=self.rounds))

    def pull_with(self, helper: AutoPlayer) -> int:
        """The helper makes the human's next pull. Returns the position that it chose."""
        position = self.order.index(helper.choice_after(self.human, self.rounds).machine)
        self.pull(position)
        name, first = helper.player.spelling, self.rounds
        if self.hand_overs and (self.hand_overs[-1].player, self.hand_overs[-1].last) == (name, first - 1):
            first = self.hand_overs.pop().first
        self.hand_overs.append(HandOver(name, first, self.rounds))
        return position
