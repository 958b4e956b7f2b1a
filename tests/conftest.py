import os
from pathlib import Path

import pytest
from hypothesis import settings

# One cache of compiled players serves every test and every run of the tests.
os.environ["SLOTLAB_CACHE"] = os.environ.get("SLOTLAB_TEST_CACHE", str(Path(__file__).parent.parent / ".engine_cache"))
os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own games, or another test's."""
    monkeypatch.setenv("SLOTLAB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
