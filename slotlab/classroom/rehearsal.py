"""Simulated students who come in through the real protocol, as phones do."""

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import parse_qs, urljoin, urlsplit

import aiohttp

from slotlab.classroom.rules.heat import Phase
from slotlab.classroom.rules.simulated import Habit, Seen
from slotlab.classroom.server.network import allow_connections
from slotlab.classroom.server.protocol import write_message
from slotlab.text.errors import InputError, quoted
from slotlab.text.messages import tr

_PATIENCE = 30  # seconds that a student keeps trying to reach a server that has gone
_QUIET = 10  # seconds between pings


class SimulatedPhone:
    """A client that plays as one simulated student, from joining to the end of one round."""

    def __init__(self, url: str, seed: int) -> None:
        try:
            parts = urlsplit(url.strip())
            (self._room,) = parse_qs(parts.query)["room"]
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except (ValueError, KeyError):
            usable = False
        if not usable:
            raise InputError(
                tr("{url} is not a join address, such as http://127.0.0.1:8765/?room=CODE.", url=quoted(url))
            )
        self._url, self._habit = urljoin(url.strip(), "play"), Habit(seed)
        self.token = ""
        self.pulls, self.horizon = 0, 0  # acknowledged, and at most
        self.on_answer: Callable[[float], None] = lambda seconds: None
        self._view: dict[str, Any] = {}
        self._machines: dict[int, dict[str, Any]] = {}
        self._last: int | None = None

    async def play(self, session: aiohttp.ClientSession) -> None:
        self._heard = monotonic()
        while True:
            try:
                async with session.ws_connect(self._url) as socket:
                    await self._sit_down(socket)
                    return await self._pull_until_done(socket)
            except (aiohttp.ClientError, ConnectionError, TimeoutError):
                if monotonic() > self._heard + (_PATIENCE if self.token else 1):
                    raise InputError(
                        tr("No class answers at {address}", address=self._url.removesuffix("play"))
                    ) from None
                await asyncio.sleep(random.uniform(0.2, 0.6))

    async def _sit_down(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        joining = write_message("join", room=self._room, simulated=True)
        await socket.send_str(write_message("resume", token=self.token) if self.token else joining)
        self.token = (await self._receive(socket))["token"]
        await self._receive(socket)

    async def _pull_until_done(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        due = monotonic() + random.random() / self._habit.pace
        while not self._view["finished"] and self._view["phase"] not in (Phase.ENDED, Phase.REVEALED):
            if self._view["phase"] != Phase.PLAYING:
                try:
                    await self._receive(socket)
                except TimeoutError:
                    await socket.send_str(write_message("ping"))
                due = monotonic() + random.random() / self._habit.pace
                continue
            await asyncio.sleep(due - monotonic())
            sent, n = monotonic(), self.pulls + 1
            due = max(due + 1 / self._habit.pace, sent)
            await socket.send_str(write_message("pull", heat=self._view["heat"], n=n, machine=self._choose() + 1))
            while self.pulls < n and self._view["phase"] == Phase.PLAYING:
                await self._receive(socket)
            self.on_answer(monotonic() - sent)

    def _choose(self) -> int:
        machines = list(self._machines.values())
        won = self._last is not None and machines[self._last]["won"]
        seen = Seen([m["pulls"] for m in machines], [m["total"] for m in machines], self._last, won)
        self._last = self._habit.choose(seen)
        return self._last

    async def _receive(self, socket: aiohttp.ClientWebSocketResponse) -> dict[str, Any]:
        frame = await socket.receive(_QUIET)
        if frame.type != aiohttp.WSMsgType.TEXT:
            raise ConnectionError
        message: dict[str, Any] = json.loads(frame.data)
        self._heard = monotonic()
        if message["type"] == "refused":
            raise Dismissed(message["text"]) if message["reason"] == "removed" else InputError(message["text"])
        if message["type"] == "view":
            if "whole" in message:
                self.horizon, self._machines, self._last = message["whole"]["pulls"], {}, None
            self._view, self.pulls = message, message["n"]
            self._machines |= {machine["number"]: machine for machine in message["machines"]}
        return message


class Dismissed(Exception):
    """The instructor has removed this student. The others play on."""


async def rehearse(phones: list[SimulatedPhone], report: Callable[[], object] = lambda: None) -> None:
    async def act(phone: SimulatedPhone) -> None:
        with suppress(Dismissed):
            await phone.play(session)

    allow_connections(len(phones))
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        tasks = [asyncio.create_task(act(phone)) for phone in phones]
        everyone = asyncio.gather(*tasks)
        try:
            while not (await asyncio.wait([everyone], timeout=0.25))[0]:
                report()
            everyone.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(everyone, *tasks, return_exceptions=True)
