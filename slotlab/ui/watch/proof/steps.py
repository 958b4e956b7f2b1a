"""The four steps, each a card with a formula, a picture and a computed sentence."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QWidget

from slotlab.lab.simulation import Progress
from slotlab.lab.single_games import Failures, good_event_failures
from slotlab.model.game import Game
from slotlab.teaching.proof import Proof
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, percent
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.curve import Curve
from slotlab.ui.charts.regret_pane import sampled
from slotlab.ui.charts.run_grid import RunGrid
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.formula import Formula
from slotlab.ui.kit.layout import column, label, panel, row, sized
from slotlab.ui.kit.worker import Worker, relay_progress
from slotlab.ui.watch.proof.bounds_plot import Bound, BoundsPlot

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

    @property
    def bounds(self) -> list[Bound]:
        """Each machine's, just before the pull."""
        if not self.started:
            return []
        game, auto, proof, t = self
        pulls, totals = (seen := game.seats[auto].track.tally_at(t - 1)).pulls, seen.totals
        return [
            Bound(totals[k] / pulls[k], proof.radius(t, pulls[k]), game.deal.means[k], proof.failed_at[k] > t)
            for k in game.order
        ]


class ProofCard(QFrame):
    """One step of the proof: a title, a formula, a picture and a sentence."""

    def __init__(self, title: str, formula: Formula, picture: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title, self.formula, self.sentence = label(title, "title"), formula, Caption()
        heading = row(self.title, (sized(formula, height=3), 1), gap=1)
        self.setLayout(column(heading, (picture, 1), self.sentence, gap=0.15, margin=(0.8, 0.4)))

    def enlarge(self, with_formula: bool) -> None:
        """For a page of its own."""
        self.title.hide()
        sized(self.formula, height=4).setVisible(with_formula)

    def show_moment(self, moment: Moment) -> None:
        raise NotImplementedError


class Hoeffding(ProofCard):
    """Step 1: each true mean lies within r of its average."""

    def __init__(self) -> None:
        self.plot = BoundsPlot()
        formula = Formula(r"r = 2\sigma \sqrt{\frac{\ln(t^2/\delta)}{n}}", "r = 2σ √(ln(t²/δ) / n)")
        super().__init__(tr("1  Hoeffding"), formula, self.plot)

    def show_moment(self, moment: Moment) -> None:
        game, _, proof, t = moment
        self.plot.show_bounds(moment.bounds)
        if not moment.started:
            self.sentence.setText(tr(_TOO_SOON))
            return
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
        picture = panel(column((self.grid, 1), sized(self.bars, height=3.6), gap=0.3))
        formula = Formula(r"\sum_t K \, \frac{\delta}{t^2} \le 2K\delta", "Σ K δ/t² ≤ 2Kδ")
        super().__init__(tr("2  The good event"), formula, picture)
        self.worker = Worker(self)
        self.worker.reported.connect(self._show_progress)
        self.worker.finished.connect(self._show_failures)
        self.worker.failed.connect(self.sentence.setText)
        self._asked: object = None
        self._allowed = 1.0

    def show_moment(self, moment: Moment) -> None:
        scenario, seed, player = moment.game.scenario, moment.game.seed, moment.game.scenario.players[moment.auto]
        if self._asked != (scenario, player, seed):
            self._asked, self._allowed = (scenario, player, seed), moment.proof.allowed
            job = partial(good_event_failures, scenario, player, seed)
            self.worker.start(lambda report: job(relay_progress(report)))

    def stop(self) -> None:
        self.worker.cancel()
        self._asked = None

    def _show_progress(self, progress: Progress) -> None:
        self.sentence.setText(tr("{stage}: {share:.0%}", stage=progress.stage, share=progress.share))

    def _show_failures(self, failures: Failures) -> None:
        failed, games, allowed = sum(failures.failed), len(failures.failed), self._allowed
        limit = tr("up to {share}", share=percent(allowed)) if allowed < 1 else tr("no limit")
        measured = Bar(tr("Games that failed"), failed / games, percent(failed / games), "bad" if failed else "good")
        self.bars.show_bars([Bar(tr("This step allows"), allowed, limit, "muted"), measured], 1)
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
    """Step 3: a pull costs at most twice the radius."""

    def __init__(self) -> None:
        self.plot = BoundsPlot()
        formula = Formula(r"\mu^* - \mu \le U - \mu \le 2r", "μ* − μ ≤ U − μ ≤ 2r")
        super().__init__(tr("3  Optimism"), formula, self.plot)

    def show_moment(self, moment: Moment) -> None:
        game, auto, proof, t = moment
        if not moment.started:
            self.plot.show_bounds([])
            self.sentence.setText(tr(_TOO_SOON))
            return
        chosen, chain = game.order.index(game.seats[auto].track.machines[t - 1]), proof.chain(t)
        self.plot.show_bounds(moment.bounds, chosen)
        if not chain.gap:
            sentence = tr_later("Pull {pull:,} is on machine {machine}, the best. It costs nothing.")
        elif chain.gap <= chain.optimism <= chain.width:
            sentence = tr_later("Pull {pull:,} is on machine {machine}. Its gap, {gap}, is within 2r = {width}.")
        else:
            sentence = tr_later("Pull {pull:,} is on machine {machine}. A bound has failed, so the chain breaks.")
        self.sentence.setText(
            tr(sentence, pull=t, machine=chosen + 1, gap=amount(chain.gap), width=amount(chain.width))
        )


class Sum(ProofCard):
    """Step 4: those costs add up to the regret bound."""

    def __init__(self) -> None:
        self.chart = Chart(tr("Running sums"))
        formula = Formula(
            r"\sum 2r \le \sum \Delta + 8\sigma \sqrt{K t \ln(t^2/\delta)}", "Σ 2r ≤ Σ Δ + 8σ √(K t ln(t²/δ))"
        )
        super().__init__(tr("4  Sum"), formula, self.chart)

    def show_moment(self, moment: Moment) -> None:
        game, _, proof, t = moment
        x = sampled(t)
        regret, widths = proof.sums(x)
        curves = [
            Curve(tr("regret"), 2, x.astype(float), regret, amount(regret[-1])),
            Curve("Σ 2r", "good", x.astype(float), widths, amount(widths[-1])),
        ]
        if not moment.started:
            self.sentence.setText(tr(_TOO_SOON))
        elif not proof.holds:
            self.sentence.setText(tr("With σ this small, no bound is proved."))
        else:
            bound, worst = proof.closed_form(x[1:]), proof.gaps.max() * t
            curves.append(Curve(tr("bound"), "text", x[1:].astype(float), bound, amount(bound[-1]), guide=True))
            if bound[-1] >= worst:
                verdict = tr_later("The bound says nothing yet: the worst machine would lose only {loss}.")
            else:
                verdict = tr_later("The bound now says something: the worst machine would lose {loss}.")
            self.sentence.setText(tr(verdict, loss=amount(worst)))
        top = round_up(max(curve.y[-1] for curve in curves)) or 1
        reach = min(game.scenario.pulls, round_up(max(t, 20), (1, 2, 5)))
        self.chart.show_curves(curves, Axis(0, reach, unit=tr("pulls"), whole=True), Axis(0, top))
