"""What a phone is shown, ready to draw. Until the reveal it holds nothing that Play would hide."""

from typing import Any

from slotlab.classroom.rules.ending import ending_of
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.rules.room import Room
from slotlab.display.colours import player_colours
from slotlab.display.face import Face, faces, written_averages
from slotlab.display.measures import CURVES, MEASURES, measure_for
from slotlab.display.standings import latest_pull, pulls_to_go, verdict
from slotlab.model.briefing import least_plot_height
from slotlab.model.game import HumanGame
from slotlab.model.scenario import USUAL_INTRO
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import ordinal, told_apart

_WAITING = {
    Phase.LOBBY: tr_later("You are in. The game starts in a moment."),
    Phase.PAUSED: tr_later("Paused. Look up!"),
    Phase.ENDED: tr_later("Time is up. The reveal is coming."),
}


def view_of(room: Room, student: int, since: int | None) -> dict[str, Any]:
    """With `since`, the pulls that the phone already has, it holds only what has changed."""
    heat = room.heat
    game, revealed = heat.game_of(student), heat.phase == Phase.REVEALED
    open_ended = bool(heat.scenario.world.stop_chance)
    measure = measure_for(heat.scenario, revealed)
    rounds, tracks = game.rounds, [seat.track for seat in game.seats]
    points = range(0 if since is None else since + 1, rounds + 1)
    changed = None if since is None else _changed(game, since)
    view = {
        "heat": heat.number,
        "phase": heat.phase,
        "n": rounds,
        "left": "" if revealed or (open_ended and game.finished) else pulls_to_go(game),
        "finished": game.finished,
        "headline": _headline(room, student, game),
        "outcome": latest_pull(game) if changed else "",
        "machines": [_machine(face) for face in faces(game, game.human, rounds, revealed, changed)],
        "coins": told_apart([track.coins(rounds) for track in tracks]),
        "regret": [CURVES[measure](track, points).tolist() for track in tracks],
        "ending": ending_of(heat.outlook, student) if heat.outlook and rounds else None,
    }
    if since is None:
        colours = player_colours([seat.player for seat in game.seats])
        view["whole"] = {
            "pulls": game.scenario.pulls,
            "open_ended": open_ended,
            "scale": least_plot_height(game.scenario.briefing),
            "measure": tr(MEASURES[measure]),
            "players": [
                {"label": seat.label, "colour": colour, "about": seat.player and tr(seat.player.algorithm.description)}
                for seat, colour in zip(game.seats, colours, strict=True)
            ],
        }
    return view


def _changed(game: HumanGame, since: int) -> set[int]:
    """The machines pulled since, and any whose average now needs more or fewer digits to differ from theirs."""
    tallies = (game.human.tally_at(since), game.human.tally)
    before, now = (written_averages(seen, game.scenario.briefing.win_or_lose) for seen in tallies)
    return {*game.human.machines[since:].tolist(), *(k for k in game.order if before[k] != now[k])}


def _headline(room: Room, student: int, game: HumanGame) -> str:
    heat = room.heat
    if heat.phase == Phase.REVEALED:
        if not game.rounds:
            return tr("This round is over. Stay for the next one.")
        ranking = room.ranking
        place, students, score = ordinal(ranking.place(student)), len(ranking.scores), ranking.scores[student]
        result = tr(
            "{verdict} In the room you are {place} of {students:,}, with a score of {score}.",
            verdict=verdict(game),
            place=place,
            students=students,
            score=score,
        )
        return " ".join([result, tr("The odds shown are those of your last pull.")]) if game.deal.moves else result
    if game.finished:
        return tr("{verdict} The reveal is coming.", verdict=verdict(game))
    return tr(_WAITING.get(heat.phase) or game.scenario.intro or USUAL_INTRO)


def _machine(face: Face) -> dict[str, Any]:
    return {
        "number": face.number,
        "name": tr("Machine {number}", number=face.number),
        "pulls": face.pulls,
        "total": face.total,
        "won": face.won,
        "latest": face.latest,
        "symbol": face.symbols[0] if face.win_or_lose and face.pulls else None,
        "amount": face.shown_amount,
        "record": face.record,
        "average": face.average,
        "truth": face.truth,
        "best": face.best,
    }
