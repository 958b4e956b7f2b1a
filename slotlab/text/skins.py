"""A skin: the pictures, words and sounds that dress the game. It is all data, in assets/skins."""

import tomllib
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from slotlab.assets import ROOT
from slotlab.text.errors import unknown_name
from slotlab.text.messages import tr_later
from slotlab.text.notation import ENGLISH

USUAL = "casino"
SYMBOLS = ("win", "miss-1", "miss-2", "miss-3")


class Skin:
    """One folder of assets/skins."""

    def __init__(self, key: str) -> None:
        self.key, self.folder = key, ROOT / "skins" / key
        table = tomllib.loads((self.folder / "skin.toml").read_text(encoding="utf-8"))
        self.name: str = table["name"]
        self.reels: int = table["reels"]
        self.lever: dict[str, float] = table["lever"]
        self.colours: dict[str, str] = table["colours"]
        self.sounds: dict[str, list[list[float]]] = table["sounds"]

    @cached_property
    def catalogue(self) -> NullTranslations:
        """The messages that it words in its own way, from en.po. A skin with none keeps the game's words."""
        if not (path := self.folder / "en.po").exists():
            return NullTranslations()
        from babel.messages import mofile, pofile  # slow to import, and the usual skin does not need it

        with path.open("rb") as source:
            entries = pofile.read_po(source)
        entries.locale = ENGLISH  # whatever its header says, since numbers follow this
        mofile.write_mo(compiled := BytesIO(), entries)
        return GNUTranslations(BytesIO(compiled.getvalue()))

    def rewords(self, message: str, plural: str = "") -> bool:
        words = self.catalogue.ngettext(message, plural, 2) if plural else self.catalogue.gettext(message)
        return words != (plural or message)


@cache
def skin_keys() -> list[str]:
    return sorted(path.parent.name for path in (ROOT / "skins").glob("*/skin.toml"))


@cache
def skin_named(key: str = USUAL) -> Skin:
    if key.lower() not in skin_keys():
        raise unknown_name(tr_later("Unknown skin {name}."), key, skin_keys())
    return Skin(key.lower())
