"""The reveal's bar charts, each with its words. The board shows them, and so do its slides."""

from slotlab.classroom.projector.figures import machine_labels
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Reveal
from slotlab.display.standings import is_ahead
from slotlab.text.messages import tr
from slotlab.text.numbers import amount, percent, told_apart
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.classroom.roster import student_label

_MACHINES_LISTED = 8


class TruthBars(Bars):
    """The machines' true means, best first."""

    def __init__(self) -> None:
        super().__init__(tr("True means"), 3)
        self.title = ""

    def show_reveal(self, report: ClassReport, reveal: Reveal) -> None:
        """It has no bars where the machines move, since one number for each would mislead."""
        self.title = tr("The true odds, on average") if reveal["averaged"] else tr("The true odds")
        means, spell = reveal["means"], percent if report["win_or_lose"] else amount
        floor, moves = min(0, means[-1]), reveal["odds"] and reveal["odds"]["moves"]
        bars = [
            Bar(name, mean - floor, text, "muted" if is_ahead(means[0], mean) else "you")
            for name, mean, text in zip(machine_labels(reveal), means, told_apart(means, spell), strict=True)
        ]
        self.show_bars([] if moves else bars[:_MACHINES_LISTED], means[0] - floor or 1)


class BeatBars(Bars):
    """The share of students who beat each opponent."""

    def __init__(self) -> None:
        super().__init__(tr("Share who beat each algorithm"), 3)
        self.title = tr("Students who beat")

    def show_reveal(self, report: ClassReport, reveal: Reveal) -> None:
        shares = zip(report["opponents"], reveal["beat"], told_apart(reveal["beat"], percent), strict=True)
        self.show_bars([Bar(player["label"], share, text, player["colour"]) for player, share, text in shares], 1)


class LeaderBars(Bars):
    """The highest scores."""

    def __init__(self) -> None:
        super().__init__(tr("Leaderboard"), 3)
        self.title, self.caption = tr("The highest scores"), ""

    def show_reveal(self, report: ClassReport, reveal: Reveal, names: bool) -> None:
        bars = []
        for leader in reveal["leaders"]:
            name = student_label(leader["name" if names else "alias"], leader["simulated"])
            colour = "you" if leader["place"] == 1 else "muted"
            bars.append(Bar(f"{leader['place']}. {name}", leader["score"], str(leader["score"]), colour))
        self.show_bars(bars, 100 * report["heat"])
        self.caption = tr(
            "A round scores up to 100: for showing which machine is best, and then using it. A blind guess scores 0. "
            "Rounds add up. Luck counts too: the very same way of playing scores from {low} to {high} in one round.",
            low=reveal["luck"][0],
            high=reveal["luck"][1],
        )
