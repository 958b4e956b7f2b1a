"""Sentences about a class, each computed from its report."""

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Comparison
from slotlab.classroom.rules.heat import Phase
from slotlab.text.numbers import amount, counted, listed, percent, told_apart


def status(report: ClassReport) -> str:
    text = counted(report["students"], "student")
    if simulated := report["simulated"]:
        text += " (all simulated)" if simulated == report["students"] else f" ({simulated:,} simulated)"
    return text if report["phase"] == Phase.LOBBY else f"{text}, {report['progress'][-1]:,} finished"


def beat_sentence(report: ClassReport) -> str:
    if not ((reveal := report["reveal"]) and reveal["players"]):
        return ""
    pairs = zip(reveal["beat"], report["opponents"], strict=True)
    parts = [f"{percent(share)} beat {player['label']}" for share, player in pairs]
    return f"On coins, {listed(parts)}." if parts else ""


def final_skills(comparison: Comparison) -> list[str]:
    return told_apart([skills[-1] for skills in comparison["skills"]], lambda skill: amount(round(skill)))


def change_sentence(comparison: Comparison) -> str:
    before, after = final_skills(comparison)
    change = f"went from {before} to {after}" if before != after else f"stayed at {after}"
    return (
        f"Over the same number of pulls, the average skill {change}, and {percent(comparison['improved'])} of the "
        f"{comparison['students']:,} who got this far in both rounds did better. Pulling at random has skill 0, "
        "and always the best machine 100."
    )
