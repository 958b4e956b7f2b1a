"""What a student sees when the Wi-Fi, the server or the instructor lets them down."""

import pytest
from phone_support import CHROMIUM, Relay, button, join, needs, pull
from playwright.sync_api import expect

pytestmark = needs(CHROMIUM, "Chromium")
SURE_WINS = ("--machines", "1", "1", "--pulls", "50")


@pytest.fixture
def relay():
    relays = []
    yield lambda server: relays.append(Relay(server)) or relays[-1]
    for each in relays:
        each.close()


def until(page, condition, skip_ms=0):
    """Every so often it skips the page's clock ahead, so that no test sits through a wait."""
    for attempt in range(600):
        if condition():
            return
        if skip_ms and attempt % 10 == 0:
            page.clock.fast_forward(skip_ms)
        page.wait_for_timeout(40)
    pytest.fail(f"Still showing: {page.locator('body').inner_text()}")


def wind_until(page, locator):
    until(page, locator.is_visible, skip_ms=5000)


def saying(page, words):
    return page.get_by_text(words).first


def test_a_tap_shows_no_result_until_it_is_known_and_lost_taps_are_reported(serve, relay, open_phone):
    server = serve(*SURE_WINS, "--start")
    page = open_phone((line := relay(server)).url)
    join(page)
    pull(page, 1, left=49)
    reel, result = (button(page, "Machine 1").locator(part) for part in (".reel", ".result"))
    star = reel.evaluate("(reel) => getComputedStyle(reel).backgroundImage")
    expect(result).to_have_text("+1")

    line.dropping = ("up", "down")
    button(page, "Machine 1").tap()
    wind_until(page, saying(page, "Reconnecting"))
    expect(result).to_be_hidden()
    expect(reel).not_to_have_css("background-image", star)
    button(page, "Machine 1").dispatch_event("click")
    expect(page.locator("#missed")).to_have_text("Taps that did not count: 1.")
    line.dropping = ()
    wind_until(page, saying(page, "2 won of 2"))  # the first tap was sent again
    expect(reel).to_have_css("background-image", star)
    page.clock.fast_forward(9000)
    expect(page.locator("#missed")).to_be_hidden()

    line.dropping = ("up",)
    button(page, "Machine 1").evaluate("(machine) => { for (let n = 0; n < 5; n++) machine.click() }")
    server.order("end")
    expect(page.locator("#missed")).to_have_text("Taps that did not count: 5.")
    expect(button(page, "Machine 1")).to_contain_text("2 won of 2")
    expect(page.locator("#notice")).to_contain_text("Time is up")
    expect(page.locator("#left")).to_be_empty()


def test_a_slow_join_or_one_whose_answer_is_lost_takes_one_seat(serve, relay, open_phone):
    server = serve("--typed-names")
    page = open_phone((line := relay(server)).url)
    line.delay = 1.2
    page.get_by_label("Your name").fill("Ada")
    button(page, "Join").tap()
    expect(page.get_by_role("alert")).to_have_text("Joining…")
    until(page, lambda: page.evaluate("socket?.readyState === WebSocket.OPEN"))
    line.delay, line.dropping = 0, ("down",)
    until(page, lambda: b"welcome" in line.dropped)
    line.dropping = ()
    wind_until(page, page.locator("#game"))
    expect(page.locator("#me")).to_have_text("Ada")
    assert server.ask("remove 2") == "There is no student 2 in the room."


def test_a_class_opened_by_mistake_costs_no_seat_and_a_new_one_gets_no_old_taps(serve, relay, open_phone):
    server = serve(*SURE_WINS, "--start")
    page = open_phone((line := relay(server)).url)
    name = join(page)
    pull(page, 1, left=49)
    server.kill()
    mistake = serve("--port", server.port)
    wind_until(page, saying(page, "Another class is open"))
    mistake.kill()
    server.resume()
    wind_until(page, saying(page, "49 pulls left"))
    expect(page.locator("#me")).to_have_text(name)

    line.dropping = ("up",)
    button(page, "Machine 1").tap()
    server.kill()
    line.dropping = ()
    other = serve(*SURE_WINS, "--start", "--port", server.port)
    wind_until(page, page.get_by_label("Room code"))
    page.get_by_label("Room code").fill(other.secret[:5])
    join(page)
    pull(page, 2, left=49)
    expect(button(page, "Machine 1")).to_contain_text("Not tried yet")


def test_a_seat_survives_another_browser_a_removal_and_the_room_closing(serve, relay, open_phone):
    server = serve()
    scanner = open_phone(relay(server).url)
    name = join(scanner)
    assert server.ask("lock") == "The room is locked."
    page = open_phone(scanner.url)
    expect(page.locator("#me")).to_have_text(name)
    expect(scanner.get_by_role("alert")).to_contain_text("open in another tab or browser")

    assert server.ask("remove 1") == f"{name} is removed. To undo that, type: restore 1"
    expect(page.get_by_role("alert")).to_contain_text("removed")
    expect(saying(page, "You are in")).to_be_hidden()
    server.order("restore 1")
    wind_until(page, saying(page, "You are in"))
    expect(page.get_by_role("alert")).to_be_hidden()

    server.order("unlock")
    button(scanner, "That seat is not mine").tap()  # as a friend would, who was sent the address
    assert join(scanner) != name

    server.process.terminate()
    expect(page.get_by_role("alert")).to_have_text("The instructor has closed the room.")
    server.process.wait()
    page.clock.fast_forward(5000)
    until(page, lambda: page.evaluate("!socket"))  # it has knocked, and nobody was there
    expect(page.get_by_role("alert")).to_have_text("The instructor has closed the room.")
    expect(saying(page, "You are in")).to_be_hidden()
