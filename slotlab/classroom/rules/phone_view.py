"""What a phone is shown, ready to draw. Until the reveal it holds nothing that Play would hide."""

from typing import Any

from slotlab.classroom.rules.ending import ending_of
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.rules.phone_words import NOTICES, afterword, guide, headline, standings
from slotlab.classroom.rules.room import Room
from slotlab.display.colours import player_colours
from slotlab.display.face import Face, faces, written_averages
from slotlab.display.measures import CURVES, MEASURES, measure_for
from slotlab.display.standings import latest_pull, pulls_to_go
from slotlab.model.briefing import least_plot_height
from slotlab.model.game import HumanGame
from slotlab.text.messages import tr
from slotlab.text.numbers import told_apart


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
        "left": "" if revealed or heat.phase == Phase.ENDED or (open_ended and game.finished) else pulls_to_go(game),
        "finished": game.finished,
        "notice": tr(NOTICES[heat.phase]) if heat.phase in NOTICES else "",
        "headline": headline(heat, game),
        "standings": standings(room, student, game),
        "afterword": afterword(heat, game),
        "outcome": latest_pull(game) if changed else "",
        "machines": [_machine(face) for face in faces(game, game.human, rounds, revealed, changed)],
        "coins": told_apart([track.coins(rounds) for track in tracks]),
        "regret": [CURVES[measure](track, points).tolist() for track in tracks],
        "ending": ending_of(heat.outlook, student, game.human.tally.pulls) if heat.outlook and rounds else None,
    }
    if since is None:
        colours = player_colours([seat.player for seat in game.seats])
        view["whole"] = {
            "pulls": game.scenario.pulls,
            "open_ended": open_ended,
            "win_or_lose": game.scenario.briefing.win_or_lose,
            "guide": guide(game.scenario),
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
        "result": "" if not face.pulls else face.shown_amount if face.recent[-1] else face.payout,
        "record": face.record,
        "average": tr("average {mean}", mean=face.average) if face.pulls and not face.win_or_lose else face.average,
        "truth": face.truth,
        "best": face.best,
    }
