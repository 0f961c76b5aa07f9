"""The screen for each of the five kinds of prompt."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import assert_never

from companion.kit.prompts import Allocate, Choice, Item, Notice, Number, Option, Prompt, Roll
from firmware.box.layout import LINES, Line, Sheet, height, paragraphs, percent
from firmware.box.questions.allocate import Allocating
from firmware.box.questions.folding import PICK_ONE, Fold, folded, grouped
from firmware.box.questions.roll import Rolling
from firmware.box.requests import Answer
from firmware.box.screens import MORE, Menu, Reader, Row, Screen, Spinner
from firmware.box.tray import TrayStatus

ON_THE_BOARD = "On the board"
PUT_BACK = "Put back"
NEWS_LINES = 2
"""Left free for the headline above the first page of a checklist."""


def screen_for(
    prompt: Prompt,
    tray: Callable[[], TrayStatus | None] = lambda: None,
    put_back: Sequence[Item] | None = None,
) -> Screen:
    """What to do on the real board comes first, on pages of its own unless it is very short."""
    question = paragraphs(prompt.short or prompt.text)
    checklist = prompt.checklist if put_back is None else put_back
    title = ON_THE_BOARD if put_back is None else PUT_BACK
    lines = list(checklist_lines(checklist))
    if isinstance(prompt, Notice):
        text = [*lines, *question] if put_back else [*question, *lines]
        return Reader(title if put_back else prompt.actor, text, partial(Answer, None), 1)
    brief = paragraphs(*(item.short or item.text for item in checklist))
    is_in_sight = not put_back and not isinstance(prompt, Number)
    says_to_throw = isinstance(prompt, Roll) and prompt.default is None
    if is_in_sight and height([*brief, *question]) + says_to_throw <= LINES - NEWS_LINES:
        question, lines = (*brief, *question), []
    asking = partial(_asking, prompt, Sheet(prompt.actor, percent(prompt.odds), question), tray)
    return Reader(title, lines, asking, NEWS_LINES) if lines else asking()


def checklist_lines(items: Sequence[Item]) -> Iterator[Line]:
    """A group is named only where its items do not say their place themselves."""
    group = ""
    for item in items:
        if item.group and item.group != group and not item.changes:
            yield Line(item.group, "group")
        group = item.group
        yield Line(item.short or item.text)


def _asking(
    prompt: Choice | Number | Allocate | Roll, heading: Sheet, tray: Callable[[], TrayStatus | None]
) -> Screen:
    match prompt:
        case Choice():
            default = next(option for option in prompt.options if option.id == prompt.default)
            if prompt.suggests and not default.drastic:
                return Menu(heading, _choices(folded(prompt.options), default.id), default.id)
            unpicked = Row(PICK_ONE, "Pick one:", lambda: None)
            return Menu(heading, [unpicked, *_choices(folded(prompt.options), None)])
        case Number():
            start = prompt.default if prompt.suggests else None
            return Spinner(heading, range(prompt.min, prompt.max + 1), start, Answer)
        case Allocate():
            return Allocating(prompt, heading)
        case Roll():
            return Rolling(prompt, heading, _choices(folded(prompt.options), prompt.default), tray)
        case _:
            assert_never(prompt)


def _choices(entries: Sequence[Option | Fold], default: Hashable) -> list[Row]:
    """A default that is folded away is also shown before its group, so that OK takes it."""
    rows = []
    for entry in entries:
        if isinstance(entry, Fold):
            rows += [_choice(option, entry) for option in entry.options if option.id == default]
            rows.append(Row(entry, entry.name, partial(_unfolded, entry, default), MORE))
        else:
            rows.append(_choice(entry))
    return rows


def _choice(option: Option, lifted_from: Fold | None = None) -> Row:
    """Outside its group, one of several answers for a place needs the place's name."""
    label = option.label
    if lifted_from and sum(each.places == option.places for each in lifted_from.options) > 1:
        is_named = not option.places or option.group in label
        label = label if is_named else f"{option.group}: {label}"
    return Row(option.id, label, partial(Answer, option.id), percent(option.odds))


def _unfolded(fold: Fold, default: Hashable) -> Screen:
    return Menu(Sheet(fold.name), _choices(grouped(fold.options), default), default)
