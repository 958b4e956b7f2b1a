"""Sentences about a class, each computed from its report."""

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Comparison
from slotlab.classroom.rules.heat import Phase
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, listed, percent, told_apart


def status(report: ClassReport) -> str:
    count, simulated, finished = report["students"], report["simulated"], report["progress"][-1]
    if not simulated:
        students = tr_n("{count:,} student", "{count:,} students", count)
    elif simulated == count:
        students = tr_n("{count:,} student (all simulated)", "{count:,} students (all simulated)", count)
    else:
        students = tr_n(
            "{count:,} student ({simulated:,} simulated)",
            "{count:,} students ({simulated:,} simulated)",
            count,
            simulated=simulated,
        )
    if report["phase"] == Phase.LOBBY:
        return students
    return tr_n("{students}, {count:,} finished", "{students}, {count:,} finished", finished, students=students)


def beat_sentence(report: ClassReport) -> str:
    if not ((reveal := report["reveal"]) and reveal["players"]):
        return ""
    pairs = zip(reveal["beat"], report["opponents"], strict=True)
    parts = [tr("{share} beat {player}", share=percent(share), player=player["label"]) for share, player in pairs]
    return tr("On coins, {results}.", results=listed(parts)) if parts else ""


def final_skills(comparison: Comparison) -> list[str]:
    return told_apart([skills[-1] for skills in comparison["skills"]], lambda skill: amount(round(skill)))


def change_sentence(comparison: Comparison) -> str:
    before, after = final_skills(comparison)
    share, students = percent(comparison["improved"]), comparison["students"]
    if before == after:
        change = tr(
            "Over the same number of pulls, the average skill stayed at {after}, and {share} of the "
            "{students:,} who got this far in both rounds did better.",
            after=after,
            share=share,
            students=students,
        )
    else:
        change = tr(
            "Over the same number of pulls, the average skill went from {before} to {after}, and {share} of "
            "the {students:,} who got this far in both rounds did better.",
            before=before,
            after=after,
            share=share,
            students=students,
        )
    return " ".join([change, tr("Pulling at random has skill 0, and always the best machine 100.")])
