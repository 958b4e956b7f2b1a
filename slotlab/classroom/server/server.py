"""The class server: one event loop that hears the phones, saves, and only then answers."""

import asyncio
import gc
import logging
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from time import monotonic
from typing import Protocol

from aiohttp import web

from slotlab.classroom.projector.report import ClassReport, Reporter
from slotlab.classroom.rules.capacity import seating_limit
from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.rules.orders import obey
from slotlab.classroom.rules.room import Room
from slotlab.classroom.rules.simulated import SimulatedStudents
from slotlab.classroom.server import network
from slotlab.classroom.server.accepting import AcceptingSite
from slotlab.classroom.server.options import RESTART, Opened, Options
from slotlab.classroom.server.outlook_process import OutlookProcess
from slotlab.classroom.server.page import page_handler
from slotlab.classroom.server.phones import Phones
from slotlab.classroom.server.saving import RoomSaver
from slotlab.model import limits
from slotlab.model.players.catalog import Registry
from slotlab.reading.scenario_file import from_table
from slotlab.store.classes import ClassGone
from slotlab.store.library import Library
from slotlab.text.errors import InputError
from slotlab.text.languages import catalogue_of
from slotlab.text.messages import tr, use_catalogue

_GATHER = 0.015  # seconds between commits, so that each carries many pulls
_TICK = 0.1  # seconds between reports
_RETRY = 10  # seconds before the long game is tried again
_TO_SIT_DOWN, _SILENT = 10, 90  # seconds before an unseated connection, or a silent phone, is dropped


class Instructor(Protocol):
    """The window, or a terminal."""

    def opened(self, opened: Opened) -> None: ...
    def report(self, report: ClassReport) -> None: ...
    def warn(self, text: str) -> None: ...
    def answer(self, text: str) -> None: ...
    def orders(self) -> Iterable[str]:
        """It may block. The room closes when it ends."""


def standard_input() -> Iterator[str]:
    """Unbuffered, because Python aborts at exit if a thread is still waiting on sys.stdin."""
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stream:
        yield from (line.decode(errors="replace") for line in stream if line.strip())


def serve(options: Options, registry: Registry, instructor: Instructor) -> None:
    use_catalogue(catalogue_of(options.language, options.skin))
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # it would log every bad request, with its address
    with closing(Library(durable=True, registry=registry)) as library:
        if options.resume:
            saver = RoomSaver.reopen(library, options.resume)
        else:
            saver = RoomSaver(library, Room.fresh(from_table(options.scenario, registry), options.typed_names))
        if options.start and saver.room.heat.phase == Phase.LOBBY:
            saver.room.move("start")
        asyncio.run(Server(saver, options, instructor).run())


