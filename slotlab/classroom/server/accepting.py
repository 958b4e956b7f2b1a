"""Accepts phones' connections, and goes on after one fails.

On Windows, asyncio's own server stops listening for good when a client resets its connection before it is accepted.
"""

import asyncio
import errno
from socket import socket
from typing import Any

from aiohttp import web

_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_BREATHER = 0.1  # seconds to wait for files or memory to come free


class AcceptingSite(web.BaseSite):
    """Hands each connection on a listening socket to aiohttp. It stops, and closes the socket, with its runner."""

    def __init__(self, runner: web.BaseRunner, listener: socket) -> None:
        super().__init__(runner)
        self._listener = listener

    @property
    def name(self) -> str:
        return str(self._listener.getsockname())

    async def start(self) -> None:
        await super().start()
        self._listener.setblocking(False)
        asyncio.get_running_loop().set_exception_handler(_log_unless_network_error)
        self._accepting = asyncio.create_task(self._accept())

    async def stop(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()
        await super().stop()

    async def _accept(self) -> None:
        loop, handovers = asyncio.get_running_loop(), set()  # the loop holds its tasks only weakly
        assert self._runner.server
        while True:
            try:
                connection, _ = await loop.sock_accept(self._listener)
            except OSError as error:
                await asyncio.sleep(_BREATHER if error.errno in _EXHAUSTED else 0)
                continue
            handovers.add(task := asyncio.create_task(loop.connect_accepted_socket(self._runner.server, connection)))
            task.add_done_callback(handovers.discard)


def _log_unless_network_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio would print a traceback for each connection that is reset."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)
