"""Run by the installed Windows Python, in the checkout: tests/, against the installed copy."""

import os
import sys

# Wine is slow, so by default these are only the tests of what a system can change: files, streams, sockets and Qt.
TESTS = "tests/platforms tests/store tests/cli/test_commands.py tests/classroom/test_server.py tests/ui/test_play.py"

sys.path.append("build/wine/test-tools")
os.environ["SLOTLAB_TEST_CACHE"] = os.path.expandvars(r"%LOCALAPPDATA%\slotlab\cache")
os.environ["QT_QPA_FONTDIR"] = "/usr/share/fonts/opentype/inter"  # off screen, Qt on Windows finds no fonts

import pytest  # noqa: E402

sys.exit(pytest.main(["--quiet", "-p", "no:cacheprovider", *os.environ.get("WINE_TESTS", TESTS).split()]))
