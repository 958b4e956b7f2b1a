"""How many students a room seats. Each has their own opponents, who weigh every machine at every pull."""

from slotlab.model import limits
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr_n

WORK = 30_000  # students × machines × opponents: what one core can play at two pulls a second


def seats_for(scenario: Scenario) -> int:
    return min(limits.STUDENTS, WORK // max(1, len(scenario.machines) * len(scenario.players)))


def seating_limit(scenario: Scenario) -> str:
    """A sentence for the instructor, or nothing if the game takes a full room."""
    if (seats := seats_for(scenario)) == limits.STUDENTS:
        return ""
    return tr_n(
        "This game seats {count:,} student: students × machines × opponents can be at most {work:,}.",
        "This game seats {count:,} students: students × machines × opponents can be at most {work:,}.",
        seats,
        work=WORK,
    )
