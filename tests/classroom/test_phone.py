"""The real page in Chromium, at a small phone's size, against the real server."""

from class_support import TRICKY_NAMES
from phone_support import CHROMIUM, button, needs, pull
from playwright.sync_api import expect

pytestmark = needs(CHROMIUM, "Chromium")


def test_a_student_keeps_one_seat_from_joining_to_the_reveal(serve, open_phone):
    server = serve("--machines", "0.21", "0.43", "0.87", "0.05", "--pulls", "12")
    page = open_phone(server.url)
    button(page, "Join").tap()
    expect(button(page, "Machine 4")).to_be_disabled()
    for lesson in ("Only this wins", "Naive: Pulls every machine", "Your regret is", "Skill is", "ranked by score"):
        expect(page.get_by_text(lesson)).to_be_in_viewport()
    name = page.locator("#me").text_content()
    server.order("start")
    pull(page, 1, left=11)
    expect(page.locator("#outcome")).to_contain_text("Machine 1:")

    page.reload()
    pull(page, 2, left=10)
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    expect(button(page, "Machine 1")).to_be_disabled()
    page.context.set_offline(False)
    pull(page, 3, left=9)
    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    server.resume()
    pull(page, 4, left=8)

    page.evaluate("for (let n = 0; n < 15; n++) document.querySelector('#machines button').click()")
    expect(page.locator("#headline")).to_contain_text("The reveal is coming")
    assert "87%" not in page.content()
    page.get_by_role("button", name="Naive").tap()
    expect(page.locator("#about")).to_have_text("Naive: Pulls every machine equally often, whatever they pay.")
    page.get_by_role("button", name="UCB").hover()
    expect(page.locator("#about")).to_contain_text("UCB: Pulls the machine")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]
    server.order("reveal")
    expect(page.locator("#standings")).to_contain_text("Against the class, on score")
    expect(page.get_by_text("Best odds 87%")).to_be_visible()
    expect(button(page, "Machine 1")).to_contain_text("won of 9")
    assert page.locator("#me").text_content() == name
    expect(page.locator("#rule")).to_contain_text("your pulls", ignore_case=True, timeout=120_000)
    expect(button(page, "Machine 4")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    server.order("again")
    expect(page.locator("#headline")).to_contain_text("Round 2 is a new game")
    server.order("start")
    pull(page, 1, left=11)
    expect(page.locator("#ending")).to_be_hidden()


def test_typed_codes_and_names_stay_text(serve, open_phone):
    server = serve("--typed-names")
    for name in TRICKY_NAMES:
        page = open_phone(server.address)
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Room code").fill("AAAAA")
        button(page, "Join").tap()
        expect(page.get_by_role("alert")).to_contain_text("not this room's code")
        page.get_by_label("Room code").fill(f" {server.secret[:5].lower()} ")
        button(page, "Join").tap()
        page.wait_for_url("**/?room=*#seat=*")
        page.reload()
        expect(page.locator("#me")).to_have_text(name)
        assert page.locator("img").count() == 0


def test_the_fishing_skin_reaches_the_phones(serve, open_phone):
    page = open_phone(serve("--skin", "fishing", "--start").url)
    button(page, "Join").tap()
    button(page, "Spot 1").tap()
    expect(page.locator("#left")).to_have_text("99 casts left")
    assert not {"machine", "coins", "pull", "pays"} & set(page.locator("body").inner_text().lower().split())


def test_an_open_ended_game_stops_without_a_countdown(serve, open_phone):
    server = serve("--machines", "0.2", "0.8", "--pulls", "50", "--stop-chance", "1", "--start")
    page = open_phone(server.url)
    button(page, "Join").tap()
    expect(page.locator("#left")).to_have_text("Any pull may be the last")
    button(page, "Machine 1").tap()
    expect(page.locator("#headline")).to_contain_text("The reveal is coming.")
    expect(button(page, "Machine 1")).to_be_disabled()
