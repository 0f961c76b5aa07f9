"""The 18 cards of a sheet, and what each weapon does."""

from typing import NamedTuple


class Weapon(NamedTuple):
    kills_on: int
    """The lowest face that kills."""
    range: int = 1
    barrels: int = 0
    """For a firearm, the OOPS results that it takes to empty it."""
    spreads: bool = False


BARE_HANDS = "hands"
WEAPONS = {  # From worst to best.
    BARE_HANDS: Weapon(kills_on=6),
    "knife": Weapon(kills_on=6),
    "pistol": Weapon(kills_on=6, range=5, barrels=1),
    "bat": Weapon(kills_on=5),
    "hockey-stick": Weapon(kills_on=5),
    "rifle": Weapon(kills_on=6, range=10, barrels=1),
    "shotgun": Weapon(kills_on=6, range=5, barrels=1, spreads=True),
    "double-barrel": Weapon(kills_on=6, range=5, barrels=2, spreads=True),
    "chainsaw": Weapon(kills_on=3),
}
ITEMS = ("ammo", "med-pak", "power-drink", "car-keys")
EVENT_CARDS = ("surprise", "stench", "dead-resident", "smash", "lucky", "eureka")
CARDS = (
    "knife", "bat", "hockey-stick", "chainsaw", "pistol", "rifle", "shotgun", "double-barrel",
    *ITEMS, *EVENT_CARDS,
)  # fmt: skip


def used_as(weapon: str, loads: int) -> str:
    """An empty pistol is useless, and any other empty firearm is a bat."""
    if loads or not WEAPONS[weapon].barrels:
        return weapon
    return BARE_HANDS if weapon == "pistol" else "bat"


def kill_chance(weapon: str) -> float:
    """Of one attack. L7: bare hands need the 6 twice."""
    return 1 / 36 if weapon == BARE_HANDS else (7 - WEAPONS[weapon].kills_on) / 6


def rank(weapon: str) -> int:
    return list(WEAPONS).index(weapon)
