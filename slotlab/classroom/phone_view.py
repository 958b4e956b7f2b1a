"""What a phone is shown, ready to draw. Until the reveal it holds nothing that Play would hide."""

from typing import Any

from slotlab.classroom.heat import Heat, Phase
from slotlab.model.briefing import least_plot_height
from slotlab.model.colours import player_colours
from slotlab.model.face import Face, faces
from slotlab.model.game import HumanGame
from slotlab.model.scenario import USUAL_INTRO
from slotlab.model.skin import Skin
from slotlab.model.standings import latest_pull, verdict
from slotlab.model.words import amount, counted, ordinal

_WAITING = {
    Phase.LOBBY: "You are in. The game starts in a moment.",
    Phase.PAUSED: "Paused. Look up!",
    Phase.ENDED: "Time is up. The reveal is coming.",
}


def view_of(heat: Heat, student: int, skin: Skin, since: int | None) -> dict[str, Any]:
    """With `since`, the pulls that the phone already has, it holds only what has changed."""
    game, revealed = heat.game_of(student), heat.phase == Phase.REVEALED
    rounds, tracks = game.rounds, [seat.track for seat in game.seats]
    points = range(0 if since is None else since + 1, rounds + 1)
    changed = None if since is None else game.human.machines[since:].tolist()
    view = {
        "heat": heat.number,
        "phase": heat.phase,
        "n": rounds,
        "left": "" if revealed else skin.say(f"{counted(game.pulls_left, 'pull')} left"),
        "headline": skin.say(_headline(heat, student, game)),
        "outcome": skin.say(latest_pull(game)) if changed else "",
        "machines": [_machine(face, skin) for face in faces(game, game.human, rounds, revealed, changed)],
        "coins": [amount(track.coins(rounds)) for track in tracks],
        "regret": [(t.pseudo_regret if revealed else t.realised_regret)(points).tolist() for t in tracks],
    }
    if since is None:
        colours = player_colours([seat.player for seat in game.seats])
        view["whole"] = {
            "pulls": game.scenario.pulls,
            "scale": least_plot_height(game.scenario.briefing),
            "measure": f"Regret, luck {'removed' if revealed else 'included'}. Lower is better.",
            "players": [{"label": s.label, "colour": c} for s, c in zip(game.seats, colours, strict=True)],
        }
    return view


def _headline(heat: Heat, student: int, game: HumanGame) -> str:
    if heat.phase == Phase.REVEALED:
        if not game.rounds:
            return "This round is over. Stay for the next one."
        ranking = heat.ranking
        rank = f"{ordinal(ranking.place(student))} of {len(ranking.scores):,}"
        return f"{verdict(game)} In the room you are {rank}, with skill {amount(round(ranking.scores[student]))}."
    if game.finished:
        return f"{verdict(game)} The reveal is coming."
    return _WAITING.get(heat.phase) or game.scenario.intro or USUAL_INTRO


def _machine(face: Face, skin: Skin) -> dict[str, Any]:
    return {
        "number": face.number,
        "name": skin.say(f"Machine {face.number}"),
        "pulls": face.pulls,
        "total": face.total,
        "won": face.won,
        "latest": face.latest,
        "symbol": face.symbols[0] if face.win_or_lose and face.pulls else None,
        "amount": face.shown_amount,
        "record": skin.say(face.record),
        "average": face.average,
        "truth": skin.say(face.truth),
        "best": face.best,
    }
