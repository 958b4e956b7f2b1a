"""A class behind nginx, with HTTPS and under a sub-path, from the recipe in the manual."""

import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from phone_support import CHROMIUM, button, free_port, join, needs, pull
from playwright.sync_api import expect

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = needs(CHROMIUM and NGINX, "Chromium and nginx")
(RECIPE,) = re.findall(r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/class.md").read_text("utf-8"), re.S)


@pytest.fixture
def proxied(serve, tmp_path):
    """The recipe's two ports change, and nginx keeps its files in the test's folder."""
    port = free_port()
    server = serve("--start", "--port", inner := free_port(), "--public-url", f"https://127.0.0.1:{port}/class")
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout class.key -out class.crt"
    )
    subprocess.run(["openssl", *certify.split()], cwd=tmp_path, check=True, capture_output=True)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = RECIPE.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8765", f":{inner}")
    assert re.findall(r"listen (\S+)", config) == [f"127.0.0.1:{port}"] and f":{inner}/" in config
    (tmp_path / "nginx.conf").write_text(config.replace("http {", f"http {{{scratch}"))
    alone = "daemon off; master_process off; pid nginx.pid;"
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr", "-g", alone]) as nginx:
        for _ in range(200):
            with socket.socket() as probe:
                if nginx.poll() is not None or not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.05)
        yield server
        nginx.terminate()


def test_a_student_plays_through_the_proxy(proxied, open_phone):
    assert re.fullmatch(r"https://.*/class/\?room=\w+", proxied.url)
    page = open_phone(proxied.address.removesuffix("/"), ignore_https_errors=True)  # as it would be typed
    page.get_by_label("Room code").fill(proxied.secret[:5])
    join(page)
    pull(page, 1, left=99)
    page.reload()
    pull(page, 2, left=98)
    assert page.evaluate("socket.url") == f"{proxied.address.replace('https', 'wss')}play?language=en"
    proxied.order("pause")
    expect(button(page, "Machine 1")).to_be_disabled()
    proxied.process.terminate()
    expect(page.get_by_role("alert")).to_contain_text("closed the room")
