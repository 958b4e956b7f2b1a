"""Finds every message in the game, and keeps the skins' catalogues in step with them. scripts/messages runs it."""

import ast
import re
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from slotlab.classroom.server.page import MESSAGE

ROOT = Path(__file__).parent.parent
SKINS = sorted(ROOT.glob("assets/skins/*/en.po"))
MessageId = str | tuple[str, ...]  # a pair, for a singular and a plural

_FORMS = {"tr": 1, "tr_later": 1, "tr_n": 2}  # how many of each function's arguments are the message
_GAMBLING = re.compile(
    r"\b(machines?|pull(s|ed|ing)?|coins?|pa(y|ys|ying|id)|payouts?|odds|levers?|reels?|jackpots?|slots?|casinos?"
    r"|bets?|gambl\w+|no win)\b",
    re.IGNORECASE,
)
_HEADER = r"""# This skin's own words. scripts/messages adds what needs wording, and removes what is stale.
msgid ""
msgstr ""
"Language: en\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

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
            elif key in ("title", "intro", "caption", "text"):
                yield each


def extract() -> Catalog:
    found: list[MessageId] = []
    for path in sorted(ROOT.glob("slotlab/**/*.py")):
        found += in_python(path.read_text("utf-8"))
    found += MESSAGE.findall((ROOT / "assets/phone/index.html").read_text("utf-8"))
    for path in sorted([*ROOT.glob("assets/scenarios/*.toml"), *ROOT.glob("assets/lessons/*.toml")]):
        found += in_toml(tomllib.loads(path.read_text("utf-8")))
    messages = Catalog(project="slotlab")
    for message in filter(None, found):
        messages.add(message)
    return messages


def forms(text: MessageId | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def speaks_of_gambling(text: MessageId | list[str] | None) -> bool:
    """The names of values, options such as --pulls, and a lesson's key are not words that a skin may change."""
    return any(_GAMBLING.search(re.sub(r"\{.*?\}|--[\w-]+|'pulled'", "", form)) for form in forms(text))


def is_worded(entry: Message | None) -> bool:
    return entry is not None and all(forms(entry.string) or [""]) and not entry.fuzzy


def read_skin(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale="en", abort_invalid=True)


def update_skin(path: Path, messages: Catalog) -> None:
    """Keeps the skin's own wordings, and adds a blank entry for each other message that speaks of gambling."""
    old, new = read_skin(path), Catalog(locale="en")
    for message in filter(lambda message: message.id, messages):
        entry = old.get(message.id)
        if entry and forms(entry.id) == forms(message.id) and any(forms(entry.string)):
            new.add(message.id, entry.string, flags=entry.flags, user_comments=entry.user_comments)
        elif speaks_of_gambling(message.id):
            new.add(message.id, ("", "") if message.pluralizable else "")
    for entry in old:
        kept = new.get(entry.id)
        if entry.id and is_worded(entry) and not is_worded(kept):
            print(f"{path.parent.name}: removed {entry.id!r}, which was worded {entry.string!r}")
    entries = [entry for entry in new if entry.id]
    for entry in entries:
        entry.flags &= {"fuzzy"}  # Babel's format flags would only be clutter
    write_po(text := BytesIO(), new, width=0, omit_header=True, sort_output=True)
    path.write_bytes((_HEADER.encode() + text.getvalue()).rstrip() + b"\n")
    print(f"{path.parent.name}: {len(entries)} entries, {sum(not is_worded(entry) for entry in entries)} to word")


def main() -> None:
    parser = ArgumentParser(prog="scripts/messages", description="Brings each skin's en.po up to date.")
    parser.add_argument("--template", type=Path, metavar="FILE", help="also write every message to a .pot file")
    template, messages = parser.parse_args().template, extract()
    for path in SKINS:
        update_skin(path, messages)
    if template:
        with template.open("wb") as file:
            write_po(file, messages, width=0)


if __name__ == "__main__":
    main()
