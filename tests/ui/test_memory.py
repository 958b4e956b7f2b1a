import mmap
import platform
from pathlib import Path

import numpy as np
import pytest

from slotlab.ui.kit.application import application


def resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="a habit of glibc's malloc")
def test_a_long_games_arrays_go_back_to_the_system(qapp):
    application()
    np.ones(3_000_000)  # by default, freeing this sends all smaller arrays to the heap
    arrays = [np.ones(1_000_000) for _ in range(20)]
    before = resident()
    del arrays[::2]
    assert before - resident() > 40e6
