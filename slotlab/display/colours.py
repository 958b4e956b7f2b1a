"""The palette of both themes, and which of its colours each player has."""

import tomllib
from collections.abc import Sequence

from slotlab.assets import ROOT
from slotlab.model.players.catalog import BUILT_IN
from slotlab.model.players.player import Player

PALETTE = tomllib.loads((ROOT / "palette.toml").read_text(encoding="utf-8"))
Colour = str | int  # a name in the palette, or a place in its list of players' colours
_SPARE_ORDER = (5, 6, 8, 9, 11, 7, 3, 10, 4, 0, 2, 1)  # unlike their neighbours, and unlike the usual three


def player_colours(players: Sequence[Player | None]) -> list[Colour]:
    """An algorithm keeps its colour everywhere. Second copies and plug-ins take the spare ones."""
    names = [player.algorithm.name if player else None for player in players]
    own = {name: place for place, name in enumerate(BUILT_IN)}
    taken = {own[name] for name in names if name in own}
    spare = (place for place in _SPARE_ORDER if place not in taken)
    return ["you" if name is None else own.pop(name) if name in own else next(spare) for name in names]
