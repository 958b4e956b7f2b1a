"""A language changes the words and the numbers on screen, and nothing in a file."""

import json
import re

import numpy as np
import pytest
from catalogues import ROOT, is_worded, read_catalogue, start_language, update_language
from support import played, scenario

from slotlab.cli import main
from slotlab.display.introductions import introduction_of
from slotlab.lab.dials import dials_of
from slotlab.lab.figures.simulation import regret_figure
from slotlab.lab.figures.sweep import sweep_figure
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.simulation import sketch
from slotlab.lab.sweep import Sweep
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenario_file import pack_scenario
from slotlab.reading.scenarios import parse_player
from slotlab.store.game_table import game_table
from slotlab.teaching.ladder import rung_scenario
from slotlab.text import languages
from slotlab.text.errors import InputError
from slotlab.text.languages import catalogue_of, forms, values_in
from slotlab.text.messages import tr, tr_n, use_catalogue, worded_by
from slotlab.text.names import fresh_name
from slotlab.text.numbers import amount, listed, ordinal, percent, told_apart

SHIPPED = ("es", "de")
SEEN_BY_VISITORS = re.compile(
    r"assets/(phone|scenarios|lessons/open-day)|slotlab/(booth|display|teaching|text/n|lab/figures/long_game"
    r"|classroom/(projector|rules/(phone|ending|room)|server/phones)|ui/(booth|play|long_game|machines|classroom|shell))"
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty one, in place of assets/languages."""
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    return tmp_path


@pytest.mark.parametrize("code", SHIPPED)
def test_a_catalogue_keeps_named_values_and_covers_what_visitors_see_in_both_skins(code, messages):
    entries, fishing = map(read_catalogue, (languages.FOLDER / f"{code}.po", ROOT / "assets/skins/fishing/en.po"))
    for entry in (entry for entry in entries if entry.id and is_worded(entry)):
        assert entry.id in messages, "stale: run scripts/messages"
        assert [*map(values_in, forms(entry.string))] == [*map(values_in, forms(entry.id))], entry.id
    seen = [message for message in messages if any(SEEN_BY_VISITORS.match(path) for path, _ in message.locations)]
    wanted = [(each.id, None) for each in seen] + [(each.id, "fishing") for each in seen if each.id in fishing]
    assert len(seen) > 400 and [key for key in wanted if not is_worded(entries.get(*key))] == []
    assert languages.languages()[code].by_a_model


def test_numbers_follow_the_language():
    use_catalogue(catalogue_of("de"))
    assert [amount(1234.4), amount(-0.27), percent(0.995), ordinal(21)] == ["1.234", "−0,27", "99,5\xa0%", "21."]
    assert tr("{a:,.1f} {b} {c:g}", a=np.float64(1234.5), b="v1.5", c=0.5) == "1.234,5 v1.5 0.5"
    assert told_apart([1234.51, 1234.54]) == ["1.234,51", "1.234,54"]
    assert told_apart([0.501, 0.504], percent) == ["50,1\xa0%", "50,4\xa0%"]
    assert [listed(["0,1", "0,2", "1"]), listed("ABC")] == ["0,1; 0,2 und 1", "A, B und C"]


@pytest.mark.parametrize("code", SHIPPED)
def test_names_and_introductions_follow_the_language(code):
    english = set(" ".join(fresh_name() for _ in range(300)).split())
    use_catalogue(catalogue_of(code))
    assert not any(set(fresh_name().split()) <= english for _ in range(50))
    capped = parse_player("capped:m=5")
    assert introduction_of(capped.label, BUILT_IN).endswith(tr(capped.algorithm.description))


def test_what_is_saved_and_exported_is_the_same_in_any_language():
    setup = scenario("0.4 0.6", 50, "capped ucb")

    def saved():
        table, results = game_table(played([0, 1])), sketch(setup, 2)
        figures = [regret_figure(results, theory=[*theory_curves(setup, results.rounds, True).values()])]
        for dial in dials_of(setup)[:3]:
            regrets = np.ones((2, 2))
            figures.append(sweep_figure(Sweep(setup, dial, 2, np.array(dial.values[1:3]), regrets, regrets)))
        headings = [[heading for heading, _ in figure.columns] for figure in figures]
        return json.dumps([table.headings, list(table.blocks), pack_scenario(rung_scenario(0)), headings])

    usual = saved()
    use_catalogue(catalogue_of("de", "fishing"))
    assert saved() == usual and tr(rung_scenario(0).title) != rung_scenario(0).title


def test_a_new_language_has_its_own_plurals_and_falls_back_on_the_skins_english(folder, messages, capsys):
    path = start_language("pl", folder)
    with path.open("a", encoding="utf-8") as file:
        file.write(
            '\nmsgid "{count:,} pull"\nmsgid_plural "{count:,} pulls"\n'
            'msgstr[0] "{count:,} ruch"\nmsgstr[1] "{count:,} ruchy"\nmsgstr[2] "{count:,} ruchów"\n'
            '\nmsgid "Coins"\nmsgstr "Monety"\n\nmsgctxt "fishing"\nmsgid "Machines"\nmsgstr "Łowiska"\n'
            '\nmsgid "Round {number}"\nmsgstr "Runda {numer}"\n\nmsgid "Gone"\nmsgstr "Nie ma"\n'
        )
    update_language(path, messages)
    said, entries = capsys.readouterr().out, read_catalogue(path)
    assert "Nie ma" in said and "{numer}" in said and "Gone" not in entries
    assert entries.get("Coins", "fishing").auto_comments == ["Fish"]
    assert languages.languages()["pl"] == ("Polski", False)

    def words(skin):
        with worded_by(catalogue_of("pl", skin)):
            pulls = [tr_n("{count:,} pull", "{count:,} pulls", count) for count in (3, 5)]
            return [*pulls, tr("Coins"), tr("Machines"), tr("Round {number}", number=1)]

    assert words("casino") == ["3 ruchy", "5 ruchów", "Monety", "Machines", "Round 1"]
    assert words("fishing") == ["3 casts", "5 casts", "Fish", "Łowiska", "Round 1"]


def test_an_unknown_or_a_broken_language_is_refused_in_a_line(folder, capsys):
    assert main(["serve", "--language", "klingon"]) == 2
    assert "Unknown language 'klingon'" in capsys.readouterr().err
    (folder / "it.po").write_text("nonsense")
    with pytest.raises(InputError, match=r"it\.po cannot be read"):
        catalogue_of("it")
