"""What the set-up screens offer."""

from typing import Annotated

from msgspec import Struct

from companion.kit.setup import Rule

MOST_IN_RESERVE = 99
_RESERVES = range(1, MOST_IN_RESERVE + 1)


class Rules(Struct, frozen=True):
    plant_reserve: Annotated[
        int, Rule("Plant reserve", "All the units that the Plants will have.", _RESERVES)
    ] = 30
    zombie_reserve: Annotated[
        int, Rule("Zombie reserve", "All the units that the Zombies will have.", _RESERVES)
    ] = 30
    lanes_to_breach: Annotated[
        int, Rule("Lanes to breach", "The Zombies must reach the porch in so many.", range(1, 6))
    ] = 1
    cards_a_turn: Annotated[
        int, Rule("Cards a turn", "Faction cards drawn as each turn ends.", range(5))
    ] = 1
    shambler_throws: Annotated[
        bool,
        Rule(
            "Shambler throws",
            "Shambler throws a bot's own dice, except in a ground attack.",
            changeable=True,
        ),
    ] = True
    show_odds: Annotated[
        bool, Rule("Show odds", "Show the chance that an attack succeeds.", changeable=True)
    ] = True
    bots_draw: Annotated[
        bool,
        Rule(
            "A bot always draws",
            "You draw its cards, and can name each as it turns up. Off: only once you have entered "
            "a power or an upgrade that it could use.",
            suggested=True,
            changeable=True,
        ),
    ] = False
