"""Draws a machine, full size or small. Coordinates match every skin's cabinet.svg and cabinet-small.svg."""

from collections.abc import Callable
from math import pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from slotlab.display.face import Face
from slotlab.text.messages import tr
from slotlab.text.numbers import brief
from slotlab.ui.kit.painting import CENTRE, RIGHT, dot, draw_image, draw_text, fill, line, outline, text_width
from slotlab.ui.kit.theme import theme
from slotlab.ui.machines.reels import draw_reels, draw_sign

_REELS, _SMALL_REEL = QRectF(31, 85, 210, 92), QRectF(47, 13, 50, 41)


class Pose(NamedTuple):
    """How a machine stands in one frame."""

    progress: float = 1  # of the spin
    celebrates: bool = False  # off when pulls come too fast to light up for
    inviting: bool = False  # a click would pull it
    pointed_at: bool = False
    focused: bool = False
    moving_only: bool = False  # the rest is on the screen already

    @property
    def motion(self) -> float:
        """With reduced motion the lever and the reels are at rest at once. The lights still wait, so never flash."""
        return 1 if theme.still else self.progress


class Cabinet(NamedTuple):
    """One size of machine, and the function that draws it."""

    size: QSizeF
    moving: tuple[QRectF, ...]  # where the reels and the lever are
    draw: Callable[[QPainter, Face, Pose], None]


def _draw_full(painter: QPainter, face: Face, pose: Pose) -> None:
    showing_result = face.latest and pose.progress == 1 and pose.celebrates
    won = showing_result and face.won
    _draw_lever(painter, QPointF(284, 145), 88, 14, pose)
    draw_image(painter, QRectF(0, 0, 300, 250), "cabinet", theme.skin.folder)
    if won:
        draw_image(painter, QRectF(0, 0, 300, 250), "cabinet-lit", theme.skin.folder)
    draw_reels(painter, _REELS, theme.skin.reels, face, pose.motion)
    if pose.moving_only:
        return

    draw_text(painter, QRectF(112, 19, 48, 48), str(face.number), 30, theme.colour("number"), CENTRE, True)
    plate = QRectF(30, 196, 212, 40) if face.truth else QRectF(52, 196, 168, 40)
    words = face.truth or (face.payout if showing_result else tr("PULL") if pose.inviting else "")
    lit = face.best if face.truth else won
    fill(painter, plate, theme.colour("accent" if lit else "plate"), 20)
    ink = theme.colour("on_accent" if lit else "plate_text")
    draw_text(painter, plate.adjusted(10, 0, -10, 0), words, 23, ink, CENTRE, True, 0.5)

    _draw_base(painter, QRectF(2, 248, 268, 80), 11, face, pose)
    average = face.average if face.win_or_lose or not face.pulls else tr("avg {average}", average=face.average)
    room = min(140, text_width(average, 25, True, painter.worldTransform().m11()) + 1)
    draw_text(painter, QRectF(256 - room, 256, room, 36), average, 25, theme.colour("text"), RIGHT, True)
    draw_text(
        painter,
        QRectF(16, 256, 232 - room, 36),
        face.record,
        22,
        theme.colour("text" if face.pulls else "muted"),
    )
    _draw_recent(painter, face)


def _draw_small(painter: QPainter, face: Face, pose: Pose) -> None:
    _draw_lever(painter, QPointF(113, 37), 24, 5.5, pose)
    draw_image(painter, QRectF(0, 0, 120, 62), "cabinet-small", theme.skin.folder)
    if face.true_mean and pose.motion == 1:
        draw_sign(painter, _SMALL_REEL, face.true_mean, face.best)
    else:
        draw_reels(painter, _SMALL_REEL, 1, face, pose.motion)
    if pose.moving_only:
        return

    draw_text(painter, QRectF(10, 19, 30, 30), str(face.number), 21, theme.colour("number"), CENTRE, True)
    if face.best:
        draw_image(painter, QRectF(1, -2, 22, 22), "star")
    _draw_base(painter, QRectF(1, 61, 107, 27), 5, face, pose)
    if face.pulls:
        count = f"{face.total:.0f}/{face.pulls}" if face.win_or_lose and face.pulls < 100 else f"{brief(face.pulls)}×"
        draw_text(painter, QRectF(6, 61, 48, 27), count, 17, theme.colour("text"), smallest=0.4)
        draw_text(painter, QRectF(55, 61, 49, 27), face.average, 17, theme.colour("text"), RIGHT, True, 0.5)
    else:
        draw_text(painter, QRectF(6, 61, 98, 27), tr("not tried"), 17, theme.colour("muted"), CENTRE)


def _draw_lever(painter: QPainter, pivot: QPointF, length: float, knob: float, pose: Pose) -> None:
    swing = sin(pi * min(1, 0.25 + pose.motion)) if pose.motion < 0.75 else 0.06 * pose.pointed_at
    tip = pivot + QPointF(0, length * (1.65 * swing - 1))
    shape = theme.skin.lever
    foot, size = pivot - QPointF(knob * shape["lean"], 0), knob * shape["size"]
    tip += QPointF(knob - size, 0)
    ball = tip + QPointF(0, length * shape["thread"])
    line(painter, pivot - QPointF(knob, 0), foot, theme.colour("lever"), size / 2)
    line(painter, foot, tip, theme.colour("lever"), size / 2)
    line(painter, tip, ball, theme.colour("edge"), size / 6)
    dot(painter, ball, size, theme.colour("knob"))
    dot(painter, ball - QPointF(size, size) * 0.3, size * 0.3, theme.colour("number", 0.55))


def _draw_base(painter: QPainter, base: QRectF, radius: float, face: Face, pose: Pose) -> None:
    fill(painter, base, theme.colour("raised" if face.latest or pose.pointed_at else "card"), radius)
    if pose.focused or face.latest:
        width = radius * (0.35 if pose.focused else 0.16)
        outline(painter, base, theme.colour("text" if pose.focused else "edge"), width, radius)


def _draw_recent(painter: QPainter, face: Face) -> None:
    """The latest rewards: coins and blanks, or bars up and down from zero."""
    top, bottom = max([0, *face.recent]), min([0, *face.recent])
    unit = 24 / ((top - bottom) or 1)
    zero = 296 + top * unit if top or bottom else 320
    for index, reward in enumerate(face.recent):
        x = 23 + index * 17.4
        if not face.win_or_lose:
            height = max(2, abs(reward) * unit)
            colour = theme.colour("you" if reward > 0 else "bad" if reward else "edge")
            fill(painter, QRectF(x - 6, zero - height if reward >= 0 else zero, 12, height), colour, 2)
        elif reward:
            dot(painter, QPointF(x, 308), 7, theme.colour("you"))
            dot(painter, QPointF(x, 308), 5.8, theme.colour("accent"))
        else:
            outline(painter, QRectF(x - 5.5, 302.5, 11, 11), theme.colour("edge"), 1.6, 5.5)


FULL = Cabinet(QSizeF(300, 331), (_REELS, QRectF(256, 40, 44, 204)), _draw_full)
SMALL = Cabinet(QSizeF(120, 90), (QRectF(46, 4, 74, 54),), _draw_small)
