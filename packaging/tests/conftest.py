import os
import subprocess

import pytest
from packages import Linux, Mac, Windows


@pytest.fixture(scope="session", autouse=True)
def display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        yield
        server.terminate()


@pytest.fixture(scope="session", params=[Linux, Mac, Windows], ids=["linux", "macos", "windows"])
def package(request, tmp_path_factory):
    """Installed once, for all the tests in turn. It keeps games in its usual place, under a home of its own."""
    home = tmp_path_factory.mktemp("Łucja")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SLOTLAB_HOME", "SLOTLAB_CACHE", "QT_QPA_PLATFORM"):
            patch.delenv(name, raising=False)
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.chdir(home)
        package = request.param(home)
        package.install()
        yield package
        if isinstance(package, Windows):
            subprocess.call(["wineserver", "--kill"])
