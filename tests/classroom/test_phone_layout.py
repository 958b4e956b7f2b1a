"""Every state of the page on the smallest phone, upright and sideways. The views are real, but need no server."""

import json
import re
from dataclasses import replace
from gettext import NullTranslations
from pathlib import Path

import numpy as np
import pytest
from phone_support import CHROMIUM, needs
from support import scenario

from slotlab.classroom.rules.outlook import Outlook
from slotlab.classroom.rules.phone_view import view_of
from slotlab.classroom.rules.room import Room
from slotlab.classroom.server.page import phone_page
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.reading.worlds import in_world
from slotlab.teaching.rules import Rule
from slotlab.text.messages import use_catalogue
from slotlab.text.skins import skin_named

pytestmark = needs(CHROMIUM, "Chromium")
FAULTS = Path(__file__).with_name("text_faults.js").read_text()
UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 568, "height": 320}
TWELVE = "naive capped ucb ucb1 greedy epsilon-greedy:epsilon=0.25 thompson kl-ucb ucb-tuned moss exp3 sliding-ucb"
GAMES = {name: replace(built_in(name), seed=1) for name in SCENARIOS} | {
    "millions": scenario(["5*gaussian:mean=2000000,sd=900000"], 40),
    "thousandths": scenario(["4*gaussian:mean=0.03,sd=0.02"], 40),
    "twelve opponents": scenario(None, 40, TWELVE),
    "open-ended": in_world(scenario(), stop_chance=0.05),
    "fifty machines": scenario(["50*0.1..0.9"], 60),
}
FATES = {
    "games": 500,
    "moves": False,
    "rounds": [10, 100_000],
    "ucb": np.linspace(2, 210, 41).tolist(),
    "kinds": [{"kind": "stay", "curve": np.geomspace(2, 2345, 41).tolist(), "won": 0.8, "stuck": 0.1, "ruined": True}],
}
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return [left, top, right, bottom];
})"""


class Wordier(NullTranslations):
    """As a translation might be: 40% longer."""

    def gettext(self, message):
        words = re.sub(r"\{.*?\}", "", message)
        return message + (" more" * len(words))[: round(0.4 * len(words))].rstrip()

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


def states_of(setup):
    """Names and views, from the lobby to the reveal."""
    room = Room.fresh(setup)
    room.join()
    yield "lobby", view_of(room, 1, None)
    room.move("start")
    yield "begun", view_of(room, 1, None)
    for n in range(1, room.heat.length + 1):
        room.pull(1, 1, n, n % len(setup.machines) if n <= 2 * len(setup.machines) else 0)
        if n == room.heat.length // 2:
            yield "playing", view_of(room, 1, None)
    room.move("pause")
    yield "finished and paused", view_of(room, 1, None)
    room.move("reveal")
    room.heat.outlook = Outlook({1: Rule(2, "stay")}, FATES)
    yield "revealed", view_of(room, 1, None)


def blank_phone(open_phone, skin):
    page, (html, headers) = open_phone(), phone_page(skin_named(skin), typed_names=True)
    page.route("**/*", lambda route: route.fulfill(body=html, headers=headers, content_type="text/html"))
    page.goto("http://127.0.0.1/")
    return page


def show(page, view):
    """Returns the faults, and where the machines are."""
    showing = "write('me', 'Thoughtful Hummingbird'); showView(JSON.parse(view));"
    script = f"(view) => {{ {showing} return JSON.stringify([({FAULTS})(), ({BOXES})('.machine')]) }}"
    return json.loads(page.evaluate(script, json.dumps(view)))  # as text, which Playwright passes far more quickly


def in_view(page, selector):
    width, height = page.viewport_size.values()
    return [0 <= x < x2 <= width and 0 <= y < y2 <= height for x, y, x2, y2 in page.evaluate(BOXES, selector)]


@pytest.mark.parametrize(
    ("skin", "wordier", "games"),
    [
        ("casino", False, GAMES),
        ("fishing", False, ["classic", "testbed"]),
        ("casino", True, ["open-ended", "gaussians", "ten-machines"]),
    ],
    ids=["every game", "fishing", "40% longer"],
)
def test_no_text_is_cut_or_covered_and_no_machine_moves(open_phone, request, skin, wordier, games):
    request.addfinalizer(lambda: use_catalogue(NullTranslations()))
    use_catalogue(Wordier() if wordier else skin_named(skin).catalogue)
    rounds = {name: list(states_of(GAMES[name])) for name in games}
    page = blank_phone(open_phone, skin)
    for size in (UPRIGHT, SIDEWAYS):
        page.set_viewport_size(size)
        page.evaluate("showDoor({ needsCode: true, seatTaken: true })")
        faults = {"door": page.evaluate(FAULTS)}
        for name, states in rounds.items():
            places = []
            for state, view in states:
                faults[name, state], boxes = show(page, view)
                if view["phase"] in ("playing", "paused"):
                    places.append(boxes)
            assert places == places[:1] * len(places), (name, size)
        assert not {key: found for key, found in faults.items() if found}, size


def test_banners_and_ten_machines_stay_in_view_and_faults_would_be_found(open_phone):
    page, paused = blank_phone(open_phone, "casino"), dict(states_of(GAMES["ten-machines"]))["finished and paused"]
    show(page, paused)
    page.evaluate("write('trouble', TROUBLES.reconnecting)")
    for size in (UPRIGHT, SIDEWAYS):
        page.set_viewport_size(size)
        page.locator("summary").scroll_into_view_if_needed()
        assert in_view(page, "#notice, #trouble, .machine") == [True] * 12
    page.evaluate("document.querySelector('.record').textContent = '2,472,027'.repeat(20)")
    page.evaluate("byId('notice').style.marginTop = '-2rem'")
    faults = " ".join(page.evaluate(FAULTS))
    assert "2,472,027: cut off" in faults and "Paused. Look up!: on top of Reconnecting" in faults


def test_negative_regret_has_a_tick(open_phone):
    page, view = blank_phone(open_phone, "casino"), dict(states_of(GAMES["classic"]))["playing"]
    view["regret"] = [np.linspace(0, end, 51).tolist() for end in (-1.9e6, 3.5e6, 0, 0)]
    show(page, view)
    assert {"−2M", "0", "4M"} <= set(page.locator("#chart .tick").all_text_contents())
