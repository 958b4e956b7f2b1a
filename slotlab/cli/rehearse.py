"""`slotlab rehearse`."""

import asyncio
from argparse import Namespace

from slotlab.classroom.rehearsal import SimulatedPhone, rehearse
from slotlab.cli.progress import progress_bar
from slotlab.model import limits
from slotlab.reading.spelling import whole_number
from slotlab.text.messages import tr, tr_n


def run(arguments: Namespace) -> int:
    count = whole_number(arguments.students, tr("Students"), 1, limits.STUDENTS)
    phones = [SimulatedPhone(arguments.url, seed) for seed in range(count)]
    with progress_bar(tr("Rehearsing")) as progress:
        asyncio.run(rehearse(phones, lambda: progress(sum(p.pulls / max(1, p.horizon) for p in phones) / count)))
    pulls = tr_n("{count:,} pull", "{count:,} pulls", sum(phone.pulls for phone in phones))
    print(
        tr_n(
            "{count:,} simulated student made {pulls}.",
            "{count:,} simulated students made {pulls}.",
            count,
            pulls=pulls,
        )
    )
    return 0
