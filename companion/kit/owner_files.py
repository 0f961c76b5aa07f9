"""The one reader and writer of the TOML files that owners bring: boards, maps, cards and settings.

A file's form is a msgspec struct. Its types and `Meta` limits say what each key may hold, and a
mistake is refused with its line or entry, its cause and its cure. A `Meta` may give a `description`
of what its key takes, which is then the cure.
"""

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from companion.kit.answers import is_whole
from companion.kit.errors import Refused
from companion.kit.language import either, listed, say, translated
from companion.kit.toml_text import parse_toml
from companion.kit.words import quoted

__all__ = ["AS_TYPED", "file_text", "one_of", "read_file", "read_form"]

T = TypeVar("T", bound=Struct)

AS_TYPED = Meta(extra={"as_typed": True})
"""For text whose lines and spaces matter. All other text is tidied."""
LARGEST_NUMBER = 10**9


def one_of(words: Collection[str], **other_spellings: str) -> Meta:
    """For text that must be one of these words. Case, spaces and hyphens make no difference."""
    return Meta(extra={"words": list(words), "other_spellings": other_spellings})


def shipped_text(package: str, name: str) -> str:
    """A file that comes with a game. Call it on import, so that play does no I/O."""
    return files(package).joinpath(name).read_text(encoding="utf-8")


def read_file(text: str, what: str, version: int, form: type[T]) -> T:
    """For a file that begins with its `format`. Raises Refused. `what` names it in messages."""
    file = _small_keys(parse_toml(text, what), what)
    found = file.get("format")
    if is_whole(found, version, version):
        return _filled(form, file, what)
    fields = {"file": what, "found": _shown(found), "format": version}
    if found is None:
        words = say("{file} must begin with the line format = {format}. Add it.", **fields)
    elif type(found) is int and found > version:
        words = say(
            "{file} is in format {found}, and this Shambler reads format = {format}. "
            "To use it, update Shambler.",
            **fields,
        )
    else:
        words = say(
            "{file}: format cannot be {found}. Write format = {format}, without quotes.", **fields
        )
    raise Refused(words)


def read_form(text: str, what: str, form: type[T]) -> T:
    """The same, for a file that has no `format` line."""
    return _filled(form, parse_toml(text, what), what)


def file_text(content: Struct, heading: str) -> str:
    """The TOML that `read_file` reads back as `content`. What is at its default is left out."""
    import tomlkit  # 3 MB, which most evenings never need.

    return f"# {heading}\n{tomlkit.dumps(_plain(content))}"


