"""Prompts from their words."""

from collections.abc import Sequence
from typing import Any

from companion.kit.prompts import Allocate, Choice, Dice, Notice, Number, Option, Roll
from companion.kit.words import Words


def _asking(words: Words, actor: str) -> dict[str, Any]:
    return {"text": words.full, "short": words.short, "actor": actor}


def choice(
    words: Words, actor: str, options: Sequence[Option], default: str = "", **more: Any
) -> Choice:
    default = default or options[0].id
    return Choice(**_asking(words, actor), options=tuple(options), default=default, **more)


def number(words: Words, actor: str, least: int, most: int, default: int, **more: Any) -> Number:
    default = max(least, min(most, default))
    return Number(**_asking(words, actor), min=least, max=most, default=default, **more)


def allocate(
    words: Words, actor: str, options: Sequence[Option], default: dict[str, int], **more: Any
) -> Allocate:
    """Unless `more` says otherwise, the total is that of the default."""
    more = dict.fromkeys(("min", "max"), sum(default.values())) | more
    return Allocate(**_asking(words, actor), options=tuple(options), default=default, **more)


def roll(words: Words, actor: str, dice: Sequence[Dice], **more: Any) -> Roll:
    return Roll(**_asking(words, actor), dice=tuple(dice), **more)


def notice(words: Words, actor: str, **more: Any) -> Notice:
    return Notice(**_asking(words, actor), **more)
