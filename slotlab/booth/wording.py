"""What the booth says at the end of a game."""

from slotlab.booth.visit import Visit
from slotlab.display.standings import is_ahead
from slotlab.teaching.worlds import discounting, what_moved
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, told_apart

IN_LIFE = (
    tr_later(
        "Doctors face this choice in a trial: give the treatment that looks best, or learn more about the others?"
    ),
    tr_later("A video app faces this choice: show you more of what you liked, or try something new?"),
    tr_later("You face this choice at a restaurant: order your favourite, or try a dish that might be better?"),
    tr_later("A farmer faces this choice each spring: sow the seed that did well, or test a new kind?"),
)


def outcome(visit: Visit) -> str:
    game, opponent = visit.game, visit.opponent.label
    mine, theirs = (seat.track.coins(game.rounds) for seat in game.seats)
    if is_ahead(mine, theirs):
        winner, loser = told_apart([mine, theirs])
        return tr("You beat {opponent}, {winner} to {loser}!", opponent=opponent, winner=winner, loser=loser)
    if is_ahead(theirs, mine):
        winner, loser = told_apart([theirs, mine])
        return tr("{opponent} wins, {winner} to {loser}.", opponent=opponent, winner=winner, loser=loser)
    return tr("A draw: {coins} each.", coins=amount(mine))


def afterthought(visit: Visit, turn: int) -> str:
    """What was special about this game's world, or else a case from life."""
    world = visit.game.scenario.world
    if world.stop_chance:
        return discounting(world)
    return what_moved(world, visit.game.deal, visit.game.rounds) if world.moves else tr(IN_LIFE[turn % len(IN_LIFE)])


def best_machine(visit: Visit) -> str:
    game = visit.game
    if game.deal.moves:
        return tr_n(
            "{pulls:,} of your {count:,} pull went to the best machine of the moment.",
            "{pulls:,} of your {count:,} pulls went to the best machine of the moment.",
            game.rounds,
            pulls=int((game.deal.gaps_of(game.human.machines) == 0).sum()),
        )
    best = [position for position, machine in enumerate(game.order) if not game.deal.gaps[machine]]
    pulls = sum(game.human.tally.pulls[game.order[position]] for position in best)
    number, tied = best[0] + 1, len(best)
    if 0 in game.human.tally.pulls:
        if tied == 1:
            return tr("Machine {number} was the best. Try them all for a higher score.", number=number)
        return tr_n(
            "{count} machine was equal best. Try them all for a higher score.",
            "{count} machines were equal best. Try them all for a higher score.",
            tied,
        )
    if tied == 1:
        return tr_n(
            "Machine {number} was the best, and got {pulls:,} of your {count:,} pull.",
            "Machine {number} was the best, and got {pulls:,} of your {count:,} pulls.",
            game.rounds,
            number=number,
            pulls=pulls,
        )
    return tr_n(
        "{tied} machines were equal best, and got {pulls:,} of your {count:,} pull.",
        "{tied} machines were equal best, and got {pulls:,} of your {count:,} pulls.",
        game.rounds,
        tied=tied,
        pulls=pulls,
    )
