"""The pages' share of the catalogue: which messages they hold, and those in the box's language."""

import ast
import functools
import json
import re
from collections.abc import Iterator
from gettext import NullTranslations
from pathlib import Path
from typing import IO, Any

from babel.messages.plurals import get_plural

STATIC = Path(__file__).with_name("static")
LONGEST_NAME = 32

_LITERAL = "|".join(rf"{quote}(?:[^{quote}\\\n]|\\.)*{quote}" for quote in "\"'")
_CALL = re.compile(
    rf"\b(say|sayCount|say_count|sayAs|say_as|marked)\(\s*({_LITERAL})(?:,\s*({_LITERAL}))?"
)
_IN_PYTHON = {"sayCount": "say_count", "sayAs": "say_as"}


def calls(source: str) -> Iterator[tuple[int, str, list[str]]]:
    """The line, the function and the messages of each call in a script or a template.

    Babel's own reader of JavaScript loses its place in a template inside a template, which is how
    htm is written.
    """
    for call in _CALL.finditer(source):
        line = source.count("\n", 0, call.start()) + 1
        messages = [ast.literal_eval(literal) for literal in call.groups()[1:] if literal]
        yield line, _IN_PYTHON.get(call[1], call[1]), messages


def extract(
    file: IO[bytes], *_: Any, **__: Any
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """The method `web.words:extract` for Babel. It reports the functions by their Python names."""
    for line, function, messages in calls(file.read().decode()):
        yield line, function, tuple(messages), []


@functools.cache
def _keys() -> frozenset[str]:
    """The scripts' messages, as gettext keys them."""
    return frozenset(
        "\x04".join(messages) if function == "say_as" else messages[0]
        for path in STATIC.rglob("*.js")
        for _, function, messages in calls(path.read_text("utf-8"))
    )


def _is_name(key: str) -> bool:
    """Such as a place or a colour, which reaches a page as an id."""
    return 0 < len(key) <= LONGEST_NAME and not re.search(r"[{?!:\x04]|\.$", key)


@functools.lru_cache(maxsize=1)
def script(language: str, catalogue: NullTranslations) -> str:
    """The module that static/words.js reads. Each message has a text for each plural form."""
    messages: dict[str, list[str]] = {}
    for entry, text in getattr(catalogue, "_catalog", {}).items():
        key = entry[0] if isinstance(entry, tuple) else entry
        if key in _keys() or _is_name(key):
            messages.setdefault(key, []).append(text)
    return (
        f"export const language = {json.dumps(language)};\n"
        f"export const formOf = (n) => Number({get_plural(language).plural_expr});\n"
        f"export const messages = new Map({json.dumps([*messages.items()], ensure_ascii=False)});\n"
    )
