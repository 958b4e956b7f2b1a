"""Every sentence that a person sees passes through here, so that a catalogue can give it in other words."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

from slotlab.text.notation import ENGLISH, Notation, notation_of

_catalogue = NullTranslations()
_borrowed: ContextVar[NullTranslations] = ContextVar("catalogue")


def use_catalogue(catalogue: NullTranslations) -> None:
    """From now on, in every thread. Numbers follow the language in its header."""
    global _catalogue
    _catalogue = catalogue


@contextmanager
def worded_by(catalogue: NullTranslations) -> Iterator[None]:
    """For one reader, such as a phone. Other threads and tasks keep the usual catalogue."""
    token = _borrowed.set(catalogue)
    try:
        yield
    finally:
        _borrowed.reset(token)


def in_english() -> AbstractContextManager[None]:
    """For words that go into a file, which reads the same whatever the language and the skin."""
    return worded_by(NullTranslations())


def language() -> str:
    """The code of the language in force."""
    return _borrowed.get(_catalogue).info().get("language", ENGLISH)


def notation() -> Notation | None:
    return notation_of(language())


def tr(message: str, /, **values: object) -> str:
    """One whole message, with its {named} values filled in."""
    text = _borrowed.get(_catalogue).gettext(message) if message else ""
    return _filled(text, values) if values else text


def tr_n(singular: str, plural: str, count: float, /, **values: object) -> str:
    """The form that suits `count`, which is also the value {count}. A fraction takes the plural."""
    whole = abs(int(count)) if count == int(count) else 2
    return _filled(_borrowed.get(_catalogue).ngettext(singular, plural, whole), {"count": count} | values)


def tr_later(message: str) -> str:
    """Marks a message that is defined at import, and goes through `tr` when it is shown."""
    return message


def _filled(text: str, values: Mapping[str, object]) -> str:
    return marks.vformat(text, (), values) if (marks := notation()) else text.format_map(values)
