import pytest
from class_support import Served
from phone_support import CHROMIUM
from playwright.sync_api import sync_playwright

# A plain-HTTP page on a real network has neither of these, though one on localhost has both.
AS_ON_A_LAN = "delete Crypto.prototype.randomUUID; delete Navigator.prototype.wakeLock;"


@pytest.fixture
def serve():
    servers = []
    yield lambda *arguments: servers.append(Served(*arguments)) or servers[-1]
    for server in servers:
        server.kill()


@pytest.fixture(scope="module")
def browser():
    """No wider than a module, because asyncio.run cannot be called while Playwright is open."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_phone(browser):
    """Each phone has its own storage, and a clock that a test can wind on."""
    errors = []

    def opened(url=None, **options):
        context = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True, **options)
        context.add_init_script(AS_ON_A_LAN)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if url:
            page.clock.install()
            page.goto(url)
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not errors
