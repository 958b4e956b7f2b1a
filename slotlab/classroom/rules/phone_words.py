"""The sentences on a phone: how to play, what is happening, and how the student did."""

from typing import TypedDict

from slotlab.classroom.rules.heat import Heat, Phase, Ranking
from slotlab.classroom.rules.room import Room
from slotlab.display.measures import measure_for
from slotlab.display.standings import verdict
from slotlab.model.game import HumanGame
from slotlab.model.scenario import USUAL_INTRO, Scenario
from slotlab.teaching.worlds import discounting
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import ordinal

NOTICES = {Phase.PAUSED: tr_later("Paused. Look up!"), Phase.ENDED: tr_later("Time is up. The reveal is coming.")}


class Note(TypedDict):
    """A short paragraph under its title."""

    title: str
    text: str


def headline(heat: Heat, game: HumanGame) -> str:
    if heat.phase == Phase.LOBBY:
        if heat.number == 1:
            return tr("You are in. The game starts in a moment.")
        return tr("Round {number} is a new game, so find the best machine afresh.", number=heat.number)
    if heat.phase == Phase.REVEALED:
        return "" if game.rounds else tr("This round is over. Stay for the next one.")
    if heat.phase == Phase.ENDED:
        return ""
    if game.finished:
        return tr("You have finished. The reveal is coming.")
    return tr(game.scenario.intro or USUAL_INTRO)


def guide(scenario: Scenario) -> dict[str, str]:
    """The parts of "How to play" that depend on the game. The page has the rest."""
    if measure_for(scenario, revealed=False) == "coins":
        plot = tr("The plot shows everyone's coins. Afterwards it shows regret: the coins missed by not knowing.")
    else:
        plot = tr("Your regret is the coins that you missed by not pulling the best machine all along. Keep it low.")
    return {"goal": tr(scenario.intro or USUAL_INTRO), "plot": plot}


def standings(room: Room, student: int, game: HumanGame) -> list[Note]:
    """The student is in two contests, and each has its own title."""
    phase, notes = room.heat.phase, []
    if game.finished or (game.rounds and phase in (Phase.ENDED, Phase.REVEALED)):
        title = tr("Against the algorithms, on coins") if game.autos else tr("Your coins")
        notes.append(Note(title=title, text=verdict(game) if game.finished else _cut_short(game)))
    if game.rounds and phase == Phase.REVEALED:
        notes.append(Note(title=tr("Against the class, on score"), text=_place(room.ranking, student)))
    return notes


def afterword(heat: Heat, game: HumanGame) -> str:
    """What the reveal has to say of machines that move, and of a hidden end."""
    if heat.phase != Phase.REVEALED:
        return ""
    world = heat.scenario.world
    moved = tr("The odds shown are those of your last pull.") if game.rounds and game.deal.moves else ""
    return f"{moved} {discounting(world) if world.stop_chance else ''}".strip()


def _cut_short(game: HumanGame) -> str:
    return tr_n(
        "Time ran out after {count:,} pull, so nobody wins.",
        "Time ran out after {count:,} pulls, so nobody wins.",
        game.rounds,
    )


def _place(ranking: Ranking, student: int) -> str:
    if not (score := ranking.scores[student]):
        return tr("Your score is 0. To score, try every machine, and then mostly pull the best.")
    if ranking.is_shared(student):
        message = tr_later("You are joint {place} of {students:,}, with a score of {score}.")
    else:
        message = tr_later("You are {place} of {students:,}, with a score of {score}.")
    return tr(message, place=ordinal(ranking.place(student)), students=len(ranking.scores), score=score)
