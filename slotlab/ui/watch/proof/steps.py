"""The four steps, each a card with a formula, a picture and a computed sentence."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QFrame, QWidget

from slotlab.lab.simulation import Progress
from slotlab.lab.single_games import Failures, good_event_failures
from slotlab.model.game import Game
from slotlab.teaching.proof import Chain, Proof
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, percent
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.curve import Curve
from slotlab.ui.charts.regret_pane import sampled
from slotlab.ui.charts.run_grid import RunGrid
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import column, label, panel, row, sized
from slotlab.ui.kit.worker import Worker, relay_progress
from slotlab.ui.watch.proof.bounds_plot import Bound, BoundsPlot
from slotlab.ui.watch.proof.formula import Formula, Over, Root

_COLOURS = Chain("you", 2, "good")
_TOO_SOON = tr_later("The proof starts once every machine has been tried.")


class Moment(NamedTuple):
    """A watched game at one pull, with its proof measured."""

    game: Game
    auto: int
    proof: Proof
    t: int  # the pull on show

    @property
    def started(self) -> bool:
        return self.t > len(self.game.order)


class ProofCard(QFrame):
    """One step of the proof: a title, a formula, a picture and a sentence."""

    def __init__(self, title: str, formula: Formula, picture: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title, self.formula, self.sentence = label(title, "title"), formula, Caption()
        heading = row(self.title, (sized(formula, height=3), 1), gap=1)
        self.setLayout(column(heading, (picture, 1), self.sentence, gap=0.15, margin=(0.8, 0.4)))

    def enlarge(self) -> None:
        """For a page of its own."""
        self.title.hide()
        sized(self.formula, height=4)

    def show_moment(self, moment: Moment) -> None:
        raise NotImplementedError


class Hoeffding(ProofCard):
    """Step 1: each true mean lies within r of its average."""

    def __init__(self) -> None:
        self.plot = BoundsPlot()
        super().__init__(tr("1  Hoeffding"), Formula("r = 2σ ", Root(Over("ln(t²/δ)", "n"))), self.plot)

    def show_moment(self, moment: Moment) -> None:
        game, auto, proof, t = moment
        if not moment.started:
            self.plot.show_bounds([])
            self.sentence.setText(tr(_TOO_SOON))
            return
        seen = game.seats[auto].track.tally_at(t - 1)
        self.plot.show_bounds(
            [
                Bound(
                    seen.totals[k] / seen.pulls[k],
                    proof.radius(t, seen.pulls[k]),
                    game.deal.means[k],
                    proof.failed_at[k] > t,
                )
                for k in game.order
            ]
        )
        first = int(proof.failed_at.argmin())
        if proof.failed_at[first] > t:
            self.sentence.setText(tr("Every bound has held on every pull so far."))
        else:
            self.sentence.setText(
                tr(
                    "Machine {machine}'s bound failed on pull {pull:,.0f}.",
                    machine=game.order.index(first) + 1,
                    pull=proof.failed_at[first],
                )
            )


class GoodEvent(ProofCard):
    """Step 2: over many games, how rarely any bound fails."""

    def __init__(self) -> None:
        self.bars, self.grid = Bars(tr("How often a bound fails")), RunGrid()
        picture = panel(row((self.grid, 1), (self.bars, 1), gap=1))
        super().__init__(tr("2  The good event"), Formula(tr("P(any bound ever fails) ≤ "), Over("δ²", "3K²")), picture)
        self.worker = Worker(self)
        self.worker.reported.connect(self._show_progress)
        self.worker.finished.connect(self._show_failures)
        self.worker.failed.connect(self.sentence.setText)
        self._asked: object = None
        self._promised: float | None = None

    def show_moment(self, moment: Moment) -> None:
        scenario, seed, player = moment.game.scenario, moment.game.seed, moment.game.scenario.players[moment.auto]
        if self._asked != (scenario, player, seed):
            self._asked, self._promised = (scenario, player, seed), moment.proof.promised
            job = partial(good_event_failures, scenario, player, seed)
            self.worker.start(lambda report: job(relay_progress(report)))

    def stop(self) -> None:
        self.worker.cancel()
        self._asked = None

    def _show_progress(self, progress: Progress) -> None:
        self.sentence.setText(tr("{stage}: {share:.0%}", stage=progress.stage, share=progress.share))

    def _show_failures(self, failures: Failures) -> None:
        failed, promised = sum(failures.failed), self._promised
        games = len(failures.failed)
        share = failed / games
        promise = tr("nothing") if promised is None else percent(promised)
        measured = Bar(tr("Measured"), share, percent(share), "bad" if share else "good")
        self.bars.show_bars(
            [Bar(tr("Promised"), promised or 0, promise, "muted"), measured], max(0.05, share, promised or 0)
        )
        self.grid.show_runs(failures.failed)
        if failed:
            sentence = tr_n(
                "A bound failed in {failed:,} of {games:,} games of {count:,} pull.",
                "A bound failed in {failed:,} of {games:,} games of {count:,} pulls.",
                failures.pulls,
                failed=failed,
                games=games,
            )
        else:
            sentence = tr_n(
                "A bound failed in none of {games:,} games of {count:,} pull.",
                "A bound failed in none of {games:,} games of {count:,} pulls.",
                failures.pulls,
                games=games,
            )
        self.sentence.setText(sentence)


class Optimism(ProofCard):
    """Step 3: a mistake costs at most twice the radius."""

    def __init__(self) -> None:
        self.bars = Bars(tr("This pull's chain"))
        super().__init__(tr("3  Optimism"), Formula(tr("gap  ≤  U − μ  ≤  2r")), self.bars)

    def show_moment(self, moment: Moment) -> None:
        game, auto, proof, t = moment
        pulled = game.seats[auto].track.machines
        costly = proof.last_mistake(t)
        if costly is None:
            self.bars.show_bars([], 1)
            self.sentence.setText(
                tr("It has pulled only the best machine, at no cost.") if moment.started else tr(_TOO_SOON)
            )
            return
        chain = proof.chain(costly)
        names = (tr("gap"), "U − μ", "2r")
        bars = [
            Bar(name, length, amount(length), colour)
            for name, length, colour in zip(names, chain, _COLOURS, strict=True)
        ]
        self.bars.show_bars(bars, round_up(max(chain), (1, 2, 5)))
        machine = game.order.index(pulled[costly - 1]) + 1
        if costly == t:
            which = tr("This pull: machine {machine}.", machine=machine)
        else:
            which = tr("The last mistake, pull {pull:,}: machine {machine}.", pull=costly, machine=machine)
        holds = chain.gap <= chain.optimism <= chain.width
        verdict = tr("U is its score, and μ its true mean.") if holds else tr("The chain breaks.")
        self.sentence.setText(f"{which} {verdict}")


class Sum(ProofCard):
    """Step 4: those costs add up to the regret bound."""

    def __init__(self) -> None:
        self.chart = Chart(tr("Running sums"))
        super().__init__(tr("4  Sum"), Formula("Σ 2r  ≤  Σ Δ + 8σ ", Root("K t ln(t²/δ)")), self.chart)

    def show_moment(self, moment: Moment) -> None:
        game, _, proof, t = moment
        x, count = sampled(t), len(game.order)
        sums = proof.sums(x)
        names = (tr("regret"), "Σ (U − μ)", "Σ 2r")
        curves = [Curve(n, c, x.astype(float), y, amount(y[-1])) for n, c, y in zip(names, _COLOURS, sums, strict=True)]
        top = round_up(float(np.max(sums))) or 1
        if not moment.started:
            self.sentence.setText(tr(_TOO_SOON))
        elif proof.promised is None:
            self.sentence.setText(tr("With σ this small, no bound is proved."))
        else:
            late = x[x >= count].astype(float)
            closed, bound, worst = proof.closed_form(late), proof.regret_bound(late), proof.gaps.max() * t
            curves.append(Curve(tr("closed form"), "text", late, closed, amount(closed[-1]), guide=True))
            curves.append(Curve(tr("regret bound"), "muted", late, bound, amount(bound[-1]), guide=True))
            if bound[-1] >= worst:
                verdict = tr_later(
                    "The regret bound says nothing yet: it is above the {loss} that the worst player would lose."
                )
            else:
                verdict = tr_later(
                    "The regret bound now says something: it is below the {loss} that the worst player would lose."
                )
            self.sentence.setText(tr(verdict, loss=amount(worst)))
        reach = min(game.scenario.pulls, round_up(max(t, 20), (1, 2, 5)))
        self.chart.show_curves(curves, Axis(0, reach, unit=tr("pulls"), whole=True), Axis(0, top))
