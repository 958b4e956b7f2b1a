"""Saves a figure as a 16:9 slide, in PNG, SVG or PDF."""

import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from slotlab.lab.figures.figure import Figure
from slotlab.store.files import PICTURES, check_destination, replacing
from slotlab.ui.charts.figure_view import plot_of
from slotlab.ui.charts.plot_frame import PlotFrame
from slotlab.ui.kit.application import application
from slotlab.ui.kit.painting import LEFT, draw_text
from slotlab.ui.kit.theme import font, theme

_SLIDE = QRect(0, 0, 1280, 720)
_EM = 24


def save_figure(figure: Figure, path: Path) -> None:
    check_destination(path, PICTURES)
    buffer = QBuffer()  # Qt's own writers fail silently on a full disk
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    usual, theme.em = theme.em, _EM
    try:
        {".png": _write_png, ".svg": _write_svg, ".pdf": _write_pdf}[path.suffix.lower()](figure, buffer)
    finally:
        theme.em = usual
    with replacing(path) as draft:
        draft.write_bytes(buffer.data().data())


def save_without_display(figure: Figure, path: Path) -> None:
    if os.name != "nt":  # Windows always has a display, and its off-screen platform finds no fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    theme.name = "light"
    save_figure(figure, path)


def _write_png(figure: Figure, buffer: QBuffer) -> None:
    image = QImage(_SLIDE.size() * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    _draw(figure, image)
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(15)  # of 100; more would hold up the window
    writer.write(image)


def _write_svg(figure: Figure, buffer: QBuffer) -> None:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(_SLIDE.size())
    svg.setViewBox(_SLIDE)
    _draw(figure, svg)


def _write_pdf(figure: Figure, buffer: QBuffer) -> None:
    pdf = QPdfWriter(buffer)
    pdf.setResolution(96)
    pdf.setPageSize(QPageSize(QSizeF(_SLIDE.size()) * 72 / 96, QPageSize.Unit.Point))
    pdf.setPageMargins(QMarginsF())
    _draw(figure, pdf)


def _draw(figure: Figure, device: QPaintDevice) -> None:
    curves, x, y = plot_of(figure)
    page = QRectF(_SLIDE).adjusted(_EM * 1.5, _EM, -_EM * 1.5, -_EM * 0.6)
    frame = PlotFrame(page.adjusted(0, _EM * (2.8 if figure.assumption else 2), 0, -_EM * 2.6), x, y, curves)
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(_SLIDE, theme.colour("card"))
        heading = QRectF(page.left(), page.top(), page.width(), _EM * 1.7)
        draw_text(painter, heading, figure.title, _EM * 1.3, theme.colour("text"), bold=True)
        below = QRectF(heading.left(), heading.bottom(), heading.width(), _EM)
        draw_text(painter, below, figure.assumption, _EM * 0.75, theme.colour("muted"))
        painter.setPen(theme.colour("text"))
        painter.setFont(font(_EM * 0.85))
        foot = page.adjusted(0, page.height() - _EM * 2.4, 0, 0)
        painter.drawText(foot, LEFT | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, figure.caption)
        frame.draw_grid(painter, figure.notes)
        frame.draw_curves(painter, curves)
        frame.draw_pointers(painter, figure.notes)
        frame.draw_labels(painter, curves)
