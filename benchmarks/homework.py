"""300 hand-ins from their folder to the reveal, on a new install, in a 1080p window: scripts/benchmark homework"""

import os
from functools import partial
from pathlib import Path

from common import Stalls, open_window, report, seconds, wait_until

from slotlab.classroom.homework.file import write_hand_in
from slotlab.classroom.homework.hand_in import HandIn, handed_game
from slotlab.model.game import HumanGame
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden, parse_player
from slotlab.ui.classroom.homework import HomeworkScreen

HOME = Path(os.environ["SLOTLAB_HOME"])
STUDENTS, GAMES = 300, 3
WAYS = ("greedy:m=1", "greedy:m=3", "capped", "epsilon-greedy", "thompson")


def hand_in(folder, student):
    """Three games of the classic scenario, in a folder of their own, as a course site unpacks them."""
    alone, games = overridden(built_in(), players=[]), []
    for number in range(GAMES):
        game = HumanGame(overridden(alone, seed=student * GAMES + number))
        way = game.helper(parse_player(WAYS[student % len(WAYS)]))
        while not game.finished:
            game.pull(game.order.index(way.choice_after(game.human, game.rounds).machine))
        games.append(handed_game(game, played=student))
    (own := folder / f"Student {student}_submission").mkdir(parents=True)
    write_hand_in(HandIn(f"Student {student}", built_in(), tuple(games)), own / "games.slotlab")


def main():
    os.environ["SLOTLAB_CACHE"] = str(HOME / "empty")
    for student in range(STUDENTS):
        hand_in(HOME / "hand-ins", student)
    app, window = open_window("class")
    stalls, screen = Stalls(app), window.screen_of(HomeworkScreen)

    def open_folder():
        screen.open_folder(HOME / "hand-ins")
        wait_until(lambda: screen.page.report)

    taken, stall = stalls.during(open_folder)
    assert screen.page.report["reveal"]["players"] == STUDENTS
    report(f"{STUDENTS} hand-ins of {GAMES} games: to the reveal", taken, "s", at_most=3)
    report("  longest stall", 1000 * stall, "ms", at_most=100)
    report("  and then its long game", seconds(partial(wait_until, lambda: screen.page.report["fates"])), "s")

    def save_workbook():
        window.exporter.write(screen.homework.table(), HOME / "homework.xlsx")
        wait_until(lambda: not window.exporter.worker.busy)

    _, stall = stalls.during(partial(screen.page.save_slides, HOME / "slides.pdf"))
    report("the slides: longest stall", 1000 * stall, "ms", at_most=100)
    taken, stall = stalls.during(save_workbook)
    report("the workbook", taken, "s")
    report("  longest stall", 1000 * stall, "ms", at_most=100)
    window.quit()


if __name__ == "__main__":
    main()
