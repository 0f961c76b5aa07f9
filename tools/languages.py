"""Brings each language's .po file up to date with the messages in the source.

python -m tools.languages        # every language
python -m tools.languages fr     # start another
"""

import ast
import functools
import string
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from companion.kit.language import LOCALES

ROOT = Path(__file__).parents[1]
READERS = [
    ("static/vendor/**", "ignore"),
    ("**.py", "tools.languages:extract"),
    ("static/**.js", "web.words:extract"),
    ("templates/**.html", "web.words:extract"),
]
KEYWORDS = {"say": (1,), "marked": (1,), "say_count": (1, 2), "say_as": ((1, "c"), 2)}


def extract(
    file: IO[bytes], *_: object, **__: object
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """Babel's own reader of Python misses a message that fills a field of another."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in KEYWORDS:
            texts = tuple(getattr(each, "value", None) for each in node.args[: len(KEYWORDS[name])])
            if isinstance(node.args[0], ast.JoinedStr):
                raise ValueError(f"{file.name}:{node.lineno}: give {name} fields, not an f-string")
            if all(isinstance(text, str) for text in texts):
                yield node.lineno, name, texts, []


@functools.cache
def source_messages() -> Catalog:
    found = Catalog()
    for package in "companion", "firmware", "vision", "web":
        for path, _, text, _, context in extract_from_dir(
            ROOT / package, READERS, keywords=KEYWORDS
        ):
            found.add(text, locations=[(f"{package}/{path}", None)], context=context)
    return found


def fields_of(text: str) -> set[str]:
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def forms_of(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else [*text]


def flaw_of(source: Message, translation: Message | None) -> str:
    """A form for one may spell out its count, or name it where English does not."""
    if translation is None or translation.fuzzy or not all(forms_of(translation.string or "")):
        return "has no translation"
    if translation.pluralizable != source.pluralizable:
        return "has no plural forms" if source.pluralizable else "has plural forms"
    english, own = forms_of(source.id), forms_of(translation.string)
    free = {"count"} if source.pluralizable else set()
    if fields_of(own[-1]) != fields_of(english[-1]):
        return "has other fields"
    allowed = fields_of(english[0]) - free, fields_of(english[-1]) - free
    return "" if fields_of(own[0]) - free in allowed else "has other fields"


def read(code: str) -> Catalog:
    path = LOCALES / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="Shambler", header_comment="# Shambler", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def write(code: str, catalogue: Catalog) -> None:
    catalogue.version = catalogue.msgid_bugs_address = ""
    catalogue.last_translator = catalogue.language_team = "none"
    catalogue.revision_date = catalogue.creation_date
    with (LOCALES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    for code in sys.argv[1:] or sorted(path.stem for path in LOCALES.glob("*.po")):
        catalogue = read(code)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)
        left = sum(
            bool(flaw_of(m, catalogue.get(m.id, m.context))) for m in source_messages() if m.id
        )
        print(f"{code}: {left} to translate")


if __name__ == "__main__":
    main()
