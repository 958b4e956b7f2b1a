import pytest
from PySide6.QtGui import QImage
from support import read_csv, scenario
from ui_support import all_words, choose_path, click, pixels_of

from slotlab import InputError
from slotlab.reading.scenario_file import read_scenario
from slotlab.reading.scenarios import overridden
from slotlab.teaching.ladder import rung_scenario
from slotlab.ui.kit.theme import theme


@pytest.fixture
def settled(qtbot):
    def wait(lab):
        qtbot.waitUntil(lambda: not lab.figure.worker.busy, timeout=120_000)
        return lab.figure.figure

    return wait


def test_sliders_redraw_with_the_last_value(open_window, settled):
    lab = open_window(scenario("0.4 0.6", 100, "naive ucb"), "lab").current
    assert settled(lab).series[0].y[-1] == pytest.approx(10)
    assert pixels_of(lab.figure.chart, theme.colour(0)) > 300
    pulls = lab.dials.sliders["pulls"]
    for value in (20, 5000, 300):
        pulls.slider.setValue(pulls.dial.values.index(value))
    assert settled(lab).series[0].y[-1] == pytest.approx(30)


def test_every_view_draws(open_window, settled):
    lab, titles = open_window(scenario("0.4 0.6", 100, "capped greedy"), "lab").current, set()
    for view in lab.views.buttons.values():
        click(view)
        titles.add(settled(lab).title)
        assert pixels_of(lab.figure.chart, theme.colour(1)) > 300
    assert len(titles) == 5


@pytest.mark.parametrize(("machines", "shown"), [("0.4 0.6", set()), ("gaussian:mean=0 gaussian:mean=1", {0, 1})])
def test_a_slider_that_would_do_nothing_is_not_shown(open_window, machines, shown):
    lab = open_window(scenario(machines, 100, "thompson kl-ucb capped"), "lab").current
    assert {index for index in (0, 1) if f"{index}.sigma" in lab.dials.sliders} == shown
    assert "2.m" in lab.dials.sliders
    lab.against.setCurrentIndex(lab.against.findData("pulls"))
    click(lab.views.buttons["sweep"])
    assert not {"pulls", "2.m"} & lab.dials.sliders.keys()


def test_a_bound_never_rescales_the_axis(open_window, settled):
    lab = open_window(scenario("0.1 0.25 0.5", 100, "ucb"), "lab").current
    settled(lab)
    axis = lab.figure.chart.frame.y
    lab.theory_menu.aboutToShow.emit()
    lab.theory_menu.actions()[0].trigger()
    assert "says nothing here: the worst possible regret is 40" in settled(lab).caption
    assert lab.figure.chart.frame.y == axis


def test_a_player_that_no_longer_suits_says_why(open_window, settled):
    lab = open_window(scenario("0.4 0.6", 10, "gittins ucb"), "lab").current
    pulls = lab.dials.sliders["pulls"]
    pulls.slider.setValue(pulls.dial.values.index(500))
    figure = settled(lab)
    assert "limit is 300 pulls" in figure.caption
    assert [series.label for series in figure.series] == ["UCB"]


def test_saving_the_figure_its_numbers_and_its_scenario(open_window, qtbot, settled, tmp_path):
    window = open_window(scenario("0.4 0.6", 100, "naive"), "lab")
    settled(window.current)
    for name in ("a.png", "a.csv", "a.toml"):
        window.current.export()
        choose_path(window, tmp_path / name)
        qtbot.waitUntil((tmp_path / name).exists)
    assert pixels_of(QImage(str(tmp_path / "a.png")), theme.colour(0)) > 3000
    assert float(read_csv(tmp_path / "a.csv")[-1]["naive"]) == pytest.approx(10)
    assert read_scenario(tmp_path / "a.toml") == window.current.scenario


def test_a_plug_in_joins_from_the_menu_and_reloads(open_window, settled, tmp_path):
    window, path = open_window(scenario("fixed:value=0 fixed:value=1", 10, "naive"), "lab"), tmp_path / "mine.py"
    path.write_text("def score(machine, turn): return machine.mean")
    window.commands.ask_for_plugin()
    choose_path(window, path)
    assert settled(window.current).series[1].y[-1] == 1
    path.write_text("def score(machine, turn): return -machine.mean")
    window.commands.reload_plugins()
    assert settled(window.current).series[1].y[-1] == 9


