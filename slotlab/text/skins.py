"""A skin: the pictures, words and sounds that dress the game. It is all data, in assets/skins."""

import re
import tomllib
from functools import cache, lru_cache

from slotlab.assets import ROOT
from slotlab.text.errors import unknown

USUAL = "casino"
SYMBOLS = ("win", "miss-1", "miss-2", "miss-3")


class Skin:
    def __init__(self, key: str) -> None:
        self.key, self.folder = key, ROOT / "skins" / key
        table = tomllib.loads((self.folder / "skin.toml").read_text(encoding="utf-8"))
        self.name: str = table["name"]
        self.reels: int = table["reels"]
        self.lever: dict[str, float] = table["lever"]
        self.colours: dict[str, str] = table["colours"]
        self.sounds: dict[str, list[list[float]]] = table["sounds"]
        self._words: dict[str, str] = table["words"]
        phrases = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True))) or "(?!)"
        self._phrase = re.compile(rf"\b(?:{phrases})\b", re.IGNORECASE | re.ASCII)
        self.say = lru_cache(maxsize=2000)(self._reworded)

    def _reworded(self, text: str) -> str:
        """The game's own words in this skin's. A person's name, or a file's, must not come through here."""

        def swap(found: re.Match[str]) -> str:
            words = self._words[found[0].lower()]
            return words.upper() if found[0].isupper() else words.capitalize() if found[0][0].isupper() else words

        return self._phrase.sub(swap, text)


@cache
def skin_keys() -> list[str]:
    return sorted(path.parent.name for path in (ROOT / "skins").glob("*/skin.toml"))


@cache
def skin_named(key: str = USUAL) -> Skin:
    if key.lower() not in skin_keys():
        raise unknown("skin", key, skin_keys())
    return Skin(key.lower())
