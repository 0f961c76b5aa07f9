"""Which values a prompt allows."""

import random
from typing import assert_never

from companion.kit.errors import Refused
from companion.kit.language import say, say_count
from companion.kit.prompts import Allocate, Choice, Notice, Number, Option, Prompt, Roll, Value
from companion.kit.words import Words, hand, quoted, versus

__all__ = [
    "checked",
    "described",
    "hand",
    "has_one_answer",
    "is_whole",
    "random_answer",
    "random_throw",
]

LONGEST_KEY = 3
"""A label this short, such as a count, means nothing without its group."""


def checked(prompt: Prompt, value: Value) -> Value:
    """The value as the rules take it, with no zero counts. Raises Refused if it is illegal."""
    match prompt:
        case Choice():
            return _option(prompt.options, value).id
        case Roll():
            if isinstance(value, str):
                return _option(prompt.options, value).id
            return _faces(prompt, value)
        case Number():
            if not is_whole(value, prompt.min, prompt.max):
                raise Refused(
                    say("Give a number from {least} to {most}.", least=prompt.min, most=prompt.max)
                )
            return value
        case Allocate():
            return _counts(prompt, value)
        case Notice():
            if value is not None:
                raise Refused("This is only a notice. Answer it with null.")
            return None
        case _:
            assert_never(prompt)


def is_whole(value: object, least: int, most: int) -> bool:
    """True is not 1 here, and nor is 1.0."""
    return type(value) is int and least <= value <= most


def _option(options: tuple[Option, ...], value: Value) -> Option:
    for option in options:
        if option.id == value:
            return option
    some = ", ".join(option.id for option in options[:5]) + (", ..." if len(options) > 5 else "")
    raise Refused(f"{quoted(value)} is not on offer now. Give the id of an option: {some}")


def _faces(prompt: Roll, value: Value) -> list[list[int]]:
    if not isinstance(value, list) or len(value) != len(prompt.dice):
        sides = ", then ".join(dice.side for dice in prompt.dice)
        raise Refused(f"Give one list of faces for each side ({sides}), or the id of an option.")
    for dice, faces in zip(prompt.dice, value, strict=True):
        if not isinstance(faces, list) or not dice.min <= len(faces) <= dice.max:
            if dice.min == dice.max:
                raise Refused(
                    say_count(
                        "Give {count} face for {side}.",
                        "Give {count} faces for {side}.",
                        dice.max,
                        side=dice.side,
                    )
                )
            limits = {"least": dice.min, "most": dice.max, "side": dice.side}
            raise Refused(say("Give {least} to {most} faces for {side}.", **limits))
        for face in faces:
            if not is_whole(face, 1, 6):
                raise Refused(f"A die cannot show {quoted(face)}. Give faces from 1 to 6.")
    return value


def _counts(prompt: Allocate, value: Value) -> dict[str, int]:
    if not isinstance(value, dict):
        raise Refused('Give a count for each option that takes any, as {"id": count}.')
    for key, count in value.items():
        option = _option(prompt.options, key)
        if not is_whole(count, 0, option.max or 0):
            raise Refused(
                say("{name} takes a number from 0 to {most}.", name=option.label, most=option.max)
            )
    if prompt.level:
        counts = {count for count in value.values() if count}
        if len(counts) != 1 or not prompt.min <= max(counts) <= prompt.max:
            raise Refused(say("Pick one, with its number. Give any that tie the same number."))
        return {key: count for key, count in value.items() if count}
    total = sum(value.values())
    if not prompt.min <= total <= prompt.max:
        if prompt.min == prompt.max:
            raise Refused(
                say("Those add up to {total}. Make them {most}.", total=total, most=prompt.max)
            )
        limits = {"total": total, "least": prompt.min, "most": prompt.max}
        raise Refused(say("Those add up to {total}. Make them {least} to {most}.", **limits))
    return {key: count for key, count in value.items() if count}


def has_one_answer(prompt: Prompt) -> bool:
    """If so it is `default`, and nobody is asked."""
    match prompt:
        case Choice():
            return len(prompt.options) == 1
        case Number():
            return prompt.min == prompt.max
        case Allocate(level=True):
            return len(prompt.options) == 1 and prompt.min == prompt.max
        case Allocate():
            room = [option.max for option in prompt.options if option.max]
            if len(room) == 1:
                return prompt.min == min(prompt.max, room[0])
            return prompt.max == 0 or prompt.min == sum(room)
        case Roll() | Notice():
            return False
        case _:
            assert_never(prompt)


def described(prompt: Prompt, value: Value) -> Words:
    """A legal answer in words, for undo to say what it takes back."""
    match prompt:
        case Roll() if isinstance(value, list):
            answer = versus(value)
        case Choice() | Roll():
            option = _option(prompt.options, value)
            answer = option.label
            if option.group and len(answer) <= LONGEST_KEY:
                answer = f"{option.group}: {answer}"
        case Allocate():
            counts = [f"{_option(prompt.options, key).label} {n}" for key, n in value.items()]
            if len(counts) > 3:
                counts[2:] = [say("{count} more", count=len(counts) - 2)]
            answer = ", ".join(counts) or say("None")
        case Number():
            answer = str(value)
        case Notice():
            answer = say("OK")
        case _:
            assert_never(prompt)
    return Words(answer, f"{answer} ({(prompt.short or prompt.text).rstrip('.:')})")


def random_throw(prompt: Roll, rng: random.Random) -> list[list[int]]:
    """Fair dice, as many as each side may throw."""
    return [[int(rng.random() * 6) + 1 for _ in range(dice.max)] for dice in prompt.dice]


def random_answer(prompt: Prompt, rng: random.Random) -> Value:
    """Any legal value can come up."""
    match prompt:
        case Choice():
            return rng.choice(prompt.options).id
        case Number():
            return rng.randint(prompt.min, prompt.max)
        case Roll():
            if rng.random() < 0.25:
                return rng.choice(prompt.options).id
            return [
                [rng.randint(1, 6) for _ in range(rng.randint(d.min, d.max))] for d in prompt.dice
            ]
        case Allocate(level=True):
            first = rng.choice(prompt.options)
            count = rng.randint(max(1, prompt.min), min(prompt.max, first.max or 0))
            tied = [o for o in prompt.options if count <= (o.max or 0) and rng.random() < 0.15]
            return {option.id: count for option in (first, *tied)}
        case Allocate():
            room = {option.id: option.max or 0 for option in prompt.options}
            left = rng.randint(prompt.min, min(prompt.max, sum(room.values())))
            counts: dict[str, int] = {}
            while left:
                key = rng.choice([key for key in room if room[key] > counts.get(key, 0)])
                more = rng.randint(1, min(left, room[key] - counts.get(key, 0)))
                counts[key] = counts.get(key, 0) + more
                left -= more
            return counts
        case Notice():
            return None
        case _:
            assert_never(prompt)
