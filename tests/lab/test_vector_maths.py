import numpy as np
import pytest

from slotlab.lab.engine import vector_maths
from slotlab.lab.engine.translate import translate


@pytest.mark.parametrize(
    ("ours", "exact", "points", "floor"),
    [
        (vector_maths.positive_log, np.log, [*np.geomspace(1e-300, 1e300, 2001), *np.linspace(0.5, 2, 2001)], 0),
        (vector_maths.moderate_exp, np.exp, np.linspace(-700, 700, 4001), 0),
        (vector_maths.first_turn_sin, np.sin, np.linspace(0, 2 * np.pi, 4001), 1e-15),
        (vector_maths.first_turn_cos, np.cos, np.linspace(0, 2 * np.pi, 4001), 1e-15),
    ],
)
def test_it_agrees_with_numpy_to_the_last_digits(ours, exact, points, floor):
    compiled = translate(ours, nogil=True).compiled
    assert [compiled(point) for point in points] == pytest.approx(exact(points), rel=1e-15, abs=floor)
