"""The languages: English, and one for each catalogue in assets/languages."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from slotlab.assets import ROOT
from slotlab.text.errors import InputError, unknown_name
from slotlab.text.messages import tr, tr_later
from slotlab.text.notation import ENGLISH
from slotlab.text.skins import USUAL, Skin, skin_named

if TYPE_CHECKING:
    from babel.messages import Message

FOLDER = ROOT / "languages"
ASKED = "SLOTLAB_LANGUAGE"  # the environment variable that --language sets
_VALUE = re.compile(r"\{[^{}]*\}|[{}]")  # a stray brace counts, since it would break the message too


class Language(NamedTuple):
    """What a catalogue's header says of it."""

    name: str  # in the language itself
    by_a_model: bool = False


@cache
def languages() -> dict[str, Language]:
    """By code, English first. Only the headers are read, so that a start in English stays quick."""
    found = {ENGLISH: Language("English")}
    for path in sorted(FOLDER.glob("*.po")):
        with path.open(encoding="utf-8", errors="replace") as file:
            header = dict(re.findall(r'"X-([\w-]+): (.*)\\n"', file.read(2000)))
        found[path.stem] = Language(header.get("Language-Name", path.stem), header.get("Translated-By") == "model")
    return found


def best_language(wanted: Iterable[str], otherwise: str = ENGLISH) -> str:
    """The first that we have, of tags such as de-AT. Each falls back on its language without the region."""
    codes = {code.lower(): code for code in languages()}
    tags = (tag.strip().lower().replace("-", "_") for tag in wanted)
    return next((codes[key] for tag in tags for key in (tag, tag.partition("_")[0]) if key in codes), otherwise)


def language_named(tag: str) -> str:
    if code := best_language([tag], otherwise=""):
        return code
    raise unknown_name(tr_later("Unknown language {name}."), tag, languages())


def catalogue_of(code: str, skin: str = USUAL) -> NullTranslations:
    """A language in a skin's wording. Whatever it lacks is in the skin's English."""
    return skin_named(skin).catalogue if code == ENGLISH else _compiled(code, skin_named(skin))


def values_in(text: str) -> set[str]:
    """A message's {named} values, each with its format."""
    return set(_VALUE.findall(text))


def forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """A message alone, or its singular and plurals."""
    return (text,) if isinstance(text, str) else tuple(text or ())


@cache
def _compiled(code: str, skin: Skin) -> GNUTranslations:
    from babel import Locale, UnknownLocaleError  # slow to import, and English does not need it
    from babel.messages import mofile, pofile

    path = FOLDER / f"{code}.po"
    try:
        with path.open("rb") as file:
            entries = pofile.read_po(file, abort_invalid=True)
        entries.locale = Locale.parse(code)
    except (OSError, ValueError, UnknownLocaleError, pofile.PoFileError) as error:
        raise InputError(tr("{path} cannot be read: {error}", path=path, error=error)) from None
    own = {entry.id for entry in entries if entry.context == skin.key and _is_usable(entry)}
    for entry in filter(lambda entry: entry.id, entries):
        plain = not entry.context and entry.id not in own and not skin.rewords(*forms(entry.id))
        if not (_is_usable(entry) and (plain or entry.context == skin.key)):
            entry.string = ""
        entry.context = None
    mofile.write_mo(compiled := BytesIO(), entries)
    catalogue = GNUTranslations(BytesIO(compiled.getvalue()))
    catalogue.add_fallback(skin.catalogue)
    return catalogue


def _is_usable(entry: "Message") -> bool:
    """A mistyped value would raise an error in front of a visitor."""
    known, texts = values_in("".join(forms(entry.id))), forms(entry.string)
    return all(texts or [""]) and not entry.fuzzy and values_in("".join(texts)) <= known
