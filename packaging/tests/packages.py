"""Each package in dist/, as its user would install and start it."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
_PATH = (r"HKCU\Environment", "/v", "Path")


def built(pattern):
    (file,) = ROOT.glob(f"dist/{pattern}")
    return file


def run(*command, status=0, timeout=300, **options):
    """Under Wine, Python's streams must all be pipes."""
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=timeout, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


class Linux:
    def __init__(self, home):
        self.folder = home / "my programs" / built("*-linux.tar.gz").name.removesuffix(".tar.gz")
        self.command = self.double_click = [self.folder / "slotlab"]
        self.python = [self.folder / "python/bin/python", "-I"]
        self.games = home / "data/slotlab/games.sqlite"

    def install(self):
        self.folder.parent.mkdir(exist_ok=True)
        run("tar", "--extract", "--file", built("*-linux.tar.gz"), "--directory", self.folder.parent)

    def uninstall(self):
        shutil.rmtree(self.folder)

    def stop(self, process):
        process.kill()
        process.wait()


class Mac(Linux):
    """The Mac's file, run by this system's shell. It finds uv and a Python here, and so installs Linux's libraries."""

    def __init__(self, home):
        self.folder, self._file = home / "Library/Application Support/slotlab-program", home / "slotlab.command"
        self.command = self.double_click = ["env", f"HOME={home}", "UV_PYTHON_PREFERENCE=system", self._file]
        self.command.insert(1, f"UV_CACHE_DIR={run('uv', 'cache', 'dir').strip()}")
        self.python = [self.folder / "venv/bin/python", "-I"]
        self.games = home / "data/slotlab/games.sqlite"

    def install(self):
        run("unzip", "-o", built("*-macos.zip"), "-d", self._file.parent)
        (self.folder / "stamp").unlink(missing_ok=True)  # as if the file were a new version
        run(*self.command, "--help")


class Windows:
    EARLIER_PATH = tuple(rf"%USERPROFILE%\another program {number}" for number in range(50))  # too long for NSIS

    def __init__(self, home):
        user = Path(os.environ["WINEPREFIX"], "drive_c/users", Path.home().name)
        self.folder = user / "AppData/Local/Programs/slotlab"
        self.menu = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.command = ["wine", self.folder / "bin/slotlab.exe"]
        self.double_click = self.shortcut("slotlab")
        self.python = ["wine", self.folder / "python/python.exe"]
        self.games = user / "AppData/Local/slotlab/games.sqlite"
        for earlier in (self.folder, self.games.parent):
            shutil.rmtree(earlier, ignore_errors=True)
        self.stop()
        run("wine", "reg", "add", *_PATH, "/t", "REG_EXPAND_SZ", "/d", ";".join(self.EARLIER_PATH), "/f")

    def user_path(self):
        return tuple(run("wine", "reg", "query", *_PATH).partition("REG_EXPAND_SZ")[2].strip().split(";"))

    def shortcut(self, name):
        return ["wine", "start", "/wait", "/unix", self.menu / f"{name}.lnk"]

    def install(self, status=0):
        run("wine", built("*-windows-setup.exe"), "/S", status=status)

    def uninstall(self):
        """With _?= it does not hand over to a copy of itself, which we could not wait for."""
        copy = shutil.copy(self.folder / "uninstall.exe", self.folder.parent)
        run("wine", "cmd", "/c", f"{self.in_wine(copy)} /S _?={self.in_wine(self.folder)}")

    def in_wine(self, path):
        return run("wine", "winepath", "--windows", path).strip()

    def stop(self, process=None):
        """Ends every program in our Wine. Its services start again with no pipes, or they would hold the next one's."""
        for command in ("wineserver --kill", "wineserver --wait", "wineserver --persistent=600", "wine cmd /c exit"):
            subprocess.call(command.split(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        if process:
            process.wait()