class Server:
    """Serves one room: admits phones, obeys the instructor, saves every change, and reports."""

    def __init__(self, saver: RoomSaver, options: Options, instructor: Instructor) -> None:
        self._saver, self._room, self._options, self._instructor = saver, saver.room, options, instructor
        self._changed, self._unreported = asyncio.Event(), True
        self._phones = Phones(self._room, options, self._changed.set, self._pause_for)
        self._unseated: dict[asyncio.Transport, float] = {}  # since when
        self._restarting = False
        self._seating = ""  # the limit that the instructor was last told of

    async def run(self) -> None:
        runner = await self._open()
        loop, closed = asyncio.get_running_loop(), asyncio.Event()
        threading.Thread(target=self._read_orders, args=(loop, closed.set), daemon=True).start()
        with suppress(NotImplementedError):  # Windows
            loop.add_signal_handler(signal.SIGTERM, closed.set)
        gc.freeze()
        jobs = (closed.wait(), self._save_and_answer(), self._report(), self._look_ahead(), self._sweep(runner))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
            self._saver.save()
        finally:
            if not self._restarting:
                await self._phones.say_goodbye()
            for phone in self._phones.seated.values():
                phone.transport.abort()
            await runner.cleanup()

    async def _open(self) -> web.AppRunner:
        options, room = self._options, self._room
        host = options.host or network.addresses()[0].ip
        wanted = room.admission.port or network.USUAL_PORT if options.port is None else options.port
        sockets = network.listen(host, wanted, insist=options.port is not None)
        room.admission = room.admission._replace(port=sockets[0].getsockname()[1])
        self._saver.save()
        send_page = page_handler(options, room.admission.typed_names)
        app = web.Application(client_max_size=1)
        app.add_routes([web.get("/", send_page), web.get("/play", self._phones.serve)])
        await (runner := web.AppRunner(app, access_log=None, shutdown_timeout=0.2)).setup()
        for socket in sockets:
            await AcceptingSite(runner, socket).start()
        shown = network.addresses()[0].ip if host == network.EVERYWHERE else host
        address = options.public_url or f"http://{shown}:{room.admission.port}/"
        assert self._saver.receipt
        self._instructor.opened(Opened(self._saver.receipt.id, address, room.code, room.admission.secret))
        self._warn_of_seating()
        return runner

    def _read_orders(self, loop: asyncio.AbstractEventLoop, close: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            for line in self._instructor.orders():
                loop.call_soon_threadsafe(self._obey, line)
            loop.call_soon_threadsafe(close)

    def _obey(self, line: str) -> None:
        if line.strip() == RESTART:
            self._restarting = True
            return
        try:
            self._instructor.answer(obey(self._room, line, self._saver.library.registry))
        except ValueError as error:
            self._instructor.warn(str(error))
        self._warn_of_seating()
        self._phones.owe_everyone()
        self._changed.set()

    def _warn_of_seating(self) -> None:
        """So that the instructor hears of a small limit before any student is turned away."""
        told, self._seating = self._seating, seating_limit(self._room.heat.scenario)
        if self._seating not in ("", told):
            self._instructor.warn(self._seating)

    def _pause_for(self, error: InputError) -> None:
        """A plug-in has failed, and would fail again at every pull."""
        self._instructor.warn(tr("{error} The round is paused.", error=error))
        self._obey("pause")

    async def _save_and_answer(self) -> None:
        """The commit blocks the loop on purpose: whatever arrives meanwhile goes into the next one."""
        failing = False
        while await self._changed.wait():
            try:
                self._saver.save()
            except ClassGone:
                raise
            except InputError as error:
                if not failing:
                    self._instructor.warn(tr("{error} The phones wait until their pulls can be saved.", error=error))
                failing = True
                await asyncio.sleep(1)
                continue
            self._changed.clear()
            failing, self._unreported = False, True
            await self._phones.tell()
            await asyncio.sleep(_GATHER)

    async def _report(self) -> None:
        reporter, simulated, pause = Reporter(self._room), SimulatedStudents(self._room), _TICK
        while True:
            try:
                if simulated.play_for(pause):
                    self._changed.set()
            except InputError as error:
                self._pause_for(error)
            began = monotonic()
            if self._unreported:
                self._unreported = False
                self._instructor.report(reporter.report())
            pause = max(_TICK, 8 * (monotonic() - began))  # the phones come first
            await asyncio.sleep(pause)

    async def _look_ahead(self) -> None:
        """Runs the long game's process from the first round's start, so that it is warm by the reveal."""
        while self._room.heat.phase == Phase.LOBBY:
            await asyncio.sleep(_TICK)
        while True:
            try:
                with closing(OutlookProcess()) as process:
                    await self._keep_outlook(process)
            except (InputError, OSError) as error:
                self._instructor.warn(str(error))
                await asyncio.sleep(_RETRY)

    async def _keep_outlook(self, process: OutlookProcess) -> None:
        room, asked = self._room, None
        while True:
            heat, revealed = room.heat, room.heat.phase == Phase.REVEALED
            if asked != (state := (heat, revealed, revealed and room.removals)):
                asked, outlook = state, await asyncio.wrap_future(process.ask(heat, warming_up=not revealed))
                if revealed:
                    heat.outlook = outlook
                    self._changed.set()
                    await self._phones.owe_everyone_in_turns()
            await asyncio.sleep(_TICK)

    async def _sweep(self, runner: web.AppRunner) -> None:
        """Drops connections that do nothing, oldest first, before they can use up the open files."""
        assert runner.server
        most = network.allow_connections(limits.STUDENTS + 2_000)
        while True:
            now, phones = monotonic(), self._phones.seated.values()
            unseated = {c.transport for c in runner.server.connections if c.transport} - {p.transport for p in phones}
            self._unseated = {transport: self._unseated.get(transport, now) for transport in unseated}
            surplus = len(unseated) + len(phones) - most
            for place, (transport, since) in enumerate(sorted(self._unseated.items(), key=lambda item: item[1])):
                if place < surplus or now > since + _TO_SIT_DOWN:
                    transport.abort()
            for phone in phones:
                if now > phone.heard + _SILENT:
                    phone.transport.abort()
            await asyncio.sleep(0.5)
