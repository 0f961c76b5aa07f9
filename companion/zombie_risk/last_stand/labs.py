"""The labs, and the armies that Last stand gives. None of it needs a count of armies."""

from collections.abc import Sequence

from companion.kit.events import Log
from companion.kit.orders import Order
from companion.zombie_risk.last_stand.events import LabOpened
from companion.zombie_risk.last_stand.state import SCALES, Scale, Stand
from companion.zombie_risk.state import War

LABS, CURE = "labs", "cure"
"""The places where the cards of open labs lie, and those that gave a part of the cure."""


def lab_card(name: str) -> str:
    return f"card:{name}"


def stand_of(war: War) -> Stand:
    assert war.stand is not None
    return war.stand


def scale_of(war: War) -> Scale:
    return SCALES[len(war.players)]


def supply(war: War) -> dict[str, int]:
    """A turn's armies, by where they come from. Those of players who have left are shared out."""
    scale = scale_of(war)
    each = scale.supply + scale.rise * (war.round - 1)
    stayed = len(war.living)
    sources = {
        f"round {war.round}": each,
        "those who left": each * (len(war.players) - stayed) // stayed,
        "the airdrop": scale.airdrop * stand_of(war).airdrop,
    }
    return {source: armies for source, armies in sources.items() if armies}


def near_labs(war: War) -> set[str]:
    return {name for lab in stand_of(war).labs for name in (lab, *war.world.neighbours[lab])}


def open_to(war: War, player: str) -> list[str]:
    """Where a player may place armies: on their own land, or on a friend's in or beside a lab."""
    near = near_labs(war)
    return [
        name
        for name, territory in war.territories.items()
        if territory.owner == player or (territory.armies and name in near)
    ]


def may_fight_in(war: War, name: str) -> bool:
    """In the player's own land, or overrun land beside it. A correction can leave no holder."""
    territories = war.territories
    bases = war.world.neighbours[name] if territories[name].is_overrun else [name]
    return any(
        territories[base].armies and territories[base].owner in (war.turn, None) for base in bases
    )


def crowding(war: War, name: str, others: Sequence[str]) -> tuple[int, int]:
    """How many of the others are in the same player's home, and how many are next door."""
    continent = war.world.region_of()
    home = next(home for home in scale_of(war).homes if continent[name] in home)
    return (
        sum(continent[other] in home for other in others),
        sum(other in war.world.neighbours[name] for other in others),
    )


def open_labs(war: War, log: Log, but: str = "") -> None:
    """Draw labs until there are enough: overrun territories first, and spread among the homes."""
    stand = stand_of(war)

    def unfitness(name: str) -> tuple[object, ...]:
        territory = war.territories[name]
        return not territory.is_overrun, not territory.zombies, crowding(war, name, stand.labs)

    unused = [name for name in war.territories if name not in (*stand.labs, *stand.closed, but)]
    free = war.chance.by_lot(unused, "lab", war.round)
    while free and len(stand.labs) < scale_of(war).labs:
        lab = min(free, key=unfitness)
        free.remove(lab)
        stand.labs.append(lab)
        log += LabOpened(lab), Order("add", lab_card(lab), LABS)
