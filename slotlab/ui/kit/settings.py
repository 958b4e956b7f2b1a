"""What the window remembers between starts."""

import json
import os

from PySide6.QtCore import QByteArray, QLocale, QSettings

from slotlab.home import home
from slotlab.model import limits
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import built_in, from_table, to_table
from slotlab.text.languages import ASKED, best_language
from slotlab.text.skins import USUAL, Skin, skin_keys, skin_named


class Settings:
    """The user's settings.ini. Junk in it reads as the default."""

    def __init__(self, registry: Registry = BUILT_IN) -> None:
        self._registry = registry
        self._file = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
        self._asked = os.environ.get(ASKED, "")  # for this start only

    def get(self, key: str, default: str = "") -> str:
        value = self._file.value(key)
        return value if isinstance(value, str) else default  # Qt reads a,b as a list, and @Rect(…) as a rectangle

    def set(self, key: str, value: str) -> None:
        self._file.setValue(key, value)
        self._file.sync()

    def is_on(self, key: str) -> bool:
        return self.get(key) == "on"

    def switch(self, key: str, on: bool) -> None:
        self.set(key, "on" if on else "off")

    @property
    def skin(self) -> Skin:
        return skin_named(key if (key := self.get("skin")) in skin_keys() else USUAL)

    @property
    def chosen_language(self) -> str:
        """Empty, to follow the system."""
        return best_language([self._asked, self.get("language")], otherwise="")

    def choose_language(self, code: str) -> None:
        self._asked = ""
        self.set("language", code)

    @property
    def language(self) -> str:
        return self.chosen_language or best_language(QLocale.system().uiLanguages())

    @property
    def geometry(self) -> QByteArray:
        return QByteArray.fromHex(self.get("geometry").encode(errors="ignore"))

    @geometry.setter
    def geometry(self, value: QByteArray) -> None:
        self.set("geometry", bytes(value.data()).hex())

    @property
    def scenario(self) -> Scenario:
        """The last one started from the form, with fresh luck."""
        try:
            table = json.loads(self.get("scenario"))
            return from_table(table, self._registry).check(limits.GAME) if isinstance(table, dict) else built_in()
        except (ValueError, RecursionError):
            return built_in()

    @scenario.setter
    def scenario(self, scenario: Scenario) -> None:
        table = to_table(scenario)
        table.pop("seed", None)
        self.set("scenario", json.dumps(table))
