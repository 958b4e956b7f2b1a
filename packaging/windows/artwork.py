"""Draws the icon, and the picture at the side of the installer: artwork.py ICON.ico SIDE.bmp."""

import sys

from PIL import Image, ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from slotlab.assets import ROOT

icon_file, side_file = sys.argv[1:]
reader = QImageReader(str(ROOT / "images" / "icon.svg"))
reader.setScaledSize(QSize(256, 256))
icon = ImageQt.fromqimage(reader.read())
icon.save(icon_file)

side = Image.new("RGB", (328, 628), "#151a2b")  # twice the size that NSIS asks for, for dense screens
side.paste(icon, (44, 150), icon)
side.save(side_file)
