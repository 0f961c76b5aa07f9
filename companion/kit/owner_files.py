"""The one reader and writer of the TOML files that owners bring: boards, maps and cards.

A file's form is a msgspec struct. Its types and `Meta` limits say what each key may hold, and a
mistake is refused with its line or entry, its cause and its cure.
"""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from companion.kit.answers import is_whole
from companion.kit.errors import Refused
from companion.kit.words import listed, quoted, span

__all__ = ["read_toml", "small_keys"]

T = TypeVar("T", bound=Struct)

AS_TYPED = Meta(extra={"as_typed": True})
"""For text whose lines and spaces matter. All other text is tidied."""

_TYPING_SLIPS = (
    ("[“”„‘’«»]", 'it has curly quotes, as word processors make. Type straight ones: "'),
    (
        "[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        "it has a no-break or invisible space, as pasted text often does. Type its spaces again",
    ),
    ("(?i:true|false)\\b", "true and false must be in small letters. Type it so"),
    ("\r", "its lines end as on a very old Mac. Save it with Unix or Windows line ends"),
    ("```", "it has the ``` marks of a chat or web page. Take those lines out"),
    ("[−–]", "it has a dash where a minus belongs. Type -"),
)
"""What can stand at the very place where the parser stopped, and the words for it."""

_PARSER_WORDS = {
    "Invalid value": "the value is missing, or is text without quotes. Put text in quotes",
    "Cannot overwrite": "that key is already set. Keep one, or start a new entry above it",
    "Cannot declare": "that heading is used twice. Give each entry double brackets: [[ ]]",
    "Duplicate inline": "a key is given twice between { and }. Keep one",
    "Unclosed array": "a list lacks a comma or its closing ]. Add it, here or on the line above",
    "Unclosed inline": "an entry lacks a comma or its closing }. Keep it on one line, and add it",
    "Illegal character": "the text lacks its closing quote, or has an unseen character. Retype it",
    "Unterminated string": "some text lacks its closing quote. Add it",
    "Unescaped": "the text has a backslash. Take it out, or type two",
    "Expected newline": "there is more after the value. Put text in quotes, or # before a remark",
    "Exceeds the limit": "a number has far too many digits. Shorten it",
    "Expected ']": "a heading lacks a closing bracket. Add it",
}
"""By how tomllib's message begins. It has no codes, and any other message gets general words."""


def one_of(words: Collection[str], **other_spellings: str) -> Meta:
    """For text that must be one of these words. Case, spaces and hyphens make no difference."""
    return Meta(extra={"words": list(words), "other_spellings": other_spellings})


def shipped_text(package: str, name: str) -> str:
    """A file that comes with a game. Call it on import, so that play does no I/O."""
    return files(package).joinpath(name).read_text(encoding="utf-8")


def read_file(text: str, what: str, version: int, form: type[T]) -> T:
    """Raises Refused. `what` names the file in messages."""
    file = read_toml(text, what, version)
    try:
        return msgspec.convert(_read(file, _type_of(form), ""), form)
    except Refused as error:
        raise Refused(f"{what}: {error}") from None


def file_text(content: Struct, heading: str) -> str:
    """The TOML that `read_file` reads back as `content`. What is at its default is left out."""
    import tomlkit  # 3 MB, which most evenings never need.

    return f"# {heading}\n{tomlkit.dumps(_plain(content))}"


def parse_toml(text: str, what: str) -> dict[str, Any]:
    """With its keys as they were typed. Raises Refused."""
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused(f"{what} is not valid TOML: it nests too deeply. See the example.") from None
    except ValueError as error:
        raise Refused(f"{what} is not valid TOML{_syntax_mistake(text, str(error))}.") from None


def read_toml(text: str, what: str, version: int) -> dict[str, Any]:
    """Its own keys in small letters, once its `format` line is right. `what` names it in errors."""
    file = small_keys(parse_toml(text, what), what)
    found = file.get("format")
    if is_whole(found, version, version):
        return file
    if type(found) is int and found > version:
        raise Refused(
            f"{what} is in format {_shown(found)}, and this Shambler reads format = {version}. "
            "To use it, update Shambler."
        )
    if found is None:
        raise Refused(f"{what} must begin with the line format = {version}. Add it at the top.")
    raise Refused(
        f"{what}: format cannot be {_shown(found)}. Write format = {version}, without quotes."
    )


def small_keys(table: Mapping[str, Any], place: str) -> dict[str, Any]:
    small: dict[str, Any] = {}
    for spelt, value in table.items():
        key = spelt.strip().casefold()
        if key in small:
            raise Refused(f"{place} spells {quoted(key)} in two ways. Use small letters for both.")
        small[key] = value
    return small


