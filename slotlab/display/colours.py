"""The palette of both themes, and which of its colours each player has."""

import tomllib
from collections.abc import Sequence

from slotlab.assets import ROOT
from slotlab.model.players.player import Player

PALETTE = tomllib.loads((ROOT / "palette.toml").read_text(encoding="utf-8"))
Colour = str | int  # a name in the palette, or a place in its list of players' colours
_SPARE_ORDER = (5, 6, 8, 9, 11, 7, 13, 14, 15, 3, 10, 12, 4, 0, 2, 1)  # unlike their neighbours and the usual three


def player_colours(players: Sequence[Player | None]) -> list[Colour]:
    """An algorithm keeps its colour everywhere. Second copies, and algorithms with none, take the spare ones."""
    wanted = [player.algorithm.colour if player else "you" for player in players]
    spare = (place for place in _SPARE_ORDER if place not in wanted)
    allowed = ("you", *_SPARE_ORDER)
    return [
        colour if colour is not None and colour in allowed and colour not in wanted[:seat] else next(spare)
        for seat, colour in enumerate(wanted)
    ]