def test_a_plugin_joins_watch_and_the_lab_and_a_bad_edit_shows_on_the_same_game(open_window, tmp_path):
    (path := tmp_path / "mine.py").write_text("def score(machine, turn): return machine.mean")
    window = open_window()
    window.commands.add_plugin(path)
    watch, seed = window.current, window.current.game.seed
    watch.playback.seek(2)
    path.write_text("def score(machine, turn): return machine.meen")
    window.commands.reload_plugins()
    assert "line 1: Unknown field 'meen'. Did you mean 'mean'?" in window.notice.message.text()
    assert (watch.game.seed, watch.playback.at, watch.who.currentText()) == (seed, 2, "Mine")
    assert window.screen_named("lab").scenario.players[-1].algorithm is watch.scenario.players[-1].algorithm


def test_a_plugin_that_refuses_watchs_machines_still_joins_the_lab(open_window, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "from slotlab import InputError\n"
        "from slotlab.model.players.algorithm import Algorithm, once_each\n"
        "def plan(briefing, settings):\n"
        "    if briefing.bounded: raise InputError('It needs Gaussians.')\n"
        "    return once_each(briefing, settings)\n"
        "MINE = Algorithm('mine', 'Mine', '', '', lambda machine, turn: machine.mean, plan=plan)\n"
    )
    window = open_window(scenario("gaussian:mean=0 gaussian:mean=1", 10, "naive"), "lab")
    window.commands.add_plugin(path)
    assert [player.label for player in window.current.scenario.players] == ["Naive", "Mine"]
    window.go_to("watch")
    with pytest.raises(InputError, match="It needs Gaussians"):
        window.commands.add_plugin(path)
    window.go_to("watch")
    assert window.current.who.currentText() == "UCB"


def test_a_win_leads_up_the_ladder(open_window):
    window = open_window(overridden(rung_scenario(0), seed=1))
    play = window.current
    best = play.game.order.index(play.game.deal.gaps.argmin())
    for _ in range(100):
        play.pull(best)
    assert (play.again.text(), window.settings.is_on("beaten/naive")) == ("Next: UCB", True)
    click(play.again)
    assert [player.label for player in play.game.scenario.players] == ["UCB"]


def test_a_two_way_choice_is_two_buttons(open_window):
    lab = open_window(scenario(players="naive"), "lab").current
    assert "0.order" not in lab.dials.sliders
    lab.dials.controls["0.order"].sides.buttons["blocks"].click()
    assert lab.scenario.players[0].spelling == "naive:order=blocks"


def test_a_sweep_of_every_player_takes_a_range(open_window, settled):
    lab = open_window(scenario("0.4 0.6", 100, "capped greedy"), "lab").current
    lab.against.setCurrentIndex(lab.against.findText("Against: each player's setting"))
    click(lab.views.buttons["sweep"])
    lab.range.setText("2..4")
    lab.range.editingFinished.emit()
    assert [series.x.tolist() for series in settled(lab).series] == [[2, 3, 4]] * 2
    lab.against.setCurrentIndex(lab.against.findData("gap"))
    lab.against.activated.emit(lab.against.currentIndex())
    assert settled(lab).series[0].x[-1] == 0.6


@pytest.mark.parametrize("view", ["regret", "sweep"])
def test_a_failing_plugin_leaves_the_other_curves(open_window, settled, tmp_path, view):
    (path := tmp_path / "mine.py").write_text("def score(machine, turn, c=1.0):\n    return c / machine.total")
    window = open_window(scenario("fixed:value=0 fixed:value=1", 100, "naive greedy"), "lab")
    click(window.current.views.buttons[view])
    window.commands.add_plugin(path)
    figure = settled(window.current)
    assert [series.label for series in figure.series if not series.guide] == ["Naive", "Greedy"]
    assert any("line 2: ZeroDivisionError" in words for words in all_words(window.notice))
