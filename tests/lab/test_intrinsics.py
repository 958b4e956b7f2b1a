import numpy as np
import pytest

from slotlab.lab.engine import intrinsics
from slotlab.lab.engine.translate import outermost
from slotlab.model import portable

EDGES = [np.nextafter(edge, towards) for edge in (0.5**0.5, 1, 2**0.5) for towards in (0, edge, 2)]


@pytest.mark.parametrize(
    ("ours", "exact", "points"),
    [
        (portable.log, np.log, [*np.geomspace(1e-300, 1e300, 2001), *np.linspace(0.5, 2, 2001), *EDGES]),
        (portable.exp, np.exp, np.linspace(-700, 700, 4001)),
    ],
)
def test_portable_functions_are_accurate_and_compile_to_the_same_bits(ours, exact, points):
    compiled, interpreted = outermost(ours, "test"), [ours(float(point)) for point in points]
    assert interpreted == pytest.approx(exact(points), rel=1e-15, abs=0)
    assert [compiled(point) for point in points] == interpreted


@pytest.mark.parametrize(
    ("ours", "points"), [(portable.log, [0.0, -1.0, 1e-320, np.inf, np.nan]), (portable.exp, [-800.0, 800.0, np.nan])]
)
def test_portable_functions_give_nan_out_of_range(ours, points):
    for function in (ours, outermost(ours, "test")):
        assert np.isnan([function(point) for point in points]).all()


@pytest.mark.parametrize(("ours", "exact"), [(intrinsics.first_turn_sin, np.sin), (intrinsics.first_turn_cos, np.cos)])
def test_sine_and_cosine_agree_with_numpy_to_the_last_digits(ours, exact):
    compiled, points = outermost(ours, "test"), np.linspace(0, 2 * np.pi, 4001)
    assert [compiled(point) for point in points] == pytest.approx(exact(points), rel=1e-15, abs=1e-15)
