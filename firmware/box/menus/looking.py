"""Screens that only tell: the status, the forecast, the rules of a step, and what has happened."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.kit.corrections import Fix
from companion.kit.game import Game
from companion.kit.language import say, say_count
from companion.kit.prompts import Item, Meter, Option, Prompt
from companion.kit.topics import Topic
from companion.play.view import View
from companion.saves.records import Saved
from firmware.box.joining import Address
from firmware.box.layout import COLUMNS, MORE, Line, Sheet, paged, paragraphs
from firmware.box.questions.folding import Fold, grouped
from firmware.box.requests import Teach
from firmware.box.screens import Menu, Reader, Row, Screen

WORST_THREATS = 3
FORECAST_PAGES = 3
SHORTEST_BAR, LONGEST_BAR = 3, 6


@dataclass(frozen=True)
class Lookups:
    """What the screens may look up beyond the view. None of it changes anything."""

    games: Mapping[str, Game[Any]]
    fixes: Callable[[], Sequence[Fix]]
    saved_games: Callable[[], Sequence[Saved]]
    forecast: Callable[[str | None], Sequence[Item]]
    forecast_places: Callable[[], Sequence[str]]
    address: Callable[[], Address]
    is_entered: Callable[[str], bool] = lambda _: False
    """Whether the owner has entered the file of this name."""
    extras: Callable[[], Sequence[Row]] = tuple
    """Rows that other parts of the box add to the menu, such as the network's."""


def status(view: View, look: Lookups) -> Screen:
    text = _meters(view.meters) or [*paragraphs(view.goal)]
    if view.belongings:
        is_seated = view.prompt and any(view.prompt.actor == each.name for each in view.players)
        whose = view.prompt.actor if view.prompt and is_seated else view.turn
        text += [Line(whose, "group"), *paragraphs(*view.belongings)]
    if threats := look.forecast(None)[:WORST_THREATS]:
        text += [Line(say("Worst threats"), "group"), *_in_short(threats)]
    return Reader(say("Round {round}", round=view.round) if view.round else say("Set-up"), text)


def _meters(meters: Sequence[Meter]) -> list[Line]:
    """Each has a bar, where its words leave room for one."""
    lines = []
    for meter in meters:
        figures = f"{meter.value}/{meter.most}"
        width = min(LONGEST_BAR, COLUMNS - len(f"{meter.label}  {figures}"))
        full = max(0, min(width, width * meter.value // max(1, meter.most)))
        bar = f" {'█' * full}{'░' * (width - full)}" if width >= SHORTEST_BAR else ""
        lines.append(Line(f"{meter.label} {figures}".ljust(COLUMNS - len(bar)) + bar))
    return lines


def _in_short(items: Sequence[Item]) -> tuple[Line, ...]:
    return paragraphs(*(item.short or item.text for item in items))


def forecast(items: Sequence[Item]) -> Screen:
    """The worst come first, so the least are only counted where the pages are full."""
    text = _in_short(items)
    for lesser in range(1, len(items)):
        if len(paged(text)) <= FORECAST_PAGES:
            break
        counted = say_count("And {count} lesser threat.", "And {count} lesser threats.", lesser)
        text = (*_in_short(items[:-lesser]), Line(counted))
    return Reader(say("Forecast"), text)


def help_rows(view: View, look: Lookups) -> Iterator[Row]:
    if view.prompt:
        yield Row("step", say("Explain this step"), partial(_explained, view, view.prompt))
    if any(entry.lines for entry in view.recent):
        yield Row("history", say("What just happened"), partial(_history, view))
    if places := look.forecast_places():
        yield Row("place", say("Is a place safe?"), partial(_places, view, places, look), MORE)
    if view.game and (topics := look.games[view.game].topics(view.options)):
        asked = view.prompt.topics[:1] if view.prompt else ()
        yield Row("rules", say("The rules"), partial(_rules, topics, *asked), MORE)
    if view.prompt:
        label = say("Stop teaching us") if view.teaching else say("Teach us")
        yield Row("teach", label, partial(Teach, not view.teaching))


def _rules(topics: Sequence[Topic], likely: str = "") -> Screen:
    rows = [
        Row(each.id, each.title, partial(Reader, each.title, paragraphs(each.text, each.more)))
        for each in topics
    ]
    return Menu(Sheet(say("The rules")), rows, likely)


def _places(view: View, places: Sequence[str], look: Lookups) -> Screen:
    groups = {fix.place: fix.group for fix in look.fixes()}
    name = look.games[view.game or ""].place_name
    options = [Option(place, name(place), groups.get(place, "")) for place in places]

    def told(option: Option) -> Screen:
        return Reader(option.label, _reasoned(look.forecast(option.id)))

    def row(entry: Option | Fold) -> Row:
        if isinstance(entry, Option):
            return Row(entry.id, entry.label, partial(told, entry))
        opened = partial(Menu, Sheet(entry.name), [*map(row, entry.options)])
        return Row(entry.name, entry.name, opened, MORE)

    return Menu(Sheet(say("Which place?")), [*map(row, grouped(options))])


def _reasoned(items: Sequence[Item]) -> tuple[Line, ...]:
    return paragraphs(*(words for item in items for words in (item.text, item.reason)))


def _explained(view: View, prompt: Prompt) -> Screen:
    reasons = paragraphs(*dict.fromkeys(scene.reason for scene in view.scenes[view.scenes_done :]))
    asked = paragraphs(prompt.text, view.reminder, view.goal)
    return Reader(say("This step"), [*_reasoned(prompt.checklist), *reasons, *asked])


def _history(view: View) -> Screen:
    """The newest step first, as that is the one in doubt."""
    text = []
    for entry in reversed(view.recent):
        text += [Line(entry.given.words.short, "group"), *(Line(w.full) for w in entry.lines)]
    return Reader(say("Newest first"), text)


def fault_report(faults: Mapping[str, str]) -> Screen:
    return Reader(say("What is wrong"), paragraphs(*faults.values()))