def tidy(text: str) -> str:
    """One spelling for its accents and spaces. Raises Refused if it cannot be shown."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        shown = quoted(text)
        raise Refused(say("{text} has a character that cannot be shown. Retype it.", text=shown))
    return text


def _filled(form: type[T], file: dict[str, Any], what: str) -> T:
    try:
        return msgspec.convert(_read(file, _type_of(form), ""), form)
    except (Refused, msgspec.ValidationError) as error:
        raise Refused(f"{what}: {error}") from None


@cache
def _type_of(form: type[Struct]) -> inspect.Type:
    return inspect.type_info(form)


def _small_keys(table: Mapping[str, Any], place: str) -> dict[str, Any]:
    small: dict[str, Any] = {}
    for spelt, value in table.items():
        key = spelt.strip().casefold()
        if key in small:
            words = say("{place} spells {key} in two ways. Keep one.", place=place, key=quoted(key))
            raise Refused(words)
        small[key] = value
    return small


def _read(value: Any, kind: inspect.Type, place: str, extra: Mapping[str, Any] = {}) -> Any:
    """The value, tidied, if it is of this kind."""
    match kind:
        case inspect.Metadata(extra_json_schema={"description": takes}):
            try:
                return _read(value, kind.type, place, kind.extra or {})
            except Refused:
                cure = say("It takes {what}.", what=translated(takes))
                raise _cannot_be(value, place, cure) from None
        case inspect.Metadata():
            return _read(value, kind.type, place, kind.extra or {})
        case inspect.UnionType(types=[other, inspect.NoneType()]):
            return _read(value, other, place, extra)
        case inspect.StructType():
            return _read_entry(value, kind, place)
        case inspect.ListType() | inspect.VarTupleType():
            return _read_list(value, kind, place)
        case inspect.TupleType(item_types=kinds):
            if not isinstance(value, list) or len(value) != len(kinds):
                cure = say("Give {number} values between [ and ].", number=len(kinds))
                raise _cannot_be(value, place, cure)
            return [_read(each, its, place) for each, its in zip(value, kinds, strict=True)]
        case inspect.DictType():
            return _read_named(value, kind, place)
        case inspect.StrType() if "words" in extra:
            return _read_word(value, extra["words"], extra["other_spellings"], place)
        case inspect.LiteralType():
            return _read_word(value, kind.values, {}, place)
        case inspect.StrType():
            return _read_text(value, kind, place, as_typed="as_typed" in extra)
        case inspect.IntType() | inspect.FloatType():
            return _read_number(value, kind, place)
        case inspect.BoolType():
            return _converted(value, bool, place, say("Give true or false."))
    raise TypeError(f"An owner's file cannot hold {kind}")


def _read_entry(value: object, kind: inspect.StructType, place: str) -> dict[str, Any]:
    """Its keys are read in the form's order, so that a version is the first to be judged."""
    subject = place or say("The file")
    if not isinstance(value, dict):
        raise Refused(
            say(
                "{place} is not an entry. Write it with its keys, as the example does.",
                place=subject,
            )
        )
    given = _small_keys(value, subject)
    fields = {field.encode_name: field for field in kind.fields}
    read = {
        key: _read(given[key], field.type, f"{place}: {key}" if place else key)
        for key, field in fields.items()
        if key in given and not (field.required and _is_blank(given[key]))
    }
    for key in given:
        if key not in fields:
            fault = say("{place} cannot have {key}.", place=subject, key=quoted(key))
            raise Refused(f"{fault} {_better_key(key, fields)}")
    for key, field in fields.items():
        if field.required and key not in read:
            raise Refused(say("{place} has no {key}. Give it one.", place=subject, key=key))
    return read


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def _better_key(key: str, fields: Mapping[str, inspect.Field]) -> str:
    for name, field in fields.items():
        inner = field.type.fields if isinstance(field.type, inspect.StructType) else ()
        if key in (each.encode_name for each in inner):
            return say("Put it under [{heading}].", heading=name)
    for near in difflib.get_close_matches(key[:40], fields, 1):
        return say("Did you mean {key}?", key=near)
    return say("It can have {keys}.", keys=listed(fields))


def _read_list(
    value: object, kind: inspect.ListType | inspect.VarTupleType, place: str
) -> list[Any]:
    holds_entries = isinstance(kind.item_type, inspect.StructType)
    if not isinstance(value, list):
        if holds_entries:
            raise Refused(
                say(
                    "{place} must be a list of entries. Put [ and ] round all that follows "
                    "{place} =, or if it is a heading write it as [[{place}]].",
                    place=place,
                )
            )
        raise Refused(
            say(
                "{place} must be a list. Put it between [ and ], even if it is only one.",
                place=place,
            )
        )
    _check_count(len(value), kind.max_length, place)
    if not holds_entries:
        return [_read(each, kind.item_type, place) for each in value]
    return [
        _read(each, kind.item_type, _entry_name(place, number, each))
        for number, each in enumerate(value, 1)
    ]


def _entry_name(key: str, number: int, entry: object) -> str:
    """ "Room 3 (Study)", for the third of `rooms`."""
    keys = entry.items() if isinstance(entry, dict) else ()
    name = next((each for spelt, each in keys if spelt.strip().casefold() == "name"), None)
    title = f"{key.removesuffix('s').capitalize()} {number}"
    if isinstance(name, str) and name.strip() and name.isprintable():
        return f"{title} ({name.strip()[:40]})"
    return title


