"""A horde that keeps winning earns a name from where it began. It changes no rule."""

from msgspec.structs import replace

from companion.kit.events import Log
from companion.zombie_risk.events import HordeDied, HordeNamed
from companion.zombie_risk.state import Streak, War

WINS_FOR_A_NAME = 3
MOST_NAMED = 2
"""At once. More would be names that nobody remembers."""


def follow(war: War, source: str, target: str) -> None:
    """The horde has moved. Where two meet, the one with a name, or the more wins, lives on."""
    if streak := war.streaks.pop(source, None):
        met = war.streaks.get(target, streak)
        war.streaks[target] = max(streak, met, key=lambda each: (each.is_named, each.wins))


def win(war: War, source: str, target: str, log: Log) -> None:
    streak = war.streaks.pop(source, Streak(source))
    names = [each.origin for each in war.streaks.values() if each.is_named]
    streak = replace(streak, wins=streak.wins + 1)
    has_room = len(names) < MOST_NAMED and streak.origin not in names
    if not streak.is_named and streak.wins >= WINS_FOR_A_NAME and has_room:
        streak = replace(streak, is_named=True)
        log.append(HordeNamed(streak.origin, target, streak.wins))
    war.streaks[target] = streak


def end(war: War, name: str, log: Log) -> None:
    """The horde that stood there has been beaten."""
    if (streak := war.streaks.pop(name, None)) and streak.is_named:
        log.append(HordeDied(streak.origin, name, streak.wins))
