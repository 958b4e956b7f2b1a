from support import pulls_of, scenario, watched
from ui_support import click


def test_step_play_and_pause(open_window, qtbot):
    watch = open_window(scenario(pulls=400), "watch").current
    click(watch.step)
    assert watch.count.text() == "Pull 1 of 400"
    click(watch.run)
    assert watch.run.text() == "Pause"
    watch.speed.setValue(watch.speed.maximum())
    qtbot.waitUntil(lambda: watch.count.text() == "Pull 400 of 400", timeout=30_000)
    assert watch.run.text() != "Pause"
    assert pulls_of(watch.game) == pulls_of(watched(pulls=400))


def test_anyone_can_take_the_levers_with_the_same_luck(open_window):
    watch = open_window(scenario("0.2 0.9", players="naive", seed=5), "watch").current
    watch.who.activated.emit(watch.who.findText("Oracle"))
    for _ in range(3):
        click(watch.step)
    assert ([button.face.pulls for button in watch.machines.buttons], watch.game.seed) == ([0, 3], 5)
