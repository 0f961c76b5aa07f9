"""What the set-up screens offer."""

from typing import Annotated

from msgspec import Struct

from companion.kit.language import marked
from companion.kit.setup import Preset, Rule

MOST_IN_RESERVE = 99
_RESERVES = range(1, MOST_IN_RESERVE + 1)


class Rules(Struct, frozen=True):
    plant_reserve: Annotated[
        int, Rule(marked("Plant reserve"), marked("All the units that the Plants get."), _RESERVES)
    ] = 30
    zombie_reserve: Annotated[
        int,
        Rule(marked("Zombie reserve"), marked("All the units that the Zombies get."), _RESERVES),
    ] = 30
    lanes_to_breach: Annotated[
        int,
        Rule(
            marked("Lanes to breach"),
            marked("The Zombies must reach the porch in so many."),
            range(1, 6),
        ),
    ] = 1
    cards_a_turn: Annotated[
        int, Rule(marked("Cards a turn"), marked("Cards drawn as each turn ends."), range(5))
    ] = 1
    shambler_throws: Annotated[
        bool,
        Rule(
            marked("Shambler throws"),
            marked("Shambler throws a bot's own dice, except in a ground attack."),
            changeable=True,
            house=False,
        ),
    ] = True
    show_odds: Annotated[
        bool,
        Rule(
            marked("Show the odds"),
            marked("Show the chance that an attack succeeds."),
            changeable=True,
            house=False,
        ),
    ] = True
    bots_draw: Annotated[
        bool,
        Rule(
            marked("A bot always draws"),
            marked(
                "You draw its cards, and can name each as it turns up. Off: only once you have "
                "entered a power or an upgrade that it could use."
            ),
            changeable=True,
            house=False,
        ),
    ] = True


PRESETS = (
    Preset(
        "as-written", marked("As written"), marked("30 units a side. The Zombies mostly win."), {}
    ),
    Preset("even", marked("Even"), marked("20 zombies: a close game."), {"zombie_reserve": 20}),
)
