"""Run by a package's own Python. It fails if a module, or a library's data, was trimmed away."""

import pkgutil
from importlib import import_module

import ziamath
from babel.numbers import format_decimal
from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtGui import QIcon

import slotlab
from slotlab.assets import ROOT
from slotlab.ui.kit.application import application

app = application()
for module in pkgutil.walk_packages(slotlab.__path__, "slotlab."):
    if module.name != "slotlab.__main__":
        import_module(module.name)
import_module("miniaudio")
exec("from numpy import *", {})  # as a plug-in may

assert "<path" in ziamath.Latex(r"\sqrt{2 \ln t}").svg()
assert format_decimal(1234.5, locale="de") == "1.234,5"
assert QTranslator().load("qtbase_es", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
assert not QIcon(str(ROOT / "images" / "icon.svg")).pixmap(32).isNull()
