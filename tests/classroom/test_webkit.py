"""One whole game in WebKit, which is what every iPhone uses."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import pytest
from phone_support import free_port, needs

DRIVER = shutil.which("WebKitWebDriver")
pytestmark = needs(DRIVER and shutil.which("Xvfb"), "WebKitWebDriver and Xvfb")
FAULTS = Path(__file__).with_name("text_faults.js").read_text()


def ask(port, method, path, **fields):
    """One command of the WebDriver protocol."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, json.dumps(fields) if method == "POST" else None)
        value = json.load(reply := connection.getresponse())["value"]
    finally:
        connection.close()
    assert reply.status == 200, value
    return value


def eventually(attempt):
    for _ in range(1200):
        with suppress(ConnectionRefusedError):
            if result := attempt():
                return result
        time.sleep(0.05)
    pytest.fail("It never happened.")


@pytest.fixture
def webkit(tmp_path):
    """Posts a command to a browser on a display of its own."""
    with ExitStack() as stack:

        def start(*command, **options):
            stack.callback((process := stack.enter_context(subprocess.Popen(command, **options))).terminate)
            return process

        display = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        own = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(tmp_path), "GDK_BACKEND": "x11"}
        port = free_port()
        start(DRIVER, f"--port={port}", "--host=127.0.0.1", env=os.environ | own)
        session = eventually(partial(ask, port, "POST", "/session", capabilities={}))["sessionId"]
        stack.callback(ask, port, "DELETE", f"/session/{session}")
        yield lambda command, **fields: ask(port, "POST", f"/session/{session}/{command}", **fields)


def test_a_whole_game(serve, webkit):
    def run(script):
        return webkit("execute/sync", script=f"return ({script})", args=[])

    def see(words):
        eventually(lambda: words in run("document.body.innerText"))
        assert run(f"({FAULTS})()") == []

    def click(selector):
        (element,) = webkit("element", using="css selector", value=selector).values()
        webkit(f"element/{element}/click")

    server = serve("--machines", "0", "1", "--pulls", "6")
    webkit("url", url=server.url)
    click("#join")
    see("Only this wins a coin.")
    server.order("start")
    eventually(lambda: run("isPlaying()"))
    for n in range(1, 7):
        click(f"[aria-label='Machine {1 + n % 2}']")
        see(f"{6 - n} pull")
        if n == 3:
            webkit("refresh")
            see("3 pulls left")
    for words in ("+1", "No win", "3 won of 3", "You have finished"):
        see(words)
    server.order("reveal")
    see("Best odds 100%")
    assert run("[...document.querySelectorAll('#chart polyline')].map((line) => line.points.length)") == [7] * 4
