"""Plays through the real window and photographs it. Run it with scripts/pictures."""

import random
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QTimer

from slotlab.booth.visit import Visit
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden, parse_player
from slotlab.text.names import fresh_name
from slotlab.ui.kit.application import application
from slotlab.ui.machines.machine import SPIN_MS
from slotlab.ui.shell.window import Window

HERE = Path(__file__).parent
CLASSIC = overridden(built_in(), seed=12)
FRAME_MS = 70


def idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        idle(0.1)
    raise TimeoutError


def photograph(window):
    return ImageQt.fromqpixmap(window.grab()).convert("RGB")


def save(window, name):
    idle(1)
    photograph(window).save(HERE / f"{name}.png", optimize=True)


def sensible_choice(game, player="thompson"):
    return game.order.index(game.helper(parse_player(player)).choice_after(game.human, game.rounds).machine)


def play(window):
    window.start("play", CLASSIC)
    screen, frames = window.current, []
    while not screen.game.finished:
        position = sensible_choice(screen.game)
        screen.pull(position)
        if 20 < screen.game.rounds <= 28:
            spin = screen.machines.buttons[position]._spin
            for elapsed in range(0, SPIN_MS + 4 * FRAME_MS, FRAME_MS):  # by hand, since a photograph takes time
                spin.setCurrentTime(min(elapsed, SPIN_MS))
                frames.append(photograph(window))
        else:
            screen.machines.buttons[position]._spin.stop()
    save(window, "reveal")
    colours = frames[-1].quantize(255)  # one palette, so that the file holds only what changes
    frames = [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]
    frames[0].save(HERE / "play.gif", save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)


def long_game(window):
    window.start("play", CLASSIC)
    play = window.current
    while not play.game.finished:
        play.pull(sensible_choice(play.game, "greedy:m=6"))
    play.go_on.click()
    wait_until(lambda: window.current.settled)
    save(window, "long-game")


def moving_best(window):
    window.start("play", overridden(built_in("moving-best"), seed=3))
    play = window.current
    while not play.game.finished:
        play.pull(sensible_choice(play.game))
    save(window, "moving-best")


def watch(window):
    window.start("watch", CLASSIC)
    window.current.playback.seek(38)
    save(window, "watch")


def lab(window):
    window.go_to("lab")
    wait_until(lambda: window.current.figure.figure and not window.current.figure.worker.busy)
    save(window, "lab")


def lecture(window):
    window.give_lesson()
    window.current.deck.go_to(13, 3)
    idle(4)
    save(window, "lesson")
    window.go_back()
    window.setGeometry(0, 0, 1280, 720)
    window.start("class", overridden(CLASSIC, pulls=40))
    screen = window.current
    screen.welcome.network.setCurrentIndex(screen.welcome.network.findData("127.0.0.1"))
    screen.open_room()
    wait_until(lambda: screen.report)
    screen.link.order("rehearse 150")
    screen.link.order("start")
    wait_until(lambda: screen.report["progress"][-1] == 150)
    screen.link.order("reveal")
    wait_until(lambda: screen.report["fates"])
    screen.page.pages.buttons["long"].click()
    save(window, "class")


def booth(window):
    window.go_to("booth")
    screen = window.current
    for _ in range(60):
        visit, care = Visit(screen.scenario, fresh_name(screen.visits.today.totals)), random.uniform(0.3, 0.9)
        while not visit.game.finished:
            visit.game.pull(sensible_choice(visit.game, "greedy") if random.random() < care else random.randrange(3))
        screen.visits.add(visit)
    screen.rest()
    idle(7)
    save(window, "booth")
    wait_until(lambda: screen.forecast.ready)
    screen.attract.start.click()
    screen.instructions.names[0].click()
    game = screen.visit.game
    while not game.finished:
        screen.contest.machines.buttons[sensible_choice(game, "greedy")].click()
    screen.contest.finish.click()
    wait_until(lambda: screen.ending.day)
    save(window, "booth-long-day")
    window.go_to("desk")


if __name__ == "__main__":
    app, window = application(), Window()
    window.setGeometry(0, 0, 1280, 720)
    window.begin("play", None)
    window.show()
    for scene in (play, long_game, moving_best, watch, lab):
        scene(window)
    window.toggle("light")
    usual = window.settings.skin.key
    window.use_skin("fishing")
    booth(window)
    window.use_skin(usual)
    lecture(window)
    window.quit()