def _read_named(value: object, kind: inspect.DictType, place: str) -> dict[str, Any]:
    """Its keys are the owner's names, so they keep their case."""
    if not isinstance(value, dict):
        raise _cannot_be(value, place, say('Give names with a value each: {{ "Name" = 3 }}.'))
    _check_count(len(value), kind.max_length, place)
    named = {
        _read(name, kind.key_type, place): _read(each, kind.value_type, f"{place}, {name[:60]}")
        for name, each in value.items()
    }
    if len(named) < len(value):
        raise Refused(say("{place} has the same name twice. Keep one of them.", place=place))
    return named


def _read_word(
    value: object, words: Collection[object], others: Mapping[str, str], place: str
) -> object:
    if type(value) is not bool and value in words:
        return value
    known = {_letters(str(word)): word for word in words} | dict(others)
    if not isinstance(value, str) or _letters(value) not in known:
        raise _cannot_be(value, place, say("Give {words}.", words=either(map(str, words))))
    return known[_letters(value)]


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", word).casefold()))


def _read_text(value: object, kind: inspect.StrType, place: str, as_typed: bool) -> str:
    if not isinstance(value, str):
        fields = {"place": place, "value": _shown(value)}
        raise Refused(
            say("{place} must be text, not {value}. Give it as text in quotes.", **fields)
        )
    try:
        text = value if as_typed else tidy(value)
    except Refused as error:
        raise Refused(f"{place}: {error}") from None
    if kind.max_length is not None and len(text) > kind.max_length:
        fields = {"place": place, "most": str(kind.max_length)}
        raise Refused(say("{place} is too long. Use at most {most} characters.", **fields))
    if len(text) < (kind.min_length or 0):
        raise Refused(say("{place} is empty. Fill it in, or leave the line out.", place=place))
    if kind.pattern and not re.search(kind.pattern, text):
        raise _cannot_be(value, place, say("Compare it with the example."))
    return text


def _read_number(value: object, kind: inspect.IntType | inspect.FloatType, place: str) -> object:
    least = next(each for each in (kind.gt, kind.ge, -LARGEST_NUMBER) if each is not None)
    most = LARGEST_NUMBER if kind.le is None else kind.le
    limits = Meta(ge=least, le=most) if kind.gt is None else Meta(gt=least, le=most)
    if isinstance(kind, inspect.IntType):
        cure = say("Give a whole number from {least} to {most}.", least=least, most=most)
        return _converted(value, Annotated[int, limits], place, cure)
    cure = say("Give a number between {least} and {most}.", least=least, most=most)
    return _converted(value, Annotated[float, limits], place, cure)


def _converted(value: object, kind: Any, place: str, cure: str) -> object:
    """A number, or true or false, means the same in quotes."""
    try:
        plain = value.strip().lower() if isinstance(value, str) else value
        return msgspec.convert(plain, kind, strict=False)
    except (msgspec.ValidationError, OverflowError):
        raise _cannot_be(value, place, cure) from None


def _check_count(count: int, most: int | None, place: str) -> None:
    if most is not None and count > most:
        raise Refused(
            say("{place} has over {most} entries. Keep to {most}.", place=place, most=most)
        )


def _cannot_be(value: object, place: str, cure: str) -> Refused:
    fault = say("{place} cannot be {value}.", place=place, value=_shown(value))
    return Refused(f"{fault} {cure}")


def _shown(value: object) -> str:
    """As the owner wrote it, or in their words."""
    match value:
        case bool():
            return str(value).lower()
        case list():
            return say("a list")
        case dict():
            return say("an entry")
        case str() | float():
            return quoted(value)
        case int():
            return str(value) if abs(value) < 10**30 else say("so large a number")
    return str(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        return {
            field.encode_name: _plain(each)
            for field in msgspec.structs.fields(value)
            if (each := getattr(value, field.name)) != _default_of(field)
        }
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value


def _default_of(field: msgspec.structs.FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
