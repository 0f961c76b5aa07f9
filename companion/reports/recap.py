"""The story of a game: the sides' strength over time, the turning battles, and luck."""

import math
from collections import defaultdict

from msgspec import Struct

from companion.kit.events import BattleEnded, Clash
from companion.kit.odds import throw_outcomes
from companion.play.table import Table
from companion.registry import find_game
from companion.reports.history import records_up_to

TURNING_BATTLES = 5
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


def recap(table: Table, saved_id: int) -> Recap:
    saved = table.store.saved(saved_id)
    game = find_game(saved.game, table.games)
    last_steps: dict[int, int] = {}
    battles: list[Turning] = []
    clashes: list[Clash] = []
    for record in records_up_to(table.store, saved_id, saved.step):
        # The step that begins a round is the first to show how the one before it ended.
        last_steps[max(last_steps, default=record.round)] = last_steps[record.round] = record.step
        for event in game.load_events(bytes(record.events)):
            if isinstance(event, Clash):
                clashes.append(event)
            elif isinstance(event, BattleEnded):
                battles.append(Turning(record.step, record.round, event, game.say(event).full))
    stride = len(last_steps) // MOST_POINTS + 1
    points = [
        Point(round_, game.strength(game.load(bytes(table.store.record(saved_id, step).state))))
        for round_, step in [*last_steps.items()][::-stride][::-1]
    ]
    turning = sorted(battles, key=lambda each: -weight(each.battle))[:TURNING_BATTLES]
    return Recap(points, sorted(turning, key=lambda each: each.step), luck(clashes))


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
