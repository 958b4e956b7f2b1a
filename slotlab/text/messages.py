"""Every sentence that a person sees passes through here, so that a catalogue can give it in other words."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(message: str, /, **values: object) -> str:
    """One whole message, with its {named} values filled in."""
    text = _catalogue.gettext(message) if message else ""
    return text.format(**values) if values else text


def tr_n(singular: str, plural: str, count: float, /, **values: object) -> str:
    """The form that suits `count`, which is also the value {count}. A fraction takes the plural."""
    whole = abs(int(count)) if count == int(count) else 2
    return _catalogue.ngettext(singular, plural, whole).format(**{"count": count} | values)


def tr_later(message: str) -> str:
    """Marks a message that is defined at import, and goes through `tr` when it is shown."""
    return message
