"""A class on loopback, with the window as its projector: scripts/benchmark classroom [STUDENTS]"""

import asyncio
import json
import random
import subprocess
import sys
from contextlib import closing
from time import perf_counter

from common import idle, megabytes, open_window, painted, percentile_ms, report, seconds

from slotlab.classroom.rehearsal import SimulatedPhone, rehearse
from slotlab.classroom.rules.capacity import seats_for
from slotlab.classroom.server.saving import RoomSaver
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden
from slotlab.store.library import Library

KILLS = 20
HEAVY = (["50*0.1..0.9"], 110, [f"kl-ucb:sigma={n}" for n in range(1, 13)])  # machines, pulls and opponents


def be_the_phones(url, count):
    """In a process of its own. It reports how long joining took, and each acknowledgement."""
    actors, answers, began, joined = [SimulatedPhone(url, seed) for seed in range(count)], [], perf_counter(), []
    for actor in actors:
        actor.on_answer = answers.append

    def check():
        if not joined and all(actor.horizon for actor in actors):
            joined.append(perf_counter() - began)

    asyncio.run(rehearse(actors, check))
    print(json.dumps({"joined": joined[0], "answers": answers}))


def lecture(count):
    app, window = open_window("class", overridden(built_in(), pulls=60))
    screen, frames = window.current, []
    screen.welcome.network.setCurrentIndex(screen.welcome.network.findData("127.0.0.1"))
    began = perf_counter()
    screen.open_room()
    while not screen.report:
        idle(0.01)
    report("from the button to the QR code", perf_counter() - began, "s")
    command = [sys.executable, __file__, "phones", screen.opened.join_url, str(count)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as phones:
        while screen.report["students"] < count:
            idle(0.05)
        screen.link.order("start")
        beat = perf_counter()
        while screen.report["progress"][-1] < count and perf_counter() < began + 120:
            idle(0.005)  # any report that arrives is drawn and painted inside this wait
            app.sync()
            frames.append(-beat + (beat := perf_counter()))
        result = json.loads(phones.communicate(timeout=60)[0])
    report(f"{count:,} students joined in", result["joined"], "s", at_most=5)
    report(f"{len(result['answers']):,} acknowledgements, p99", percentile_ms(result["answers"], 99), "ms", at_most=250)
    drawn = [frame for frame in frames if frame > 0.008]
    report(f"{len(drawn):,} projector frames, p99", percentile_ms(drawn, 99), "ms", at_most=70)

    def reveal():
        screen.link.order("reveal")
        while not screen.report["reveal"]:
            idle(0.005)

    began, waits = perf_counter(), []
    report("the reveal", painted(app, reveal) * 1000, "ms")
    screen.page.pages.buttons["long"].click()
    while not (waits and screen.report["fates"]):
        waits.append(painted(app, lambda: idle(0.005)))
    report(f"{count:,} students' rules, and their long game", perf_counter() - began, "s", at_most=2)
    report("the window's longest stall meanwhile", max(waits) * 1000, "ms", at_most=100)
    report("server memory", megabytes(screen.link.process.processId()), "MB", at_most=150)
    report("quitting with the room open", seconds(window.quit) * 1000, "ms")


def serve(*options):
    command = [sys.executable, "-m", "slotlab", "serve", "--host", "127.0.0.1", *options]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def fill_a_heavy_room(machines, pulls, players):
    """As many students as it seats. The opponents do no sums until they have tried every machine."""
    count, answers = seats_for(overridden(built_in(), machines, pulls, players)), []
    server = serve("--port", "0", "--start", "--machines", *machines, "--pulls", str(pulls), "--players", *players)
    try:
        url = server.stdout.readline().decode()
        actors = [SimulatedPhone(url, seed) for seed in range(count)]
        for actor in actors:
            actor.on_answer = answers.append
        asyncio.run(rehearse(actors))
    finally:
        server.kill()
    report(f"a heavy game, full at {count:,} students: p99", percentile_ms(answers, 99), "ms", at_most=250)


async def survive_kills(count):
    server, lost = serve("--port", "0", "--start", "--pulls", "1000"), 0
    url = server.stdout.readline().decode()
    actors = [SimulatedPhone(url, seed) for seed in range(count)]
    playing = asyncio.create_task(rehearse(actors))
    try:
        for _ in range(KILLS):
            target = sum(actor.pulls for actor in actors) + count * random.uniform(2, 4)
            while sum(actor.pulls for actor in actors) < target and not playing.done():
                await asyncio.sleep(random.uniform(0, 0.05))
            server.kill()
            server.wait()
            await asyncio.sleep(0.1)  # acknowledgements that were already on their way
            with closing(Library()) as library:
                room = RoomSaver.reopen(library, library.entries(1)[0].id).room
            for actor in actors:
                lost += max(0, actor.pulls - room.heat.game_of(room.student_with(actor.token).number).rounds)
            server = serve("--resume")
    finally:
        playing.cancel()
        server.kill()
    report(f"of {sum(actor.pulls for actor in actors):,} acknowledged pulls, lost in {KILLS} kills", lost, at_most=0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["phones"]:
        be_the_phones(sys.argv[2], int(sys.argv[3]))
    else:
        students = int(sys.argv[1]) if sys.argv[1:] else 1000
        lecture(students)
        fill_a_heavy_room(*HEAVY)
        asyncio.run(survive_kills(students))
