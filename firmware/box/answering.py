"""The screen for each of the five kinds of prompt."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from companion.kit.prompts import Allocate, Choice, Item, Notice, Number, Option, Prompt, Roll
from firmware.box.allocating import Allocating
from firmware.box.folding import Fold, folded
from firmware.box.layout import Line, Sheet, paragraphs, percent
from firmware.box.requests import Answer
from firmware.box.rolling import Rolling
from firmware.box.screens import MORE, Menu, Reader, Row, Screen, Spinner
from firmware.box.tray import TrayStatus


def screen_for(prompt: Prompt, tray: Callable[[], TrayStatus | None] = lambda: None) -> Screen:
    """A checklist comes before the question, unless a colon says that the question leads it in."""
    question = paragraphs(prompt.short or prompt.text)
    checklist = list(_checklist(prompt.checklist))
    if isinstance(prompt, Notice):
        return Reader(prompt.actor, [*question, *checklist], partial(Answer, None), under_news=True)
    asking = partial(_asking, prompt, Sheet(prompt.actor, percent(prompt.odds), question), tray)
    if not checklist:
        return asking()
    lead = question if question[0].text.endswith(":") else ()
    return Reader(prompt.actor, [*lead, *checklist], asking, under_news=True)


def _asking(
    prompt: Choice | Number | Allocate | Roll, heading: Sheet, tray: Callable[[], TrayStatus | None]
) -> Screen:
    match prompt:
        case Choice():
            return Menu(heading, _choices(prompt.options, prompt.default), prompt.default)
        case Number():
            return Spinner(heading, range(prompt.min, prompt.max + 1), prompt.default, Answer)
        case Allocate():
            return Allocating(prompt, heading)
        case Roll():
            return Rolling(prompt, heading, _choices(prompt.options, prompt.default), tray)


def _checklist(items: Sequence[Item]) -> Iterator[Line]:
    group = ""
    for item in items:
        if item.group and item.group != group:
            yield Line(item.group, "group")
        group = item.group
        yield Line(item.text)


def _choices(options: Sequence[Option], default: str | None) -> list[Row]:
    """A default that is folded away is also shown before its group, so that OK takes it."""
    rows = []
    for entry in folded(options):
        if isinstance(entry, Fold):
            rows += [_choice(option) for option in entry.options if option.id == default]
            rows.append(Row(entry, entry.name, partial(_unfolded, entry, default), MORE))
        else:
            rows.append(_choice(entry))
    return rows


def _choice(option: Option) -> Row:
    return Row(option.id, option.label, partial(Answer, option.id), percent(option.odds))


def _unfolded(fold: Fold, default: Hashable) -> Screen:
    return Menu(Sheet(fold.name), [_choice(option) for option in fold.options], default)
