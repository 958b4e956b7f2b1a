"""Skill and luck apart: each player's coins, luck and regret, and the spread of its replays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.model.regret import Floats
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, beside, percent, told_apart
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.painting import RIGHT, Canvas, draw_text, fill, line, text_width
from slotlab.ui.kit.theme import theme

_BINS = 40


class SkillRow(NamedTuple):
    """One player's line of the table."""

    label: str
    colour: Colour
    coins: float
    luck: float
    regret: float
    replays: Floats | None = None  # its final regret in each


def share_beaten(regret: float, replays: Floats) -> float:
    """A draw is not a win, even if rounding would make it one."""
    return float(np.mean(replays > regret * (1 + 1e-9)))


def _spoken(row: SkillRow, my_regret: float) -> str:
    values = {
        "player": row.label,
        "coins": amount(row.coins),
        "luck": amount(row.luck, True),
        "regret": amount(row.regret),
    }
    if row.replays is None:
        return tr("{player}: coins {coins}, luck {luck}, regret {regret}.", **values)
    share = percent(share_beaten(my_regret, row.replays))
    return tr("{player}: coins {coins}, luck {luck}, regret {regret}, you beat {share}.", share=share, **values)


class SkillTable(Canvas):
    """The debrief's table, with a histogram of replays in each opponent's line."""

    def __init__(self) -> None:
        super().__init__(tr("Skill and luck"))
        self._names = Introducer(self)
        self.rows: Sequence[SkillRow] = ()

    def show_rows(self, rows: Sequence[SkillRow]) -> None:
        """The human's comes first."""
        self.rows = rows
        describe(self, " ".join(_spoken(row, rows[0].regret) for row in rows))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.rows:
            return
        head, cell = theme.px(1.4), theme.px(5.2)
        pitch = min(theme.px(3.4), (area.height() - head) / len(self.rows))
        size = min(theme.em * 1.1, pitch * 0.82)
        left = min(max(text_width(row.label, size, True) for row in self.rows), area.width() * 0.2)
        spread = QRectF(left + 3 * cell + theme.px(1.5), 0, 0, head)
        spread.setRight(area.right() - cell - theme.px(0.8))
        starts = [left, left + cell, left + 2 * cell, area.right() - cell]

        def draw_cells(top: float, height: float, texts: Sequence[str], size: float, colour: str) -> None:
            for start, text in zip(starts, texts, strict=True):
                draw_text(painter, QRectF(start, top, cell, height), text, size, theme.colour(colour), RIGHT)

        replayed = [row.replays for row in self.rows if row.replays is not None]
        draw_cells(
            0,
            head,
            (tr("Coins"), tr("Luck"), tr("Regret"), tr("Outplayed") if replayed else ""),
            theme.px(0.9),
            "muted",
        )
        mine, largest = self.rows[0].regret, max(max(row.regret, abs(row.luck)) for row in self.rows)
        reach = max([mine, *(float(each.max()) for each in replayed)]) * 1.02 or 1
        coins = told_apart([row.coins for row in self.rows])
        regrets = told_apart([row.regret for row in self.rows], lambda regret: beside(regret, largest))
        for index, row in enumerate(self.rows):
            top, colour = head + index * pitch, theme.colour(row.colour)
            self._names.draw(painter, QRectF(0, top, left + 2, pitch), row.label, size, colour)
            luck = ("+" if row.luck > 0 else "") + beside(row.luck, largest)
            beaten = "" if row.replays is None else percent(share_beaten(mine, row.replays))
            draw_cells(top, pitch, (coins[index], luck, regrets[index], beaten), size, "text")
            if row.replays is not None:
                counts = np.histogram(row.replays, _BINS, (0, reach))[0]
                for place, share in enumerate(np.sqrt(counts / counts.max()).tolist()):
                    x, height = spread.left() + place * spread.width() / _BINS, share * pitch * 0.8
                    fill(painter, QRectF(x, top + pitch * 0.9 - height, spread.width() / _BINS * 0.85, height), colour)
        if replayed:
            heading = tr_n("Regret in {count:,} replay", "Regret in {count:,} replays", len(replayed[0]))
            draw_text(painter, spread, heading, theme.px(0.9), theme.colour("muted"))
            x, gold = spread.left() + spread.width() * mine / reach, theme.colour("you")
            line(painter, QPointF(x, head + pitch * 0.2), QPointF(x, head + pitch * len(self.rows)), gold, theme.em / 7)
            words = QRectF(x + theme.px(0.4), head, theme.px(6), pitch)
            draw_text(painter, words, tr("you"), min(size, theme.em), gold, bold=True)
