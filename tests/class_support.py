"""A real class server on loopback, and phones for it."""

import asyncio
import json
import re
import subprocess
import sys
from queue import SimpleQueue
from subprocess import PIPE
from threading import Thread
from urllib.parse import urlsplit

import aiohttp

from slotlab.classroom.rules.room import Room

TRICKY_NAMES = ['Zoë, "Z"; 李', "<img src=x>", "=1+1"]


class Served:
    """`slotlab serve`, with the instructor at its standard input."""

    def __init__(self, *arguments):
        self._start("--port", "0", *arguments)

    def _start(self, *arguments):
        command = [sys.executable, "-m", "slotlab", "serve", "--host", "127.0.0.1", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True)
        self._said = SimpleQueue()
        Thread(target=self._listen, args=(self.process.stderr,), daemon=True).start()
        self.url = self.process.stdout.readline().strip()
        self.address, _, self.secret = self.url.partition("?room=")
        self.port = urlsplit(self.url).port

    def order(self, line):
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line):
        """The answer to an order. An unknown order before it marks the place among all else that was said."""
        self.order(f"bookmark\n{line}")
        while "bookmark" not in self._said.get(timeout=30):
            pass
        return self._said.get(timeout=30)

    def _listen(self, stream):
        with stream:
            for line in stream:
                print(line, end="", file=sys.stderr)
                if not re.match(r"Round \d+, ", line):  # progress, which comes when it likes
                    self._said.put(line.strip())

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stdout.close()

    def resume(self):
        self._start("--resume")


class Phone:
    def __init__(self, socket):
        self.socket = socket

    async def say(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def hear(self):
        """None once the server has hung up."""
        frame = await self.socket.receive(20)
        return json.loads(frame.data) if frame.type == aiohttp.WSMsgType.TEXT else None

    async def until(self, **wanted):
        while not wanted.items() <= (message := await self.hear()).items():
            pass
        return message

    async def is_cut_off(self):
        while await self.hear():
            pass
        return self.socket.closed


def with_phones(address, script):
    """Runs `script(connect)`. `connect(room=...)` or `connect(token=...)` gives a phone that has asked for a seat."""

    async def run():
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:

            async def connect(**fields):
                phone = Phone(await session.ws_connect(f"{address}play"))
                if fields:
                    await phone.say("resume" if "token" in fields else "join", **fields)
                return phone

            return await asyncio.wait_for(script(connect), 90)

    return asyncio.run(run())


def room_of(scenario, students, typed_names=False):
    """A started room, with no server."""
    room = Room.fresh(scenario, typed_names)
    for name in [""] * students if isinstance(students, int) else students:
        room.join(name)
    room.move("start")
    return room


def pull_machines(room, student, machines):
    """By the scenario's numbering, from 0, whatever the student's shuffle."""
    game = room.heat.game_of(student)
    for machine in machines:
        assert room.pull(student, room.heat.number, game.rounds + 1, game.order.index(machine))
