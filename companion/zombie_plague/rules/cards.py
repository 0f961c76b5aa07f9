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
CARDS = {
    "knife": "Kitchen Knife",
    "bat": "Baseball Bat",
    "hockey-stick": "Hockey Stick",
    "chainsaw": "Chainsaw",
    "pistol": "Pistol",
    "rifle": "Rifle",
    "shotgun": "Shotgun",
    "double-barrel": "Double Barrel",
    "ammo": "Ammo",
    "med-pak": "Med-Pak",
    "power-drink": "Power Drink",
    "car-keys": "Car Keys",
    "surprise": "SURPRISE!!",
    "stench": "Stench of Fear",
    "dead-resident": "Dead Resident",
    "smash": "Smash!",
    "lucky": "Lucky Coincidence",
    "eureka": "Eureka!!",
}
NAMES = {BARE_HANDS: "Bare hands", **CARDS}
EFFECTS = {
    BARE_HANDS: "A 5 pushes and a 6 kills, if a second throw matches it",
    "knife": "A 5 pushes, a 6 kills",
    "bat": "A 5 or 6 kills",
    "hockey-stick": "A 5 or 6 kills",
    "chainsaw": "A 3 to 6 kills, a 1 wounds its bearer",
    "pistol": "Range 5. A 5 pushes, a 6 kills, a 1 empties it",
    "rifle": "Range 10. A 5 pushes, a 6 kills, a 1 leaves it a club",
    "shotgun": "Three lanes of 5. A 5 pushes, a 6 kills, a 1 leaves it a club",
    "double-barrel": "Three lanes of 5. A 5 pushes, a 6 kills, a second 1 leaves it a club",
    "ammo": "Reloads a firearm, or cancels its OOPS",
    "med-pak": "Spares the throw after a wound",
    "power-drink": "8 AP for one turn, if drunk at its start",
    "car-keys": "Spend 4 AP at a door of the car to escape",
    "surprise": "A bonus zombie appears, and whoever kills it draws a card",
    "stench": "The zombies have 4 AP each on their next turn",
    "dead-resident": "A bonus zombie appears in an empty room",
    "smash": "The zombies destroy a barricade",
    "lucky": "A free barricade, anywhere",
    "eureka": "Two more cards",
}


def kind_of(card: str) -> str:
    return "Weapon" if card in WEAPONS else "Item" if card in ITEMS else "Event"


def used_as(weapon: str, loads: int) -> str:
    """An empty pistol is useless, and any other empty firearm is a bat."""
    if loads or not WEAPONS[weapon].barrels:
        return weapon
    return BARE_HANDS if weapon == "pistol" else "bat"


def kill_chance(weapon: str) -> float:
    """Of one attack. L7: bare hands need the 6 twice."""
    return 1 / 36 if weapon == BARE_HANDS else (7 - WEAPONS[weapon].kills_on) / 6


def faces_that_count(weapon: str) -> str:
    if weapon == BARE_HANDS:
        return "bare hands need a 5 or 6 twice"
    lowest = WEAPONS[weapon].kills_on
    return "a 5 pushes, a 6 kills" if lowest == 6 else f"a {lowest} or more kills"


def rank(weapon: str) -> int:
    return list(WEAPONS).index(weapon)