def tidy(text: str) -> str:
    """One spelling for its accents and spaces. Raises Refused if it cannot be shown."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise Refused(f"{quoted(text)} has a character that cannot be shown. Type it again.")
    return text


def _syntax_mistake(text: str, complaint: str) -> str:
    cause = next(
        (words for start, words in _PARSER_WORDS.items() if complaint.startswith(start)),
        "it cannot be read. Write each line as key = value, as the example does",
    )
    found = re.search(r"at line (\d+), column (\d+)\)$", complaint)
    if not found:
        return f" at its end: {cause}"
    number, column = map(int, found.groups())
    line = text.split("\n")[number - 1].removesuffix("\r")
    rest = line[column - 1 :]
    if not rest and re.search("[”“]", line):  # A curly quote failed to close a straight one.
        rest = "”"
    cause = next((words for slip, words in _TYPING_SLIPS if re.match(slip, rest)), cause)
    return f" at line {number} ({quoted(line.strip())}): {cause}"


@cache
def _type_of(form: type[Struct]) -> inspect.Type:
    return inspect.type_info(form)


def _read(value: Any, kind: inspect.Type, place: str) -> Any:
    """The value, tidied, if it is of this kind."""
    extra: dict[str, Any] = {}
    if isinstance(kind, inspect.Metadata):
        extra, kind = kind.extra or {}, kind.type
    match kind:
        case inspect.UnionType(types=[other, inspect.NoneType()]):
            return _read(value, other, place)
        case inspect.StructType():
            return _read_entry(value, kind, place)
        case inspect.ListType() | inspect.VarTupleType():
            return _read_list(value, kind, place)
        case inspect.TupleType(item_types=kinds):
            if not isinstance(value, list) or len(value) != len(kinds):
                raise _cannot_be(value, place, f"{len(kinds)} values between [ and ]")
            return [_read(each, its, place) for each, its in zip(value, kinds, strict=True)]
        case inspect.DictType():
            return _read_named(value, kind, place)
        case inspect.StrType() if "words" in extra:
            return _read_word(value, extra["words"], extra["other_spellings"], place)
        case inspect.StrType():
            return _read_text(value, kind, place, as_typed="as_typed" in extra)
        case inspect.IntType():
            least = -(10**9) if kind.ge is None else kind.ge
            most = 10**9 if kind.le is None else kind.le
            if not is_whole(value, least, most):
                raise _cannot_be(value, place, f"a whole number from {span(least, most)}")
        case inspect.BoolType():
            if not isinstance(value, bool):
                raise _cannot_be(value, place, "true or false")
        case inspect.LiteralType():
            if value not in kind.values:
                raise _cannot_be(value, place, " or ".join(map(str, kind.values)))
        case _:
            raise TypeError(f"An owner's file cannot hold {kind}")
    return value


def _read_entry(value: object, kind: inspect.StructType, place: str) -> dict[str, Any]:
    subject = place or "The file"
    if not isinstance(value, dict):
        raise Refused(f"{subject} is not an entry. Write it with its keys, as the example does.")
    given = small_keys(value, subject)
    fields = {field.encode_name: field for field in kind.fields}
    for key in given:
        if key not in fields:
            near = difflib.get_close_matches(key[:40], fields, 1)
            cure = f"Did you mean {near[0]}?" if near else f"It can have {listed([*fields])}."
            raise Refused(f"{subject} cannot have {quoted(key)}. {cure}")
    for key, field in fields.items():
        if field.required and not str(given.get(key, "")).strip():
            raise Refused(f"{subject} has no {key}. Give it one.")
    return {
        key: _read(each, fields[key].type, f"{place}: {key}" if place else key)
        for key, each in given.items()
    }


def _read_list(
    value: object, kind: inspect.ListType | inspect.VarTupleType, place: str
) -> list[Any]:
    holds_entries = isinstance(kind.item_type, inspect.StructType)
    if not isinstance(value, list):
        if holds_entries:
            raise Refused(f"{place} must be a list of entries. Start each entry with [[{place}]].")
        raise Refused(f"{place} must be a list. Put it between [ and ], even if it is only one.")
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
        raise _cannot_be(value, place, 'names with a value each, such as { "Name" = 3 }')
    _check_count(len(value), kind.max_length, place)
    named = {
        _read(name, kind.key_type, place): _read(each, kind.value_type, f"{place}, {name[:60]}")
        for name, each in value.items()
    }
    if len(named) < len(value):
        raise Refused(f"{place} has the same name twice. Keep one of them.")
    return named


def _read_word(value: object, words: list[str], others: Mapping[str, str], place: str) -> str:
    known = {_letters(word): word for word in words} | dict(others)
    if _letters(str(value)) not in known:
        raise Refused(f"{place} cannot be {_shown(value)}. Give one of {', '.join(words)}.")
    return known[_letters(str(value))]


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def _read_text(value: object, kind: inspect.StrType, place: str, as_typed: bool) -> str:
    if not isinstance(value, str):
        raise Refused(f"{place} must be text, not {_shown(value)}. Give it as text in quotes.")
    try:
        text = value if as_typed else tidy(value)
    except Refused as error:
        raise Refused(f"{place}: {error}") from None
    if kind.max_length is not None and len(text) > kind.max_length:
        raise Refused(f"{place} is too long. Use at most {kind.max_length} characters.")
    if len(text) < (kind.min_length or 0):
        raise Refused(f"{place} is empty. Fill it in, or leave the line out.")
    return text


def _check_count(count: int, most: int | None, place: str) -> None:
    if most is not None and count > most:
        raise Refused(f"{place} has over {most} entries. Keep to {most}.")


def _cannot_be(value: object, place: str, wanted: str) -> Refused:
    unquoted = ", without quotes" if isinstance(value, str) else ""
    return Refused(f"{place} cannot be {_shown(value)}. Give {wanted}{unquoted}.")


def _shown(value: object) -> str:
    """As the owner wrote it, or in their words."""
    match value:
        case bool():
            return str(value).lower()
        case list():
            return "a list"
        case dict():
            return "an entry"
        case str() | float():
            return quoted(value)
        case int():
            return str(value) if abs(value) < 10**30 else "so large a number"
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
