import os
from gettext import NullTranslations
from pathlib import Path

import pytest
from hypothesis import settings

from slotlab.text.languages import ASKED
from slotlab.text.messages import use_catalogue

# One cache of compiled players serves every test and every run of the tests.
os.environ["SLOTLAB_CACHE"] = os.environ.get("SLOTLAB_TEST_CACHE", str(Path(__file__).parent.parent / ".engine_cache"))
os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ[ASKED] = os.environ["LANGUAGE"] = "en"  # for windows and for browsers, whatever this machine speaks
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own games, or another test's."""
    monkeypatch.setenv("SLOTLAB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english():
    """No test is left with another's language."""
    yield
    os.environ[ASKED] = "en"
    use_catalogue(NullTranslations())
