"""`slotlab rehearse`."""

import asyncio
from argparse import Namespace

from slotlab.classroom.rehearsal import SimulatedPhone, rehearse
from slotlab.cli.progress import progress_bar
from slotlab.model import limits
from slotlab.reading.spelling import whole_number
from slotlab.text.numbers import counted


def run(arguments: Namespace) -> int:
    count = whole_number(arguments.students, "Students", 1, limits.STUDENTS)
    phones = [SimulatedPhone(arguments.url, seed) for seed in range(count)]
    with progress_bar("Rehearsing") as progress:
        asyncio.run(rehearse(phones, lambda: progress(sum(p.pulls / max(1, p.horizon) for p in phones) / count)))
    print(f"{counted(count, 'simulated student')} made {counted(sum(phone.pulls for phone in phones), 'pull')}.")
    return 0
