"""News: which of a step's events make its headline, and how the voice tells them."""

import itertools
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from companion.kit.chance import mixed
from companion.kit.language import listed, say, translated
from companion.kit.words import Words, sentence

__all__ = ["Fall", "News", "Sound", "Weight"]

MOST_LINES = 3
MOST_NAMED = 3
"""Of the events that share a line. Any others are counted."""

Sound: TypeAlias = Literal["", "outbreak", "loss", "held", "alarm", "card", "shot", "win", "doom"]


class Weight(IntEnum):
    """From WARNING up, an event always makes the headline. A DETAIL never does."""

    DETAIL = 0
    MOVE = 1
    NOTABLE = 2
    WARNING = 3
    CARD = 4
    LOSS = 5
    VERDICT = 6


class Fall(Struct, frozen=True):
    """A player is out of the game."""

    player: str
    to: str
    """Who put them out, or "" where nobody said."""


class News(Struct, frozen=True):
    weight: Weight = Weight.MOVE
    subject: str = ""
    """What it is about, such as "Ural". It displaces lighter news of the same subject."""
    several: str = ""
    """For the subjects of several such events on one line: `marked("{names} fall")`."""
    bulletins: tuple[str, ...] = ()
    """Ways for the voice to tell it, each in a sentence or two that say what happened."""
    sound: Sound = ""
    path: tuple[str, ...] = ()
    """For a move of Shambler's: the place or the path that a TV plays out."""
    fall: Fall | None = None
    close_call: bool = False
    """It nearly went the other way, so the recap tells it."""
    big: bool = False
    """One of the evening's big moments, which the TV and the speaker make the most of."""
    quiet: bool = False
    """The voice leaves it out."""
    topic: str = ""
    """The one of `Contract.topics` that explains it."""


class Told(NamedTuple):
    news: News
    words: Words


def headline_of(told: Sequence[Told], most: int = MOST_LINES) -> list[Told]:
    """At most so many lines, or MOST_LINES of those that always make it, as they happened."""
    heaviest = {
        each.news.subject: each.news.weight for each in sorted(told, key=lambda t: t.news.weight)
    }
    lines = [
        [each]
        for each in dict.fromkeys(told)
        if each.news.weight >= Weight.WARNING
        or (each.news.weight and not each.news.subject)
        or Weight.DETAIL < each.news.weight == heaviest[each.news.subject]
    ]
    if len(lines) > most:
        lines = _gathered(lines)
    while len(lines) > most:
        lightest = min(range(len(lines)), key=lambda i: _weight(lines[i]))
        if _weight(lines[lightest]) < Weight.WARNING:
            del lines[lightest]
        elif len(lines) <= MOST_LINES:
            break
        else:
            first, second = min(
                itertools.combinations(range(len(lines)), 2),
                key=lambda pair: _cost_of_sharing(lines[pair[0]], lines[pair[1]]),
            )
            lines[first] += lines.pop(second)
    return [_line(events) for events in lines]


def bulletin_of(headline: Sequence[Told], step: int, heard: Collection[str] = ()) -> list[str]:
    """A sentence for each line, but for one whose every way of telling has just been heard."""
    bulletin: list[str] = []
    for news, words in headline:
        ways = news.bulletins or (sentence(words.short),)
        if fresh := [way for way in ways if way not in heard and way not in bulletin]:
            bulletin.append(fresh[mixed(step, words.full) % len(fresh)])
    return bulletin


def _weight(events: Sequence[Told]) -> Weight:
    return max(each.news.weight for each in events)


def _cost_of_sharing(one: Sequence[Told], other: Sequence[Told]) -> tuple[int, ...]:
    """Lines of one weight share first, the lighter before the heavier, and big moments last."""
    weights = _weight(one), _weight(other)
    has_big = any(each.news.big for each in (*one, *other))
    return has_big, weights[0] != weights[1], max(weights), len(one) + len(other)


def _gathered(lines: Sequence[list[Told]]) -> list[list[Told]]:
    """Events with the same words for several share a line."""
    groups: dict[object, list[Told]] = {}
    for number, line in enumerate(lines):
        groups.setdefault(line[0].news.several or number, []).extend(line)
    return [*groups.values()]


def _line(events: Sequence[Told]) -> Told:
    if len(events) == 1:
        return events[0]
    parts = []
    for _, kind in itertools.groupby(
        sorted(events, key=lambda each: -each.news.weight), lambda each: each.news.weight
    ):
        alike = [_alike(group) for group in _gathered([[each] for each in kind])]
        more = len(alike) - MOST_NAMED
        parts += alike[:MOST_NAMED] + ([say("{count} more", count=more)] if more > 0 else [])
    text = "; ".join(parts)
    heaviest = max((each.news for each in events), key=lambda news: news.weight)
    big = any(each.news.big for each in events)
    return Told(News(heaviest.weight, sound=heaviest.sound, big=big), Words(text, sentence(text)))


def _alike(events: Sequence[Told]) -> str:
    subjects = list(dict.fromkeys(each.news.subject for each in events))
    if len(subjects) == 1:
        return events[-1].words.short
    if len(subjects) > MOST_NAMED:
        subjects[MOST_NAMED - 1 :] = [say("{count} more", count=len(subjects) - MOST_NAMED + 1)]
    return translated(events[0].news.several).format(names=listed(subjects))
