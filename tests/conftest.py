import os
import shutil
from gettext import NullTranslations
from pathlib import Path

import pytest
from hypothesis import settings

from slotlab.text import languages
from slotlab.text.messages import use_catalogue

# One cache of compiled players serves every test and every run of the tests.
os.environ["SLOTLAB_CACHE"] = os.environ.get("SLOTLAB_TEST_CACHE", str(Path(__file__).parent.parent / ".engine_cache"))
os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ[languages.ASKED] = os.environ["LANGUAGE"] = "en"  # for windows and browsers, whatever this machine speaks
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own games, or another test's."""
    monkeypatch.setenv("SLOTLAB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english():
    """No test is left with another's language, or its list of them."""
    languages.languages.cache_clear()
    yield
    os.environ[languages.ASKED] = "en"
    use_catalogue(NullTranslations())


@pytest.fixture(scope="session")
def messages():
    from catalogues import extract

    return extract()


@pytest.fixture(scope="session")
def pseudo_catalogue(tmp_path_factory, messages):
    from pseudo_language import write_pseudo_language

    folder = shutil.copytree(languages.FOLDER, tmp_path_factory.mktemp("assets") / "languages")
    return write_pseudo_language(folder, messages)


@pytest.fixture
def pseudo_language(pseudo_catalogue, monkeypatch):
    """Adds it to the real languages, and has windows open in it. Gives its code."""
    monkeypatch.setattr(languages, "FOLDER", pseudo_catalogue.parent)
    monkeypatch.setenv(languages.ASKED, pseudo_catalogue.stem)
    return pseudo_catalogue.stem
