"""What the projector is told. Until the reveal, it holds nothing that would help a student."""

from heapq import nlargest
from typing import TypedDict

from slotlab.classroom.projector.crowd import Crowd, Curves, revealed_curves
from slotlab.classroom.projector.reveal import Reveal, reveal_of
from slotlab.classroom.rules.heat import Heat, Phase
from slotlab.classroom.rules.outlook import Fates
from slotlab.classroom.rules.room import Room
from slotlab.display.colours import Colour, player_colours
from slotlab.display.measures import CURVES, measure_for
from slotlab.text.messages import tr

_ARRIVALS = 24


class Opponent(TypedDict):
    """An auto-player as the projector shows it. Only the server is sure to have loaded a plug-in."""

    label: str
    colour: Colour
    description: str


class ClassReport(TypedDict):
    """The state of a class as plain data, which the server sends to the window or the terminal."""

    heat: int
    phase: str
    title: str  # as the scenario has it; shown through `tr`
    pulls: int  # until the reveal, the most that there can be
    open_ended: bool
    win_or_lose: bool
    opponents: list[Opponent]
    locked: bool
    typed_names: bool
    students: int
    simulated: int
    arrivals: list[tuple[str, bool]]  # the newest aliases, and whether each is simulated
    progress: list[int]  # how many students have made no pulls, under a quarter, ... under all, and all
    takings: list[float] | None  # coins per pull, the students' and each opponent's, while the curves are secret
    measure: str  # of the curves
    curves: Curves
    reveal: Reveal | None
    fates: Fates | None  # they follow the reveal by a second or two


class Reporter:
    """Writes a room's reports, and keeps the curves and the reveal between them so that each is cheap."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._following: Heat | None = None
        self._revealed_for: object = None

    def report(self) -> ClassReport:
        room, heat = self._room, self._room.heat
        scenario, revealed, games = heat.scenario, heat.phase == Phase.REVEALED, heat.begun
        if self._following is not heat:
            live = CURVES[measure_for(scenario, revealed=False)]
            self._following, self._crowd = heat, Crowd(scenario.pulls, len(scenario.players), live)
        if revealed and self._revealed_for != (state := (heat, room.removals)):
            self._revealed_for, self._curves, self._reveal = state, revealed_curves(scenario, games), reveal_of(room)
        open_ended = bool(scenario.world.stop_chance)
        progress = [len(room.present) - len(games), 0, 0, 0, 0, 0]
        for game in games.values():
            progress[-1 if game.finished else 1 if open_ended else 1 + 4 * game.rounds // scenario.pulls] += 1
        # The quick students' curves would show the slow ones where the change or the end comes.
        secret = not revealed and (open_ended or bool(scenario.world.changes))
        newest = (room.students[number] for number in nlargest(_ARRIVALS, room.present))
        return ClassReport(
            heat=heat.number,
            phase=heat.phase,
            title=scenario.title,
            pulls=heat.length if revealed else scenario.pulls,
            open_ended=open_ended,
            win_or_lose=scenario.briefing.win_or_lose,
            opponents=[
                Opponent(label=player.label, colour=colour, description=tr(player.algorithm.description))
                for player, colour in zip(scenario.players, player_colours(scenario.players), strict=True)
            ],
            locked=bool(room.admission.locked),
            typed_names=bool(room.admission.typed_names),
            students=len(room.present),
            simulated=sum(room.students[number].simulated for number in room.present),
            arrivals=[(student.alias, bool(student.simulated)) for student in newest],
            progress=progress,
            takings=_takings(heat) if secret else None,
            measure=measure_for(scenario, revealed),
            curves=self._curves if revealed else self._crowd.curves({} if secret else games),
            reveal=self._reveal if revealed else None,
            fates=heat.outlook.fates if heat.outlook else None,
        )


def _takings(heat: Heat) -> list[float]:
    games = heat.begun.values()
    pulls, seats = sum(game.rounds for game in games) or 1, range(1 + len(heat.scenario.players))
    return [sum(game.seats[seat].track.coins(game.rounds) for game in games) / pulls for seat in seats]
