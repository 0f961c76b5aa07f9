"""What the commands that take a game's options share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from companion.kit.errors import Refused

PLAIN_WORDS = {"true": True, "on": True, "false": False, "off": False}


def house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --preset and --option, and passes both on as `options`."""

    @click.option("--preset", help="A preset of the game, such as balanced.")
    @click.option("--option", "-o", "pairs", metavar="NAME=VALUE", multiple=True, help="A rule.")
    @functools.wraps(command)
    def with_options(preset: str | None, pairs: tuple[str, ...], **others: Any) -> None:
        options = dict(_pair(text) for text in pairs) | ({"preset": preset} if preset else {})
        command(options=options, **others)

    return with_options


def _pair(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip().lower() for part in text.partition("="))
    if not equals:
        raise click.UsageError(f"Write the option {text!r} as NAME=VALUE, such as horde_dice=2.")
    number = value.isdecimal() and len(value) < 10
    return name.replace("-", "_"), int(value) if number else PLAIN_WORDS.get(value, value)


def refusals(command: Callable[..., None]) -> Callable[..., None]:
    """A refusal becomes its message and exit status 2."""

    @functools.wraps(command)
    def refusing(**arguments: Any) -> None:
        try:
            command(**arguments)
        except Refused as refusal:
            raise click.UsageError(str(refusal)) from None

    return refusing
