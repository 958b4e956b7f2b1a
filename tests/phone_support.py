"""A student's browser, and a bad line between it and the server."""

import os
import queue
import shutil
import socket
import threading
import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
expect.set_options(timeout=30_000)


def needs(program, name):
    return pytest.mark.skipif(not (program or os.environ.get("CI")), reason=f"needs {name}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pull(page, machine, left):
    button(page, f"Machine {machine}").tap()
    expect(page.locator("#left")).to_have_text(f"{left} pulls left")


def join(page):
    """Returns the student's name."""
    button(page, "Join").tap()
    expect(page.locator("#game")).to_be_visible()
    return page.locator("#me").text_content()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Relay:
    """Passes loopback traffic to a server. It can `delay` it each way, or silently drop what goes "up" or "down"."""

    def __init__(self, server):
        self.delay, self.dropping, self.dropped = 0, (), b""
        self._port, self._listener = server.port, socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.url = server.url.replace(f":{server.port}/", f":{self._listener.getsockname()[1]}/")
        _in_thread(self._accept)

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        while True:
            phone = self._listener.accept()[0]
            try:
                server = socket.create_connection(("127.0.0.1", self._port))
            except ConnectionError:
                phone.close()
                continue
            self._sockets += [phone, server]
            for way, source, sink in (("up", phone, server), ("down", server, phone)):
                _in_thread(self._read, way, source, in_flight := queue.SimpleQueue())
                _in_thread(_deliver, in_flight, sink)

    def _read(self, way, source, in_flight):
        with suppress(OSError):
            while data := source.recv(65536):
                if way in self.dropping:
                    self.dropped += data
                else:
                    in_flight.put((time.monotonic() + self.delay, data))
        in_flight.put(None)


def _deliver(in_flight, sink):
    for due, data in iter(in_flight.get, None):
        time.sleep(max(0, due - time.monotonic()))
        sink.sendall(data)
    sink.shutdown(socket.SHUT_WR)


def _in_thread(job, *arguments):
    def run():
        with suppress(OSError):  # the relay has closed
            job(*arguments)

    threading.Thread(target=run, daemon=True).start()
