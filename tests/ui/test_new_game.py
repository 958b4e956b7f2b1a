"""The New Game form's gallery and rows."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea
from support import MIXED, scenario
from ui_support import click, click_text, press

from slotlab.reading.machines import parse_machine
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.ui.new_game.drafts import MOST_ROWS, SHAPES, TEXT, draft_of, usual_draft
from slotlab.ui.new_game.form import NewGameForm
from slotlab.ui.new_game.gallery import OWN

Key = Qt.Key


@pytest.fixture
def open_form(open_window, qtbot):
    def opened(*arguments, **options):
        window = open_window(*arguments, **options)
        window.ask_for_game()
        form = window.findChild(NewGameForm)
        form.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is form)
        return form

    return opened


def text_of(form):
    return form.machines.text.toPlainText()


def choose_kind(line, kind):
    line.kind.setCurrentIndex(line.kind.findData(kind))


@pytest.mark.parametrize(
    "text", [*MIXED, "1 .. 50%", "Bernoulli:p=0.3", "normal:sd=1..2,mean=-1", "uniform:high=2..3", "table:0=50%, 1=50%"]
)
def test_boxes_say_what_the_spelling_did(text):
    draft = draft_of(text)
    assert draft.kind != TEXT and draft.machine() == parse_machine(text)


def test_every_kind_starts_with_valid_values():
    assert all(usual_draft(kind).machine().kind.name == kind for kind in SHAPES.keys() - {TEXT})


def test_every_card_starts_its_scenario_and_fits_a_small_window(open_form, qtbot):
    form = open_form(screen="lab", size=(960, 580))
    for name in sorted(set(SCENARIOS) - {"contest"}):
        click(form.gallery.cards[name])
        qtbot.wait(1)
        assert form._valid == built_in(name) and form.gallery.cards[name].isChecked()
        assert all(area.widget().width() <= area.viewport().width() for area in form.findChildren(QScrollArea))
    assert form.width() <= 960 and form.height() <= 580


def test_a_game_is_made_with_the_keyboard_alone(open_form, qtbot):
    form = open_form()
    window = form.parent()
    assert form.gallery.cards["classic"].hasFocus()
    press(Key.Key_Right)
    assert form.pulls.text() == "30"
    first, second = form.machines.lines
    qtbot.waitUntil(first.isVisible)
    for _ in range(5):
        if not first.count.hasFocus():
            press(Key.Key_Tab)
    for key in ("3", Key.Key_Tab, Key.Key_Down, Key.Key_Tab, "2", Key.Key_Tab, "4", Key.Key_Tab, Key.Key_Tab):
        press(key)
    assert second.count.hasFocus() and form.gallery.cards[OWN].isChecked()
    press(Key.Key_Return)
    assert [machine.spelling for machine in window.current.scenario.machines] == [
        *["fixed:value=2..4"] * 3,
        "0.7..0.85",
    ]


@pytest.mark.parametrize("typed", ["0.2, 30%\n\nNormal: mean=1", "0,5\n<b>x</b>", "0.2 nonsense:a=1", "[0.2, 0.5]", ""])
def test_typed_text_survives_a_look_at_the_rows(open_form, typed):
    form = open_form()
    click_text(form, "Text")
    form.machines.text.setPlainText(typed)
    valid = form._valid
    for view in ("Rows", "Text"):
        click_text(form, view)
        assert (text_of(form), form._valid) == (typed, valid)


def test_an_edit_to_one_row_leaves_the_others_as_they_were_spelt(open_form):
    form = open_form()
    form.machines.show_text("0.2 0.2 Normal:mean=1 nonsense:a=1")
    assert [line.kind.currentData() for line in form.machines.lines] == ["bernoulli", "gaussian", TEXT]
    form.machines.lines[0].count.setText("1")
    assert text_of(form) == "0.2\nNormal:mean=1\nnonsense:a=1"
    for line in form.machines.lines:
        kind = line.kind.currentData()
        for other in (*SHAPES, kind):
            choose_kind(line, other)
    assert text_of(form) == "0.2\nNormal:mean=1\nnonsense:a=1"


@pytest.mark.parametrize(
    ("place", "typed", "cause"),
    [
        (0, "0", "How many must be from 1"),
        (1, "", "marked “average”"),
        (1, "2", "runs backwards"),
        (2, "0,5", "decimal comma"),
        (3, "lots", "“noise” must be a number"),
    ],
)
def test_a_bad_value_is_named_and_outlives_a_look_at_the_text(open_form, place, typed, cause):
    form = open_form(scenario(["0.5", "gaussian:mean=0..1"]))
    line = form.machines.lines[1]
    (field := [line.count, *line.boxes][place]).setText(typed)
    click_text(form, "Text")
    click_text(form, "Rows")
    assert form.problem.text().startswith("Row 2: ") and cause in form.problem.text()
    assert field.text() == typed and field.property("invalid") and not form.start_button.isEnabled()
    click(line.remove)
    assert "at least 2 machines" in form.problem.text()
    click(form.machines.add_button)
    assert form.start_button.isEnabled() and QApplication.focusWidget() is form.machines.lines[1].boxes[0]


def test_the_own_card_brings_back_what_was_made(open_form):
    form = open_form(scenario(MIXED, 77))
    own = form._valid
    click(form.gallery.cards["jackpot"])
    click(form.gallery.cards[OWN])
    assert form._valid == own


def test_a_choice_opens_on_its_default_and_keeps_it(open_form):
    form = open_form(scenario(players="gradient"))
    step, baseline = form.opponents.rows[0].fields.values()
    step.setText("0.2")
    assert baseline.currentText() == "yes" and "baseline=no" not in form._valid.players[0].spelling


def test_machines_past_the_last_row_are_kept_as_text(open_form):
    form = open_form()
    form.machines.show_text(" ".join(chances := [f"{n / 1000}" for n in range(300)]))
    form.machines.lines[0].boxes[0].setText("1")
    assert len(form.machines.lines) == MOST_ROWS and text_of(form).split() == ["1", *chances[1:]]
