"""A user who tries everything in the ordinary window: scripts/benchmark monkey [STEPS] [SEED]"""

import faulthandler
import os
import sys
from pathlib import Path

from common import megabytes, open_window, report

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from monkey_support import Monkey


def main(steps=100_000, seed=1):
    faulthandler.enable()
    _, window = open_window("play", size=(1280, 720))
    (folder := Path(os.environ["SLOTLAB_BENCHMARK"], "files")).mkdir()
    monkey, shown = Monkey(window, folder, seed), 0
    for step, _ in enumerate(monkey.run(steps), start=1):
        faulthandler.dump_traceback_later(120, exit=True)  # a frozen window is a failure too
        for crash in list(monkey.crashes.values())[shown:]:
            print(f"\nStep {step:,}: {crash}\n", flush=True)
            shown += 1
        if step % 1_000 == 0:
            report(f"memory after {step:,} steps", megabytes(), "MB")
    window.quit()
    for name, count in monkey.seen.most_common():
        report(f"steps in {name}", count)
    report("different crashes", len(monkey.crashes), at_most=0)
    return bool(monkey.crashes)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
