"""Skins reword whole messages, and nothing else."""

import json
from dataclasses import replace
from gettext import NullTranslations
from string import Formatter

import pytest
from catalogues import (
    ROOT,
    SKINS,
    forms,
    in_python,
    is_worded,
    read_catalogue,
    speaks_of_gambling,
    update_skin,
)
from class_support import pull_machines, room_of
from support import played, scenario

from slotlab.classroom.projector import figures
from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.rules.phone_view import view_of
from slotlab.display.standings import verdict
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.lesson_file import read_pages
from slotlab.reading.scenario_file import built_in, pack_scenario
from slotlab.store.game_table import game_table
from slotlab.text.messages import tr, use_catalogue
from slotlab.text.numbers import ordinal, payout
from slotlab.text.skins import skin_named


@pytest.fixture
def fishing():
    use_catalogue(skin_named("fishing").catalogue)
    yield
    use_catalogue(NullTranslations())


def values_in(text):
    return {(name, style) for _, name, style, _ in Formatter().parse(text) if name}


def test_messages_come_from_the_source_the_phone_page_the_scenarios_and_the_lesson(messages):
    assert {"Not tried yet", "Join", "Rare jackpot", "If you knew the odds"} <= {message.id for message in messages}
    source = 'tr("a {b}", b=tr_n("c", "d", 2)); tr(report["title"]); tr_later("e" "f")'
    assert set(in_python(source)) == {"a {b}", ("c", "d"), "ef"}


def test_fishing_rewords_every_message_that_speaks_of_gambling(messages):
    skin = read_catalogue(ROOT / "assets/skins/fishing/en.po")
    assert [m.id for m in messages if speaks_of_gambling(m.id) and not is_worded(skin.get(m.id))] == []
    assert [entry.string for entry in skin if speaks_of_gambling(entry.string)] == []


@pytest.mark.parametrize("path", SKINS, ids=lambda path: path.parent.name)
def test_no_entry_is_stale_and_each_keeps_its_named_values(path, messages):
    entries = [entry for entry in read_catalogue(path) if entry.id]
    assert {forms(entry.id) for entry in entries} - {forms(message.id) for message in messages} == set()
    for entry in filter(is_worded, entries):
        assert [*map(values_in, forms(entry.string))] == [*map(values_in, forms(entry.id))], entry.id


def test_an_update_keeps_wordings_drops_stale_ones_and_asks_for_the_rest(tmp_path, messages, capsys):
    (path := tmp_path / "en.po").write_text('# Mine\nmsgid "Join"\nmsgstr "Dive in"\n\nmsgid "Gone"\nmsgstr "Lost"\n')
    update_skin(path, messages)
    skin = read_catalogue(path)
    assert (skin["Join"].string, skin["Join"].user_comments, skin["Coins"].string) == ("Dive in", ["Mine"], "")
    assert "Gone" not in skin and "Not tried yet" not in skin and "Lost" in capsys.readouterr().out


def test_a_lecturers_own_words_come_through_unchanged(fishing, tmp_path):
    own = "Machine learning pays off {a lot}"
    (path := tmp_path / "mine.toml").write_text(f'[[page]]\nshow = "play"\ntitle = "Ten machines"\ncaption = "{own}"')
    (page,) = read_pages(path, BUILT_IN)
    assert (tr(page.title), tr(page.caption)) == ("Ten spots", own)
    assert view_of(room_of(replace(scenario(), intro=own), 1), 1, None)["headline"] == own


def test_a_whole_class_has_no_word_of_gambling(fishing):
    room = room_of(replace(built_in(), pulls=4), 1)
    pull_machines(room, 1, [0, 1, 2])
    views = [view_of(room, 1, None), view_of(room, 1, 2)]
    room.move("reveal")
    views.append(view_of(room, 1, None))
    report = Reporter(room).report()
    shown = [view[key] for view in views for key in ("left", "headline", "outcome")]
    shown += [machine[key] for view in views for machine in view["machines"] for key in ("name", "record", "truth")]
    for figure in (figures.regret_figure(report), figures.choices_figure(report, report["reveal"])):
        shown += [figure.title, figure.caption, figure.x_unit]
    assert "1 cast left" in shown and not speaks_of_gambling(shown)


def test_what_is_saved_and_exported_is_the_same_in_any_skin(request):
    def saved():
        table = game_table(played([0, 1]))
        return json.dumps([table.name, table.headings, list(table.blocks), pack_scenario(built_in("ten-machines"))])

    usual = saved()
    request.getfixturevalue("fishing")
    assert saved() == usual


def test_plurals_and_ordinals():
    assert [payout(reward) for reward in (1, -1, 0.5, 2, 0)] == [
        "+1 coin",
        "−1 coin",
        "+0.5 coins",
        "+2 coins",
        "No win",
    ]
    assert [ordinal(place) for place in (1, 2, 3, 4, 11, 22, 113)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "22nd",
        "113th",
    ]
    game = played([0], "fixed:value=0.5 fixed:value=1", 1, "oracle", open_book=True)
    assert verdict(game) == "Oracle wins with 1 coin. You came 2nd with 0.5."
