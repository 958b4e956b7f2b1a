"""Saves figures as 16:9 slides: one in PNG or SVG, or any number in a PDF."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from slotlab.lab.figures.figure import Figure
from slotlab.store.files import PICTURES, check_destination, replacing
from slotlab.ui.charts.figure_view import plot_of
from slotlab.ui.charts.plot_frame import PlotFrame
from slotlab.ui.kit.application import application
from slotlab.ui.kit.painting import LEFT, draw_text
from slotlab.ui.kit.theme import font, theme

Drawing = Callable[[QPainter, QRectF], None]  # into an area whose corner is the origin
SLIDE = QRect(0, 0, 1280, 720)
_EM, _CARD_EM = 24, 18
_CARD_WIDTH = 17 * _CARD_EM


class Slide(NamedTuple):
    """A drawing between a title and a caption, and any cards beside it."""

    title: str
    subtitle: str
    caption: str
    drawing: Drawing
    cards: Sequence[tuple[str, Drawing]] = ()  # each under its title


def slide_of(figure: Figure, cards: Sequence[tuple[str, Drawing]] = ()) -> Slide:
    return Slide(figure.title, figure.assumption, figure.caption, partial(_draw_figure, figure), cards)


def save_figure(figure: Figure, path: Path) -> None:
    save_slides([slide_of(figure)], path)


def save_slides(slides: Sequence[Slide], path: Path) -> None:
    save_pages([partial(_draw, slide) for slide in slides], path)


def save_pages(pages: Sequence[Drawing], path: Path) -> None:
    """Each draws a whole slide. Only a PDF has room for more than the first."""
    check_destination(path, PICTURES)
    buffer = QBuffer()  # Qt's own writers fail silently on a full disk
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    usual = theme.em
    try:
        {".png": _write_png, ".svg": _write_svg, ".pdf": _write_pdf}[path.suffix.lower()](pages, buffer)
    finally:
        theme.em = usual
    with replacing(path) as draft:
        draft.write_bytes(buffer.data().data())


def start_without_display() -> None:
    if os.name != "nt":  # Windows always has a display, and its off-screen platform finds no fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    theme.name = "light"


def save_without_display(figure: Figure, path: Path) -> None:
    start_without_display()
    save_figure(figure, path)


def _write_png(pages: Sequence[Drawing], buffer: QBuffer) -> None:
    image = QImage(SLIDE.size() * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    with QPainter(image) as painter:
        pages[0](painter, QRectF(SLIDE))
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(15)  # of 100; more would hold up the window
    writer.write(image)


def _write_svg(pages: Sequence[Drawing], buffer: QBuffer) -> None:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(SLIDE.size())
    svg.setViewBox(SLIDE)
    with QPainter(svg) as painter:
        pages[0](painter, QRectF(SLIDE))


def _write_pdf(pages: Sequence[Drawing], buffer: QBuffer) -> None:
    pdf = QPdfWriter(buffer)
    pdf.setResolution(96)
    pdf.setPageSize(QPageSize(QSizeF(SLIDE.size()) * 72 / 96, QPageSize.Unit.Point))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        for number, draw in enumerate(pages):
            if number:
                pdf.newPage()
            draw(painter, QRectF(SLIDE))


def _draw(slide: Slide, painter: QPainter, area: QRectF) -> None:
    page = area.adjusted(_EM * 1.5, _EM, -_EM * 1.5, -_EM * 0.6)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(area, theme.colour("card"))
    heading = QRectF(page.left(), page.top(), page.width(), _EM * 1.7)
    draw_text(painter, heading, slide.title, _EM * 1.3, theme.colour("text"), bold=True)
    below = QRectF(heading.left(), heading.bottom(), heading.width(), _EM)
    draw_text(painter, below, slide.subtitle, _EM * 0.75, theme.colour("muted"))

    painter.setPen(theme.colour("text"))
    painter.setFont(font(_EM * 0.85))
    wrapped = LEFT | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
    foot = max(_EM * 2.4, painter.boundingRect(page, wrapped, slide.caption).height())
    painter.drawText(page.adjusted(0, page.height() - foot, 0, 0), wrapped, slide.caption)

    body = page.adjusted(0, _EM * (2.8 if slide.subtitle else 2), 0, -foot - _EM * 0.2)
    for place, (title, drawing) in enumerate(slide.cards):
        height = body.height() / len(slide.cards)
        card = QRectF(body.right() - _CARD_WIDTH, body.top() + place * height + _EM / 2, _CARD_WIDTH, height - _EM)
        draw_text(painter, card.adjusted(0, 0, 0, _EM - card.height()), title, _EM, theme.colour("text"), bold=True)
        _draw_in(card.adjusted(0, _EM * 1.2, 0, 0), drawing, painter, _CARD_EM)
    _draw_in(body.adjusted(0, 0, -_CARD_WIDTH - _EM if slide.cards else 0, 0), slide.drawing, painter, _EM)


def _draw_in(area: QRectF, drawing: Drawing, painter: QPainter, em: int) -> None:
    theme.em = em
    painter.save()
    painter.translate(area.topLeft())
    drawing(painter, area.translated(-area.topLeft()))
    painter.restore()


def _draw_figure(figure: Figure, painter: QPainter, area: QRectF) -> None:
    curves, x, y = plot_of(figure)
    frame = PlotFrame(area, x, y, curves)
    frame.draw_grid(painter, figure.notes)
    frame.draw_curves(painter, curves)
    frame.draw_pointers(painter, figure.notes)
    frame.draw_labels(painter, curves)
