"""Sentences about a class, each computed from its report."""

from slotlab.classroom.heat import Phase
from slotlab.classroom.report import Report
from slotlab.classroom.reveal import Comparison
from slotlab.model.players.catalog import saved_player
from slotlab.model.words import amount, counted, listed, percent


def status(report: Report) -> str:
    text = counted(report["students"], "student")
    if simulated := report["simulated"]:
        text += " (all simulated)" if simulated == report["students"] else f" ({simulated:,} simulated)"
    return text if report["phase"] == Phase.LOBBY else f"{text}, {report['progress'][-1]:,} finished"


def beat_sentence(report: Report) -> str:
    if not ((reveal := report["reveal"]) and reveal["players"]):
        return ""
    pairs = zip(reveal["beat"], report["players"], strict=True)
    parts = [f"{percent(share)} beat {saved_player(player).label}" for share, player in pairs]
    return f"On coins, {listed(parts)}." if parts else ""


def change_sentence(comparison: Comparison) -> str:
    before, after = (round(skill) for skill in comparison["skills"])
    change = f"went from {amount(before)} to {amount(after)}" if before != after else f"stayed at {amount(after)}"
    return (
        f"Over the same number of pulls, the median skill {change}, and {percent(comparison['improved'])} of the "
        f"{comparison['students']:,} who played both rounds did better."
    )
