"""Finds every message in the game, and keeps the skins and the languages in step. scripts/messages runs it."""

import ast
import re
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

from slotlab.classroom.server.page import MESSAGE
from slotlab.teaching.ladder import RUNGS, rung_scenario
from slotlab.text.languages import FOLDER, forms, values_in

ROOT = Path(__file__).parent.parent
SKINS = sorted(ROOT.glob("assets/skins/*/en.po"))
MessageId = str | tuple[str, ...]  # a pair, for a singular and a plural

_FORMS = {"tr": 1, "tr_later": 1, "tr_n": 2}  # how many of each function's arguments are the message
_GAMBLING = re.compile(
    r"\b(machines?|pull(s|ed|ing)?|coins?|pa(y|ys|ying|id)|payouts?|odds|levers?|reels?|jackpots?|slots?|casinos?"
    r"|bets?|gambl\w+|no win)\b",
    re.IGNORECASE,
)
_SKIN_HEADER = r"""# This skin's own words. scripts/messages adds what needs wording, and removes what is stale.
msgid ""
msgstr ""
"Language: en\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""
_LANGUAGE_HEADER = r"""# docs/languages.md says how to fill this in. scripts/messages keeps it in step with the game.
msgid ""
msgstr ""
"Language: {code}\n"
"X-Language-Name: {name}\n"
"X-Translated-By: \n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"
"""


def in_python(source: str) -> Iterator[MessageId]:
    """From the syntax tree, since Babel's own scan would take the key in `tr(report["title"])` for a message."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in _FORMS:
            arguments = call.args[: _FORMS[call.func.id]]
            texts = tuple(str(argument.value) for argument in arguments if isinstance(argument, ast.Constant))
            if texts:
                yield texts if len(texts) > 1 else texts[0]


def in_toml(table: dict) -> Iterator[str]:
    """The words of a scenario or a lesson."""
    for key, value in table.items():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict):
                yield from in_toml(each)
            elif key in ("title", "intro", "caption", "text", "labels"):
                yield each


def extract() -> Catalog:
    """Each message has the files that say it as its locations."""
    readers = {
        "assets/phone/index.html": MESSAGE.findall,
        "assets/scenarios/*.toml": lambda text: in_toml(tomllib.loads(text)),
        "slotlab/**/*.py": in_python,
        "assets/lessons/*.toml": lambda text: in_toml(tomllib.loads(text)),
    }
    messages = Catalog(project="slotlab")
    for pattern, read in readers.items():
        for path in sorted(ROOT.glob(pattern)):
            for message in filter(None, read(path.read_text("utf-8"))):
                messages.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for rung in range(len(RUNGS)):
        messages.add(rung_scenario(rung).title, locations=[("slotlab/teaching/ladder.py", None)])
    return messages


def speaks_of_gambling(text: MessageId | list[str] | None) -> bool:
    """The names of values, options such as --pulls, and a lesson's key are not words that a skin may change."""
    return any(_GAMBLING.search(re.sub(r"\{.*?\}|--[\w-]+|'pulled'", "", form)) for form in forms(text))


def is_worded(entry: Message | None) -> bool:
    return entry is not None and all(forms(entry.string) or [""]) and not entry.fuzzy


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def update_skin(path: Path, messages: Catalog) -> None:
    """Keeps the skin's own wordings, and adds a blank entry for each other message that speaks of gambling."""
    old, new = read_catalogue(path), Catalog(locale="en")
    for message in filter(lambda message: message.id, messages):
        if _wording(old, message) or speaks_of_gambling(message.id):
            _carry_over(message, old, new)
    _write(path, _SKIN_HEADER, old, new, sort_output=True)


def update_language(path: Path, messages: Catalog) -> None:
    """An entry for every message, followed by one for each skin that words it in its own way."""
    old, new = read_catalogue(path), Catalog(locale=path.stem)
    new.mime_headers = old.mime_headers  # for its number of plurals
    skins = {skin.parent.name: read_catalogue(skin) for skin in SKINS}
    for message in filter(lambda message: message.id, messages):
        _carry_over(message, old, new).locations = message.locations[:1]
        for name, skin in skins.items():
            english = _wording(skin, message)
            if english or _wording(old, message, name):
                _carry_over(message, old, new, name).auto_comments = [forms(english.string)[-1]] if english else []
    header = re.match(r'.*?^msgstr ""\n(".*?\n)*', path.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    _write(path, header[0], old, new)  # Babel would drop the header's X- lines


def start_language(code: str, folder: Path = FOLDER) -> Path:
    locale = Locale.parse(code.replace("-", "_"))
    name, path = locale.display_name, folder / f"{locale}.po"
    header = _LANGUAGE_HEADER.format(code=locale, name=name[0].upper() + name[1:], plurals=get_plural(locale))
    with path.open("x", encoding="utf-8") as file:
        file.write(header)
    return path


def _wording(catalogue: Catalog, message: Message, context: str | None = None) -> Message | None:
    entry = catalogue.get(message.id, context)
    return entry if entry and forms(entry.id) == forms(message.id) and any(forms(entry.string)) else None


def _carry_over(message: Message, old: Catalog, new: Catalog, context: str | None = None) -> Message:
    blank = Message(message.id, ("",) * old.num_plurals if message.pluralizable else "")
    entry = _wording(old, message, context) or blank
    entry = new.add(message.id, entry.string, flags=entry.flags, user_comments=entry.user_comments, context=context)
    entry.flags &= {"fuzzy"}  # Babel's format flags would only be clutter
    return entry


def _write(path: Path, header: str, old: Catalog, new: Catalog, sort_output: bool = False) -> None:
    """Also says what was lost, what is mistyped, and how much is left to do."""
    name, entries = f"{path.parent.name}/{path.name}", [entry for entry in new if entry.id]
    for entry in old:
        if entry.id and is_worded(entry) and not is_worded(new.get(entry.id, entry.context)):
            print(f"{name}: removed {entry.id!r}, which was worded {entry.string!r}")
    for entry in filter(is_worded, entries):
        if unknown := values_in("".join(forms(entry.string))) - values_in("".join(forms(entry.id))):
            print(f"{name}: {entry.string!r} has {', '.join(sorted(unknown))}, which its message lacks")
    write_po(text := BytesIO(), new, width=0, omit_header=True, sort_output=sort_output)
    path.write_bytes(f"{header}\n".encode() + text.getvalue().strip() + b"\n")
    print(f"{name}: {len(entries)} entries, {sum(not is_worded(entry) for entry in entries)} to word")


def main() -> None:
    parser = ArgumentParser(prog="scripts/messages", description="Brings every skin and language up to date.")
    parser.add_argument("--new", metavar="CODE", help="also start a language, such as fr or pt_BR")
    parser.add_argument("--template", type=Path, metavar="FILE", help="also write every message to a .pot file")
    arguments, messages = parser.parse_args(), extract()
    if arguments.new:
        try:
            start_language(arguments.new)
        except (ValueError, UnknownLocaleError, FileExistsError) as error:
            parser.error(str(error))
    for path in SKINS:
        update_skin(path, messages)
    for path in sorted(FOLDER.glob("*.po")):
        update_language(path, messages)
    if arguments.template:
        with arguments.template.open("wb") as file:
            write_po(file, messages, width=0)


if __name__ == "__main__":
    main()
