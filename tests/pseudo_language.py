"""A made-up language, which is wordy and in which English stands out."""

import html
import re

from babel.messages.pofile import write_po
from catalogues import read_catalogue, start_language, update_language

from slotlab.text.languages import forms

_CODE = "fr_CA"  # whose numbers, such as 1 234,5 %, cannot be taken for English ones
_ACCENTS = str.maketrans("aeiouyAEIOUY.,%", "áéíóúýÁÉÍÓÚÝ··‰")
_ENGLISH = re.compile(r"\b(?=[A-Za-z]*[aeiouyAEIOUY])[A-Za-z]{2,}\b|\d\.\d|\d%|[1-9],000")


def pseudo(text):
    """With accents, and 40% longer in every line."""

    def longer(line):
        parts = re.split(r"(\{.*?\})", line)
        extra = round(0.4 * len("".join(parts[::2])))
        parts[::2] = [part.translate(_ACCENTS) for part in parts[::2]]
        return "".join(parts) + ("é" + " móré" * extra)[:extra].rstrip()

    return "\n".join(map(longer, text.split("\n")))


def write_pseudo_language(folder, messages):
    """By the steps that a translator takes."""
    update_language(path := start_language(_CODE, folder), messages)
    entries = read_catalogue(path)
    for entry in filter(lambda entry: entry.id, entries):
        texts = [pseudo(" ".join(entry.auto_comments) if entry.context else form) for form in forms(entry.id)]
        entry.string = (texts + texts[-1:] * 4)[: entries.num_plurals] if entry.pluralizable else texts[0]
    with path.open("wb") as file:
        write_po(file, entries, width=0)
    return path


def english_in(text):
    """The words with no accent, and the numbers with English marks. A network's address is neither."""
    return _ENGLISH.findall(html.unescape(re.sub(r"</?qt>|slotlab|\S*\d+\.\d+\.\d+\S*.*", "", text)))
