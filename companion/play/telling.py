"""Putting a step, or a scene of it, into words: its headline, its throw and its bulletin."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from msgspec.structs import replace

from companion.kit.answers import checked, described
from companion.kit.errors import Refused
from companion.kit.events import (
    Answered,
    BattleEnded,
    Clash,
    Corrected,
    Event,
    Log,
    Reasoned,
    Thrown,
    spoken,
)
from companion.kit.game import Game
from companion.kit.language import say, translated
from companion.kit.news import MOST_LINES, Told, Weight, bulletin_of, headline_of
from companion.kit.prompts import Prompt
from companion.kit.state import State
from companion.kit.words import Words
from companion.play.view import Entry, Hand, Scene, Throw
from companion.saves.records import Given, Record

RealDice: TypeAlias = Sequence[tuple[str, int]]
"""The colour and face of each."""


def entry_of(
    game: Game[Any],
    record: Record,
    before: State | None = None,
    asked: Prompt | None = None,
    heard: Collection[str] = (),
) -> Entry:
    """What was given is worded by the state `before`, whose prompt the caller may have at hand.

    The voice says nothing that it has just `heard`.
    """
    log = game.load_events(bytes(record.events))
    events = [_with_words(game, event, before) for event in spoken(log)]
    told = [Told(game.news(event), game.say(event)) for event in events]
    given = record.given
    if not given.words.short:
        given = replace(given, words=_given_words(game, given, log, told, before, asked))
    lines = [
        each.words for event, each in zip(events, told, strict=True) if type(event) is not Thrown
    ]
    all_of_it = _scene(game, record.given.dice, events, told, record.step, heard, MOST_LINES)
    return Entry(
        record.step,
        record.round,
        given,
        lines,
        all_of_it.throw,
        all_of_it.headline,
        all_of_it.bulletin,
        all_of_it.sound,
        big=all_of_it.big,
    )


def _with_words(game: Game[Any], event: Event, before: State | None) -> Event:
    if not (isinstance(event, Corrected) and event.values and before):
        return event
    fixes = {fix.path: fix for fix in game.fixes(before)}
    return Corrected(
        [fixes[path].described(value) for path, value in event.values if path in fixes]
    )


def _given_words(
    game: Game[Any],
    given: Given,
    log: Log,
    told: Sequence[Told],
    before: State | None,
    asked: Prompt | None,
) -> Words:
    if given.kind == "start":
        return Words(say("New game"), say("A new game of {game}", game=translated(game.title)))
    answer = next((event for event in log if isinstance(event, Answered)), None)
    if answer is None:
        return Words(told[0].words.short, told[0].words.full.rstrip("."))
    if prompt := asked or (before and game.prompt(before)):
        with suppress(Refused):  # A later release may ask that step another way.
            return described(prompt, checked(prompt, answer.value))
    return Words(say("An answer"), say("An answer"))


def scene_of(game: Game[Any], dice: RealDice, log: Log, step: int, heard: Collection[str]) -> Scene:
    """Without its lines."""
    events = spoken(log)
    told = [Told(game.news(event), game.say(event)) for event in events]
    reasons = (str(event.reason) for event in events if isinstance(event, Reasoned))
    return replace(
        _scene(game, dice, events, told, step, heard, 1),
        reason=next(reasons, ""),
        places=next((news.path for news, _ in reversed(told) if news.path), ()),
    )


def _scene(
    game: Game[Any],
    dice: RealDice,
    events: Log,
    told: Sequence[Told],
    step: int,
    heard: Collection[str],
    most_lines: int,
) -> Scene:
    throw, verdict = None, None
    if (at := _throw_shown(dice, events)) is not None:
        verdict = _verdict(events, told, at)
        throw = _throw(game, dice, events[at], events[verdict])
    news = _for_headline(events, told, verdict)
    headline = headline_of(news, most_lines)
    aloud = headline_of([each for each in news if not each.news.quiet], most_lines)
    sounding = [each.news for each in headline if each.news.sound]
    return Scene(
        (),
        [each.words for each in headline],
        throw,
        bulletin=bulletin_of(aloud, step, heard),
        sound=max(sounding, key=lambda news: (news.big, news.weight)).sound if sounding else "",
        big=any(each.news.big for each in headline),
    )


def _throw_shown(dice: RealDice, events: Log) -> int | None:
    """Where the real dice of this step are, or else the last that Shambler threw in it."""
    throws = [i for i, event in enumerate(events) if isinstance(event, Thrown | Clash)]
    if not throws:
        return None
    return throws[0] if dice else throws[-1]


def _verdict(events: Log, told: Sequence[Told], at: int) -> int:
    """Where a throw's verdict is. A card may be played between the two."""
    for i in range(at, len(events)):
        if i > at and isinstance(events[i], Thrown) and not _follows_a_card(told, i):
            break
        if told[i].news.weight == Weight.VERDICT:
            return i
    return min(at + 1, len(events) - 1)


def _follows_a_card(told: Sequence[Told], at: int) -> bool:
    return told[at - 1].news.weight == Weight.CARD


def _for_headline(events: Log, told: Sequence[Told], verdict: int | None) -> list[Told]:
    """Of a run of clashes only the one shown is news, and none where the battle's end says it."""
    if verdict is None:
        return list(told)
    was_asked = isinstance(events[0], Thrown)
    is_settled = not was_asked and any(isinstance(e, BattleEnded) for e in events[verdict:])
    news = []
    for i, (event, each) in enumerate(zip(events, told, strict=True)):
        if not isinstance(event, Clash) or (i == verdict and not is_settled):
            news.append(each)
    return news


def _throw(game: Game[Any], real: RealDice, thrown: Event, verdict: Event) -> Throw:
    if isinstance(thrown, Clash):
        return _battle_throw(game, thrown, [])
    assert isinstance(thrown, Thrown)
    dice = iter(real)
    sides = [[next(dice, ("", face)) for face in faces] for faces in thrown.faces]
    if isinstance(verdict, Clash):
        return _battle_throw(game, verdict, sides if real else [])
    hands = [
        Hand(game.side_name(side), faces, [colour for colour, _ in seen] if real else [])
        for side, faces, seen in zip(thrown.sides, thrown.faces, sides, strict=True)
    ]
    return Throw(hands, [], game.say(verdict))


def _battle_throw(game: Game[Any], clash: Clash, sides: Sequence[list[tuple[str, int]]]) -> Throw:
    colours = [[colour for colour, _ in sorted(dice, key=lambda die: -die[1])] for dice in sides]
    if [len(each) for each in colours] != [len(clash.attack), len(clash.defence)]:
        colours = [[], []]
    hands = [
        Hand(
            game.side_name(clash.attacker),
            clash.attack,
            colours[0],
            clash.attacker_lost,
            clash.attacker_left,
        ),
        Hand(
            game.side_name(clash.defender),
            clash.defence,
            colours[1],
            clash.defender_lost,
            clash.defender_left,
        ),
    ]
    pairs = zip(clash.attack, clash.defence, strict=False)
    return Throw(hands, [int(a + clash.attacker_wins_ties <= d) for a, d in pairs], game.say(clash))
