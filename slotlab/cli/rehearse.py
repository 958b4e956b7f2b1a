"""`slotlab rehearse`."""

import asyncio
from argparse import Namespace

from slotlab.classroom.rehearsal import Actor, rehearse
from slotlab.cli.progress import progress_bar
from slotlab.model import limits
from slotlab.reading.spelling import whole_number
from slotlab.text.numbers import counted


def run(arguments: Namespace) -> int:
    count = whole_number(arguments.students, "Students", 1, limits.STUDENTS)
    actors = [Actor(arguments.url, seed) for seed in range(count)]
    with progress_bar("Rehearsing") as progress:
        asyncio.run(rehearse(actors, lambda: progress(sum(a.pulls / max(1, a.horizon) for a in actors) / count)))
    print(f"{counted(count, 'simulated student')} made {counted(sum(actor.pulls for actor in actors), 'pull')}.")
    return 0
