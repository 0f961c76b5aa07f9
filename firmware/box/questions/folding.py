"""A prompt's options as rows. Long lists fold into their groups."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from companion.kit.language import say
from companion.kit.prompts import Choice, Option, Roll
from firmware.box.layout import MORE, Sheet, percent
from firmware.box.requests import Answer
from firmware.box.screens import Lit, Menu, Row, Screen

LONGEST_UNFOLDED = 7
END_GESTURE = "◂+▸"


class Fold(NamedTuple):
    name: str
    options: tuple[Option, ...]

    @property
    def ids(self) -> list[str]:
        return [option.id for option in self.options]


def suggested(prompt: Choice | Roll) -> Option | None:
    """The option that a screen may open on. No stray press may take a drastic one."""
    safe = (o for o in prompt.options if o.id == prompt.default and not o.drastic)
    return next(safe, None) if prompt.suggests else None


def folded(options: Sequence[Option]) -> list[Option | Fold]:
    """In the order given, with each group in the place of its first member.

    Rare ones come after the others, and the end of the turn last, as it has a gesture of its own.
    """
    ending = [option for option in options if option.ends_turn]
    usual = [option for option in options if not (option.rare or option.ends_turn)]
    rare = tuple(option for option in options if option.rare and not option.ends_turn)
    if not usual:
        return [*grouped(rare), *ending]
    others: Sequence[Option | Fold] = [Fold(say("Other answers"), rare)] if len(rare) > 1 else rare
    return [*grouped(usual), *others, *ending]


def grouped(options: Sequence[Option]) -> list[Option | Fold]:
    if len(options) <= LONGEST_UNFOLDED:
        return list(options)
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.group, []).append(option)
    if len(groups) == 1:
        return list(options)
    entries: list[Option | Fold] = []
    for option in options:
        members = groups[option.group]
        if not option.group or len(members) == 1:
            entries.append(option)
        elif option is members[0]:
            entries.append(Fold(option.group, tuple(members)))
    return entries


def lights(entry: Option | Fold) -> Lit:
    if isinstance(entry, Option):
        return Lit(entry.id, entry.group, entry.places)
    places = dict.fromkeys(place for option in entry.options for place in option.places[:1])
    return Lit(group=entry.name, places=tuple(places))


def choices(entries: Sequence[Option | Fold], default: Hashable = None) -> list[Row]:
    """A default that is folded away is also shown before its group, so that OK takes it."""
    rows = []
    for entry in entries:
        if isinstance(entry, Fold):
            rows += [choice(option, entry) for option in entry.options if option.id == default]
            opened = partial(_unfolded, entry, default)
            rows.append(Row(entry, entry.name, opened, MORE, lights=lights(entry)))
        else:
            rows.append(choice(entry))
    return rows


def choice(option: Option, lifted_from: Fold | None = None) -> Row:
    """Outside its group, one of several answers for a place needs the place's name."""
    label = option.label
    if lifted_from and sum(each.places == option.places for each in lifted_from.options) > 1:
        is_named = not option.places or option.group in label
        label = label if is_named else f"{option.group}: {label}"
    answer = partial(Answer, option.id)
    note = END_GESTURE if option.ends_turn else percent(option.odds)
    is_usual = not (option.at_hand or option.ends_turn)
    return Row(option.id, label, answer, note, lights=lights(option), is_usual=is_usual)


def _unfolded(fold: Fold, default: Hashable) -> Screen:
    return Menu(Sheet(fold.name), choices(grouped(fold.options), default), default)
