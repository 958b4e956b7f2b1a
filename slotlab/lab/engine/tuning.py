"""Compiler settings. They hold for a whole process, so only the children that compile get them."""

from functools import cache
from typing import Any

import llvmlite.binding
import numba
from numba.core import event

_LLVM_OPTIONS = (
    "-force-vector-interleave=2",  # two vectors at a time hide each other's waits
    # Unrolling loops of unknown length doubles the time to compile, and gains nothing here.
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-max-upperbound=0",
)


class _OutermostOnly(event.Listener):  # type: ignore[misc]
    """numba optimises a function again at each level of calls above it. Vectorising at the top alone is far quicker."""

    depth = 0

    def on_start(self, _: Any) -> None:
        self._go(+1)

    def on_end(self, _: Any) -> None:
        self._go(-1)

    def _go(self, step: int) -> None:
        self.depth += step
        settings: Any = numba.config
        settings.LOOP_VECTORIZE = self.depth <= 1


@cache
def tune_compiler() -> None:
    for option in _LLVM_OPTIONS:
        llvmlite.binding.set_option("slotlab", option)
    event.register("numba:compile", _OutermostOnly())
