"""The two factions, the neutral gnomes, and their dice."""

from companion.kit.words import counted

PLANTS = "Plants"
ZOMBIES = "Zombies"
GNOMES = "Gnomes"
FACTIONS = (PLANTS, ZOMBIES)
"""In order of seating."""

DICE_COLOURS = {PLANTS: "green", ZOMBIES: "grey"}
"""P1: each faction keeps its colour, whoever attacks."""

CREDIT = (
    "Risk: Plants vs. Zombies is published by USAopoly. Risk belongs to Hasbro, and Plants vs. "
    "Zombies to Electronic Arts. Shambler is unofficial, and you need the boxed game."
)


def enemy_of(faction: str) -> str:
    return ZOMBIES if faction == PLANTS else PLANTS


def pieces(side: str, units: int) -> str:
    """ "1 plant", "3 gnomes"."""
    return counted(units, side.lower().removesuffix("s"))
