"""Gathers the licences of everything in a bundled Python: notices.py PYTHON_FOLDER SITE_PACKAGES OUTPUT_FILE."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

_PREFACE = """slotlab comes with Python and these libraries, each under its own licence.

Qt, PySide6 and Shiboken6 are used, unchanged, under the GNU Lesser General Public License, version 3. They are separate
files in site-packages, which you may replace. Their source is at https://download.qt.io/official_releases/, and the
notices of the code that Qt includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GNU = [Path("/usr/share/common-licenses", name) for name in ("LGPL-3", "GPL-3")]  # Qt's wheels leave them out


def section(title: str, files: Iterable[Path]) -> str:
    texts = [file.read_text("utf-8", "replace") for file in files if file.suffix.lower() not in (".docx", ".rtf")]
    return "\n\n".join([f"{'=' * 80}\n{title}\n{'=' * 80}", *texts])


def of_conda_packages(python: Path) -> Iterator[str]:
    """Only those of which some file is still there."""
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        if any((python / file).exists() for file in package["files"]):
            found = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            yield section("{name} {version}: {license}".format_map(package), filter(Path.is_file, found))


def of_wheels(site: Path) -> Iterator[str]:
    for wheel in sorted(distributions(path=[str(site)]), key=lambda wheel: wheel.name.lower()):
        if wheel.name != "slotlab":
            named = [site / file for file in wheel.files or () if _LICENCE_FILE.search(str(file))]
            terms = wheel.metadata.get("License-Expression") or wheel.metadata.get("License") or "see below"
            files = [file for file in named if file.is_file() and "Qt-Commercial" not in file.name]
            yield section(f"{wheel.name} {wheel.version}: {terms}", files)


if __name__ == "__main__":
    python, site, output = map(Path, sys.argv[1:])
    sections = [_PREFACE, *of_conda_packages(python), *of_wheels(site), section("The GNU licences, for Qt", _GNU)]
    output.write_text("\n\n".join(sections), "utf-8")
