"""A connection that fails as it is accepted must not close the room."""

import asyncio
import errno
import socket
import struct
import sys

import pytest
from aiohttp import web
from class_support import Served, with_phones

from slotlab.classroom.server.accepting import AcceptingSite


@pytest.mark.parametrize("code", [errno.ECONNRESET, errno.EINVAL, errno.EMFILE])
def test_the_next_client_is_served_after_accept_fails(code):
    async def visit():
        loop = asyncio.get_running_loop()

        async def fail_once(listener):
            del loop.sock_accept
            raise OSError(code, "failed")

        loop.sock_accept = fail_once
        await (runner := web.AppRunner(web.Application())).setup()
        await AcceptingSite(runner, listener).start()
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(b"GET / HTTP/1.0\r\n\r\n")
        answer = await reader.read()
        writer.close()
        await runner.cleanup()
        return answer, "sock_accept" in vars(loop)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        answer, still_to_fail = asyncio.run(asyncio.wait_for(visit(), 20))
        assert b"404" in answer and not still_to_fail and listener.fileno() == -1


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows reports a reset as a failure to accept")
def test_a_phone_joins_after_twenty_resets():
    async def join(connect):
        return await (await connect(room=served.secret)).hear()

    served = Served()
    try:
        for _ in range(20):
            with socket.create_connection(("127.0.0.1", served.port), 20) as rude:
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
        assert "token" in with_phones(served.address, join)
    finally:
        served.kill()
