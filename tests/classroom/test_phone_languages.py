"""Each phone speaks its own browser's language, whatever the room's."""

import pytest
from classroom.test_phone_layout import GAMES, SIDEWAYS, UPRIGHT, blank_phone, show, states_of
from phone_support import CHROMIUM, needs
from playwright.sync_api import expect
from pseudo_language import english_in

from slotlab.text.languages import catalogue_of
from slotlab.text.messages import use_catalogue

pytestmark = needs(CHROMIUM, "Chromium")


def test_three_phones_in_a_spanish_room(serve, open_phone):
    server = serve("--language", "es", "--start", "--pulls", 1000, "--players", "ucb")
    wanted = {"de-AT": "Noch 1.000 Züge", "en-GB": "1,000 pulls left", "eu-ES": "Quedan 1.000 tiradas"}
    phones = {locale: open_phone(server.url, locale=locale) for locale in wanted}
    for locale, phone in phones.items():
        phone.locator("#join").tap()
        expect(phone.locator("#left")).to_have_text(wanted[locale])
    assert len({phone.locator("summary").text_content() for phone in phones.values()}) == 3
    server.order("remove 1")
    expect(phones["de-AT"].locator("body")).to_contain_text("entfernt")


@pytest.mark.parametrize("skin", ["casino", "fishing"])
def test_every_word_is_translated_and_fits_the_smallest_phone(open_phone, pseudo_language, skin):
    use_catalogue(catalogue_of(pseudo_language, skin))
    page, faults, words = blank_phone(open_phone, skin), {}, set()
    for state, view in states_of(GAMES["classic"]):
        for size in (UPRIGHT, SIDEWAYS):
            page.set_viewport_size(size)
            faults[state, size["width"]], _ = show(page, view)
        words.update(page.locator("body :not(script, noscript, :has(*))").all_text_contents())
    assert {key: found for key, found in faults.items() if found} == {}
    assert english_in(" ".join(words - {"Thoughtful Hummingbird"})) == []
