"""Pipes that are not UTF-8, and no streams at all, as on Windows."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import slotlab

from slotlab import streams
from slotlab.cli import main, window

CP1252 = os.environ | {"PYTHONIOENCODING": "cp1252"}


def test_help_survives_a_pipe_that_has_no_root_sign():
    assert "√" in slotlab("simulate", "--help", env=CP1252, encoding="utf-8").stdout


def test_a_message_keeps_the_letters_of_a_file_name():
    assert "Łódź.toml" in slotlab("simulate", "Łódź.toml", env=CP1252, encoding="utf-8").stderr


def test_a_class_opens_with_no_streams():
    """It ends with status 7 once the address has been announced."""
    program = """
import os, sys
from slotlab.cli import main, serve
sys.stdin = sys.stdout = sys.stderr = None
serve.Terminal.report = lambda *_: os._exit(7)
main(["serve", "--host", "127.0.0.1", "--port", "0"])
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 7


@pytest.fixture
def dialogs(monkeypatch):
    """What Windows was asked to show. The program is as if double-clicked there."""
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda owner, text, title, icon: shown.append(text))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
    monkeypatch.setattr(streams, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32", "__stderr__": None}))
    return shown


def test_a_mistake_is_a_dialog_unless_there_is_a_terminal(dialogs):
    assert main(["play", "clasic"]) == 2
    streams.sys.__stderr__ = sys.stderr
    assert main(["play", "bouth"]) == 2
    assert ["clasic" in text for text in dialogs] == [True]


def test_a_crash_at_the_start_is_a_dialog(dialogs, monkeypatch):
    monkeypatch.setattr(window, "run", lambda arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main([])
    assert ["ZeroDivisionError" in text for text in dialogs] == [True]
