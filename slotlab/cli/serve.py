"""`slotlab serve`."""

import sys
import threading
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from time import monotonic

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.wording import beat_sentence, status
from slotlab.classroom.rules import orders
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.server.network import public_address
from slotlab.classroom.server.options import Opened, Options
from slotlab.classroom.server.saving import class_to_resume
from slotlab.classroom.server.server import serve, standard_input
from slotlab.cli.setup import chosen_scenario
from slotlab.model import limits
from slotlab.plugins.loading import registry_with
from slotlab.reading.scenario_file import built_in, to_table
from slotlab.reading.spelling import whole_number
from slotlab.store.library import Library
from slotlab.text.errors import InputError
from slotlab.text.messages import language, tr, tr_later
from slotlab.text.skins import skin_named

_PROGRESS = {
    Phase.LOBBY: tr_later("Round {number}, lobby: {status}."),
    Phase.PLAYING: tr_later("Round {number}, playing: {status}."),
    Phase.PAUSED: tr_later("Round {number}, paused: {status}."),
    Phase.ENDED: tr_later("Round {number}, ended: {status}."),
    Phase.REVEALED: tr_later("Round {number}, revealed: {status}."),
}


class Terminal:
    """The instructor at a terminal. Standard output has the join address alone, so that a script can read it."""

    def __init__(self) -> None:
        self._said, self._said_at, self._phase = "", 0.0, ""

    def opened(self, opened: Opened) -> None:
        print(opened.join_url, flush=True)
        if sys.stderr.isatty():
            import segno

            segno.make_qr(opened.join_url).terminal(sys.stderr, compact=True)
        self.warn(
            tr(
                "Class {number} is open at {address}, with the code {code}.",
                number=opened.class_id,
                address=opened.short_address,
                code=opened.code,
            )
        )
        usage = ", ".join(f"{order} N" if order in orders.TAKE_A_NUMBER else order for order in orders.ORDERS)
        self.warn(tr("Type {orders}. Ctrl-C closes the room.", orders=usage))

    def report(self, report: ClassReport) -> None:
        progress = tr(_PROGRESS[Phase(report["phase"])], number=report["heat"], status=status(report))
        text = f"{progress} {beat_sentence(report)}".strip()
        timely = report["phase"] != self._phase or (sys.stderr.isatty() and monotonic() > self._said_at + 2)
        if text != self._said and timely:
            self._said, self._said_at, self._phase = text, monotonic(), report["phase"]
            self.warn(text)

    def warn(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    answer = warn

    def orders(self) -> Iterable[str]:
        yield from standard_input()
        threading.Event().wait()  # with no keyboard, it serves until it is stopped


def run(arguments: Namespace) -> int:
    registry = registry_with(arguments.plugin)
    scenario = chosen_scenario(arguments, registry)
    options = Options(
        to_table((scenario or built_in()).check(limits.CLASS)),
        arguments.host or "",
        None if arguments.port is None else whole_number(arguments.port, tr("The port"), 0, 65535),
        public_address(arguments.public_url) if arguments.public_url else "",
        arguments.typed_names,
        skin_named(arguments.skin).key,
        arguments.start,
        _latest_class() if arguments.resume else 0,
        language(),
    )
    terminal = Terminal()
    if arguments.resume and (scenario or arguments.typed_names):
        terminal.warn(tr("A resumed class keeps its own game and names, whatever the other options say."))
    serve(options, registry, terminal)
    return 0


def _latest_class() -> int:
    with closing(Library()) as library:
        if entry := class_to_resume(library):
            return entry.id
    raise InputError(tr("There is no class to resume in {folder}.", folder=library.database.path.parent))
