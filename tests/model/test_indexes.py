"""The players whose scores take some solving."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from support import REFERENCE

from slotlab.model import luck
from slotlab.model.players.gittins import index
from slotlab.model.players.kl_ucb import largest_plausible


@pytest.mark.parametrize("case", REFERENCE["gittins_index"]["cases"])
def test_gittins_index(case):
    for guess in (0, 0.1, 0.99):
        assert index(case["h"], case["a"], case["b"], guess) == pytest.approx(case["index"], abs=1e-6)


@pytest.mark.parametrize("p", [0, 1e-6, 0.01, 0.3, 0.5, 0.9, 0.999])
def test_kl_ucb_solves_its_equation(p):
    def excess(q, budget):
        return special.rel_entr(p, q) + special.rel_entr(1 - p, 1 - q) - budget

    top = 1 - 1e-15
    for budget in np.geomspace(1e-7, 18, 40):
        root = optimize.brentq(excess, p, top, (budget,), xtol=1e-15) if excess(top, budget) > 0 else 1
        assert largest_plausible(p, budget) == pytest.approx(root, abs=1e-11)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 30), (2, 5), (400, 900)])
def test_thompsons_draws_are_beta(a, b):
    draws = [luck.beta(luck.draw(5, n), a, b) for n in range(20_000)]
    assert stats.kstest(draws, stats.beta(a, b).cdf).pvalue > 0.001
