"""Folders of entries, for the contest's tests."""

from textwrap import dedent

GREEDY = "def score(machine, turn): return machine.mean"


def always(machine, top=""):
    """An entry that pulls the machine given by this expression."""
    return (
        f"{top}\nclass Player:\n    def __init__(self, machines, pulls): pass\n"
        f"    def choose(self): return {machine}\n    def update(self, machine, reward): pass\n"
    )


def unpack(folder, files):
    for name, text in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding="utf-8")
    return folder
