"""Run by the installed Windows Python, in the checkout: the usual tests, or those named, against the installed copy."""

import os
import sys

TESTS = ["tests/platforms"]

sys.path.append("build/wine/test-tools")
os.environ["SLOTLAB_TEST_CACHE"] = os.path.expandvars(r"%LOCALAPPDATA%\slotlab\cache")
os.environ["QT_QPA_FONTDIR"] = "/usr/share/fonts/opentype/inter"  # off screen, Qt on Windows finds no fonts

import pytest  # noqa: E402

sys.exit(pytest.main(["--quiet", "-p", "no:cacheprovider", *(sys.argv[1:] or TESTS)]))
