"""The orders that keep the real board as the state has it."""

from collections.abc import Iterable

from companion.kit.events import Log
from companion.kit.orders import Deed, Order
from companion.zombie_risk.state import War

ZOMBIE, ARMY, CARD = "zombie", "army", "card"
ALL_BUT_ONE = "all-but-one"
"""What an order `says` where a stack slides over whole."""
LAST_ARMIES = "last-armies"
"""What an order `says` where a territory falls to a horde's attack."""


def army_of(war: War, player: str | None) -> str:
    """Just `ARMY` for a holder whom Shambler does not know."""
    return f"{ARMY}:{war.seat(player).id}" if player and player in war.humans else ARMY


def deed_for(
    war: War, kind: str, player: str, *places: str, about: Iterable[str] = ()
) -> Deed | None:
    """None where armies and cards are counted, as their places then tell it all."""
    if war.level.counts_armies:
        return None
    seat = war.seat(player).id if player in war.humans else ""
    return war.new_deed(kind, seat, places, tuple(about))


def has_marker(war: War, name: str) -> bool:
    """Whether one figure stands for all the zombies in this territory."""
    if war.rules.pieces != "front":
        return war.rules.pieces == "markers"
    near = (war.territories[each] for each in (name, *war.world.neighbours[name]))
    return not any(territory.armies or territory.owner for territory in near)


def figures_wanted(war: War, name: str) -> int:
    zombies = war.territories[name].zombies
    return 1 if zombies > 1 and has_marker(war, name) else zombies


def match_figures(war: War, names: Iterable[str], log: Log, verdict: bool = False) -> None:
    """Order as many zombies on or off as each of these territories needs."""
    for name in names:
        territory, wanted = war.territories[name], figures_wanted(war, name)
        more, territory.figures = wanted - territory.figures, wanted
        if more > 0:
            log.append(Order("add", ZOMBIE, name, more, verdict=verdict))
        elif more and wanted == 1 and (territory.zombies > 1 or not verdict):
            log.append(Order("set", ZOMBIE, name, wanted))
        elif more:
            log.append(Order("remove", ZOMBIE, name, -more, verdict=verdict))


def slide_figures(war: War, source: str, target: str, log: Log, most: int | None = None) -> None:
    """Zombies have moved. Their figures go too, if the target needs any."""
    leaving, arriving = war.territories[source], war.territories[target]
    count = leaving.figures - 1 if most is None else min(most, leaving.figures - 1)
    if count > 0 and not has_marker(war, target):
        leaving.figures -= count
        arriving.figures += count
        says = ALL_BUT_ONE if leaving.figures == 1 < count else ""
        log.append(Order("move", ZOMBIE, source, count, (target,), says=says))
