"""The few things that a story or a role can do. None needs a count of armies."""

from typing import Literal, NamedTuple, assert_never

from companion.kit.events import Log
from companion.zombie_risk.last_stand.events import PointsChanged, ZombiesKilled
from companion.zombie_risk.last_stand.goals import (
    drop_goal,
    goal_places,
    open_goals,
    stand_of,
)
from companion.zombie_risk.rules.figures import match_figures
from companion.zombie_risk.state import War
from companion.zombie_risk.steps.spread import put_zombies

Kind = Literal["armies", "later", "zombies", "kill", "outbreak", "points", "move"]


class Effect(NamedTuple):
    """| Kind | Does |
    |---|---|
    | `armies` | Changes the armies of `player`, or else of everyone, in this round |
    | `later` | Changes everyone's in the next round |
    | `zombies`, `kill` | Puts zombies on `place`, or takes them off |
    | `outbreak` | Changes the next outbreak |
    | `points` | Changes the points found |
    | `move` | Gives up the goal in `place`, for another |
    """

    kind: Kind
    number: int = 0
    place: str = ""
    player: str = ""


def killable(war: War, name: str, most: int) -> int:
    """No territory is ever left empty."""
    here = war.territories[name]
    return max(0, min(most, here.zombies - (not here.armies)))


def apply(war: War, effect: Effect, log: Log, by: str = "") -> None:
    """`by` is the role that does it."""
    stand, (kind, number, place, player) = stand_of(war), effect
    match kind:
        case "armies":
            for name in [player] if player else war.living:
                stand.extra[name] = stand.extra.get(name, 0) + number
        case "later":
            stand.owed += number
        case "zombies":
            put_zombies(war, place, number, "outbreak", log)
        case "kill":
            if killed := killable(war, place, number):
                war.territories[place].zombies -= killed
                log.append(ZombiesKilled(place, killed, by, player))
                match_figures(war, [place], log)
        case "outbreak":
            stand.brewing += number
        case "points":
            stand.found = max(0, min(stand.needed - 1, stand.found + number))
            log.append(PointsChanged(stand.found, stand.needed, war.rules.scenario))
        case "move":
            if goal := goal_places(war).get(place):
                drop_goal(war, goal, log)
                open_goals(war, log, but=place)
        case _:
            assert_never(kind)
