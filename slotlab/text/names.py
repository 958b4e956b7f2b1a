"""Friendly names that nobody has to type."""

import random
import unicodedata
from collections.abc import Container

from slotlab.text.messages import tr, tr_later

# A language has its own two lists, of any length, in which every adjective must agree with every animal.
_ADJECTIVES = tr_later(
    "Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Cosy Curious Daring Eager Fair Fleet Gentle Glad "
    "Golden Grand Happy Hardy Jolly Keen Kind Lively Lunar Merry Mighty Nimble Noble Patient Plucky Polar Proud "
    "Quick Quiet Rapid Ready Royal Sharp Silver Snowy Solar Steady Sunny Swift Tidy Vivid Wise Witty"
)
_ANIMALS = tr_later(
    "Alpaca Badger Bison Cheetah Condor Crane Dingo Dolphin Eagle Falcon Ferret Finch Fox Gazelle Gecko Hare Hawk "
    "Heron Ibex Iguana Jaguar Kestrel Koala Lemur Lion Llama Lynx Marmot Meerkat Moose Narwhal Newt Ocelot Orca "
    "Otter Owl Panda Parrot Pelican Penguin Puffin Puma Raven Robin Seal Swan Tiger Toucan Turtle Zebra"
)


def fresh_name(taken: Container[str] = ()) -> str:
    """In the language in force. From then on it is somebody's name, and reads the same to everyone."""
    adjectives, animals = tr(_ADJECTIVES).split(), tr(_ANIMALS).split()
    for _ in range(20):
        name = tr("{adjective} {animal}", adjective=random.choice(adjectives), animal=random.choice(animals))
        if name not in taken:
            break
    return distinct(name, taken)


def tidy(typed: str) -> str:
    """One line of visible text. Joiners stay, because some scripts and emoji need them."""
    words = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = (c for c in words if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in "\u200c\u200d")
    return "".join(kept).replace("\ufffe", "").replace("\uffff", "").strip()


def distinct(name: str, taken: Container[str]) -> str:
    candidate, copy = name, 1
    while candidate in taken:
        copy += 1
        candidate = f"{name} {copy}"
    return candidate
