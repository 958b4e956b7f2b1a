"""What the booth says at the end of a game."""

from slotlab.booth.visit import Visit
from slotlab.display.standings import is_ahead
from slotlab.text.numbers import amount, told_apart

IN_LIFE = (
    "Doctors face this choice in a trial: give the treatment that looks best, or learn more about the others?",
    "A video app faces this choice: show you more of what you liked, or try something new?",
    "You face this choice at a restaurant: order your favourite, or try a dish that might be better?",
    "A farmer faces this choice each spring: sow the seed that did well, or test a new kind?",
)


def outcome(visit: Visit) -> str:
    game, opponent = visit.game, visit.opponent.label
    mine, theirs = (seat.track.coins(game.rounds) for seat in game.seats)
    if is_ahead(mine, theirs):
        return f"You beat {opponent}, {' to '.join(told_apart([mine, theirs]))}!"
    if is_ahead(theirs, mine):
        return f"{opponent} wins, {' to '.join(told_apart([theirs, mine]))}."
    return f"A draw: {amount(mine)} each."


def best_machine(visit: Visit) -> str:
    game = visit.game
    best = [position for position, machine in enumerate(game.order) if not game.deal.gaps[machine]]
    pulls = sum(game.human.tally.pulls[game.order[position]] for position in best)
    which = f"Machine {best[0] + 1} was the best" if len(best) == 1 else f"{len(best)} machines were equal best"
    if 0 in game.human.tally.pulls:
        return f"{which}. Try them all for a higher score."
    return f"{which}, and got {pulls:,} of your {game.rounds:,} pulls."
