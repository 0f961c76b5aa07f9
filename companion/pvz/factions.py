"""The two factions, the neutral gnomes, and their dice."""

from companion.kit.language import marked

PLANTS = marked("Plants")
ZOMBIES = marked("Zombies")
GNOMES = marked("Gnomes")
FACTIONS = (PLANTS, ZOMBIES)
"""In order of seating."""
SIDES = (*FACTIONS, GNOMES)

DICE_COLOURS = {PLANTS: "green", ZOMBIES: "grey"}
"""P1: each faction keeps its colour, whoever attacks."""


def enemy_of(faction: str) -> str:
    return ZOMBIES if faction == PLANTS else PLANTS
