"""Sentences for players, in the box's language.

Each is one whole message with named fields. Pass it as a literal, so that Babel finds it.
"""

import functools
from collections.abc import Callable, Iterable
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from msgspec import Struct

from companion.kit.errors import Refused

__all__ = [
    "Phrase",
    "Text",
    "either",
    "language",
    "languages",
    "listed",
    "marked",
    "phrase",
    "say",
    "say_as",
    "say_count",
    "set_language",
    "translated",
]

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"
"""It holds one .po file for each language but English."""

P = ParamSpec("P")


class _Language:
    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code, self.catalogue = code, catalogue
        self.locale = Locale.parse("en_GB" if code == ENGLISH else code)


_current = _Language(ENGLISH, NullTranslations())


def language() -> str:
    return _current.code


def languages() -> dict[str, str]:
    """Each one's name for itself, by code."""
    codes = [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]
    return {code: str(Locale.parse(code).display_name).capitalize() for code in codes}


def set_language(code: str) -> None:
    """For the whole process, as a box has one language at a time."""
    global _current
    if code not in languages():
        fields = {"language": repr(code[:20]), "languages": either(languages())}
        raise Refused(say("Shambler does not speak {language}. Choose {languages}.", **fields))
    _current = _Language(code, NullTranslations() if code == ENGLISH else _catalogue(code))


def _catalogue(code: str) -> NullTranslations:
    compiled = BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)


def catalogue() -> NullTranslations:
    """For templates, and for the pages' scripts."""
    return _current.catalogue


def say(message: str, /, **fields: object) -> str:
    """`say("The zombies take {place}.", place="Peru")`."""
    return _current.catalogue.gettext(message).format(**fields)


def say_count(one: str, many: str, count: int, /, **fields: object) -> str:
    """`say_count("Add {count} zombie.", "Add {count} zombies.", 2)`."""
    return _current.catalogue.ngettext(one, many, count).format(count=count, **fields)


def say_as(context: str, message: str, /, **fields: object) -> str:
    """For a short message that could be translated in two ways: `say_as("verb", "Attack")`."""
    return _current.catalogue.pgettext(context, message).format(**fields)


def marked(message: str, /) -> str:
    """A constant, such as a label or a place, that is put through `translated` when it is shown."""
    return message


def translated(text: str) -> str:
    """A `marked` constant in the box's language. Any other text stays as it is."""
    return text and _current.catalogue.gettext(text)


def listed(names: Iterable[str]) -> str:
    """ "Peru, Brazil and Congo"."""
    return format_list([*names], locale=_current.locale)


def either(names: Iterable[str]) -> str:
    """ "Peru, Brazil or Congo"."""
    return format_list([*names], "or", locale=_current.locale)


# Sentences that are stored


_PHRASES: dict[str, Callable[..., str]] = {}


class Phrase(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A sentence as it is stored: which one, and what fills it. `str` puts it into words."""

    key: str
    fields: list[Any] = []
    named: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if self.key not in _PHRASES:
            raise ValueError(f"there is no sentence {self.key!r}")

    def __str__(self) -> str:
        return _PHRASES[self.key](*self.fields, **self.named)


Text: TypeAlias = Phrase | str
"""A `str` is a sentence that an earlier release stored, or none."""


def phrase(key: str) -> Callable[[Callable[P, str]], Callable[P, Phrase]]:
    """Makes a function of a game's texts give a `Phrase`, which can be stored.

    The key and the parameters are then a stored format, and the arguments must be JSON's own
    types: a list, never a tuple.
    """

    def register(words: Callable[P, str]) -> Callable[P, Phrase]:
        assert key not in _PHRASES, key
        _PHRASES[key] = words

        @functools.wraps(words)
        def stored(*fields: P.args, **named: P.kwargs) -> Phrase:
            return Phrase(key, [*fields], named)

        return stored

    return register
