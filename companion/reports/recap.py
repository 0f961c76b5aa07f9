"""The story of a game: the sides' strength over time, who fell, the close battles, and luck."""

import math
from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from companion.kit.events import BattleEnded, Clash, SeatChanged
from companion.kit.odds import throw_outcomes
from companion.play.table import Table

__all__ = ["CloseCall", "Fell", "Luck", "Point", "Recap", "Turning", "luck", "recap", "weight"]

TURNING_BATTLES = 5
ROUT = 0.85
"""A side with a better chance than this should win, so only its losing is worth telling."""
MOST_POINTS = 120
MOST_DICE = 6


class Point(Struct, frozen=True):
    round: int
    strength: dict[str, int]
    """At the end of that round. A side whose pieces are not tracked is left out."""


class Turning(Struct, frozen=True):
    step: int
    round: int
    battle: BattleEnded
    text: str


class Fell(Struct, frozen=True):
    step: int
    round: int
    player: str
    to: str
    """Who put them out, or "" where nobody said."""
    text: str


class CloseCall(Struct, frozen=True):
    step: int
    round: int
    text: str


class Luck(Struct):
    side: str
    throws: int = 0
    won: int = 0
    """Pairs of dice won."""
    expected: float = 0.0
    """The pairs that the same throws win on average."""
    variance: float = 0.0
    verdict: str = ""


class Recap(Struct, frozen=True):
    points: list[Point]
    battles: list[Turning]
    luck: list[Luck]
    """The luckiest first."""
    falls: list[Fell] = []
    colours: dict[str, str] = {}
    """The name of each side's colour."""
    note: str = ""
    """What the points leave out."""
    close_calls: list[CloseCall] = []
    """The last few narrow escapes, in a game that has such things besides battles."""


def recap(table: Table, saved_id: int) -> Recap:
    """Everybody goes by the last name that their seat had."""
    read = table.saved_game(saved_id)
    game, last = read.game, read.state(read.saved.step)
    seats = {seat.name: seat.id for seat in read.state(next(read.played()).step).seats}

    def last_name(name: str) -> str:
        return last.seat_with_id(seats[name]).name if name in seats else name

    last_steps: dict[int, int] = {}
    battles: list[Turning] = []
    clashes: list[Clash] = []
    falls: list[Fell] = []
    close_calls: list[CloseCall] = []
    for record in read.played():
        began = max(last_steps, default=record.round)
        # The step that begins a round is the first to show how the one before it ended.
        last_steps[began] = last_steps[record.round] = record.step
        for event in game.load_events(bytes(record.events)):
            if isinstance(event, SeatChanged):
                seats[event.after.name] = event.after.id
            elif isinstance(event, Clash | BattleEnded):
                sides = last_name(event.attacker), last_name(event.defender)
                event = replace(event, attacker=sides[0], defender=sides[1])
            if isinstance(event, Clash):
                clashes.append(event)
            elif isinstance(event, BattleEnded) and was_close(event):
                battles.append(Turning(record.step, began, event, game.say(event).full))
            news = game.news(event)
            if news.close_call:
                close_calls.append(CloseCall(record.step, began, game.say(event).full))
            if fall := news.fall:
                who = last_name(fall.player), last_name(fall.to)
                falls.append(Fell(record.step, began, *who, game.say(event).full))
    points = []
    for round_, step in [*last_steps.items()][:: -(len(last_steps) // MOST_POINTS + 1)][::-1]:
        state = read.state(step)
        names = {seat.name: last.seat_with_id(seat.id).name for seat in state.seats}
        points.append(Point(round_, {names.get(k, k): n for k, n in game.strength(state).items()}))
    turning = sorted(battles, key=lambda each: -weight(each.battle))[:TURNING_BATTLES]
    return Recap(
        points,
        sorted(turning, key=lambda each: each.step),
        [side for side in luck(clashes) if side.side not in game.unnamed_sides],
        falls,
        {**game.side_colours, **{seat.name: seat.colour for seat in last.seats}},
        game.strength_note(last.rules),
        close_calls[-TURNING_BATTLES:],
    )


def was_close(battle: BattleEnded) -> bool:
    """It could have gone either way and cost both sides, or it went against the odds.

    Where the odds are not known, the two sides' losses must be alike.
    """
    fewer, more = sorted((battle.attacker_lost, battle.defender_lost))
    if battle.odds is None:
        return fewer > 1 and 2 * fewer >= more
    if battle.odds > ROUT:
        return not battle.won and battle.attacker_lost > max(2, battle.defender_lost)
    return battle.won if battle.odds < 1 - ROUT else fewer > 0


def weight(battle: BattleEnded) -> float:
    """The pieces that it cost, counted up to four times over for an upset."""
    expected = 0.5 if battle.odds is None else battle.odds
    return (battle.attacker_lost + battle.defender_lost) * (1 + 3 * abs(battle.won - expected))


def luck(clashes: list[Clash]) -> list[Luck]:
    """Each side's dice against the exact odds of the throws that it made and faced."""
    sides: dict[str, Luck] = defaultdict(lambda: Luck(""))
    for clash in clashes:
        dice = len(clash.attack), len(clash.defence)
        if not 0 < min(dice) <= max(dice) <= MOST_DICE:
            continue
        outcomes = throw_outcomes(*dice, clash.attacker_wins_ties)
        mean = sum(killed * chance for _, killed, chance in outcomes)
        variance = sum((killed - mean) ** 2 * chance for _, killed, chance in outcomes)
        for name, won, expected in (
            (clash.attacker, clash.defender_lost, mean),
            (clash.defender, clash.attacker_lost, min(dice) - mean),
        ):
            side = sides[name]
            side.side = name
            side.throws += 1
            side.won += won
            side.expected += expected
            side.variance += variance
    for side in sides.values():
        side.verdict = _verdict((side.won - side.expected) / math.sqrt(side.variance))
    return sorted(sides.values(), key=lambda side: side.expected - side.won)


def _verdict(deviations: float) -> str:
    if abs(deviations) < 1:
        return "about even"
    return ("very " if abs(deviations) >= 2 else "") + ("lucky" if deviations > 0 else "unlucky")
