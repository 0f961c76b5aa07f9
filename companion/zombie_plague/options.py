"""The choices at set-up, and the house rules."""

from typing import Annotated

from msgspec import Struct

from companion.kit.language import marked
from companion.kit.setup import Rule

MOST_SHEETS = 4
LENGTHS = {
    "house": {
        1: marked("About 20 minutes"),
        2: marked("About 40 minutes"),
        3: marked("About 60 minutes"),
        4: marked("About 70 minutes"),
    },
    "nightfall": {
        1: marked("About 10 minutes"),
        2: marked("About 20 minutes"),
        3: marked("About 25 minutes"),
        4: marked("About 30 minutes"),
    },
}
"""By number of humans, from tests/bench/plague.py."""


class Rules(Struct, frozen=True):
    zombie_players: Annotated[
        int,
        Rule(
            marked("Who plays zombies"),
            marked("The first player is always a human. Two zombie players take turns."),
            {0: marked("Shambler"), 1: marked("The last player"), 2: marked("The last two")},
            house=False,
        ),
    ] = 0
    horde: Annotated[
        str,
        Rule(
            marked("The zombies"),
            marked("Shambling zombies make for the nearest human. Cunning ones plan together."),
            {"shambling": marked("Shambling"), "cunning": marked("Cunning")},
            main=True,
            needs={"zombie_players": 0},
            changeable=True,
        ),
    ] = "shambling"
    cards: Annotated[
        str,
        Rule(
            marked("Search cards"),
            marked("Draw real cards and name them, or let Shambler hold the deck."),
            {"real": marked("Real cards"), "shambler": marked("Shambler draws")},
            house=False,
        ),
    ] = "real"
    sheets: Annotated[
        int,
        Rule(
            marked("Sheets of cards"),
            marked("A sheet has one of each of 18 cards."),
            range(1, MOST_SHEETS + 1),
        ),
    ] = 1
    starting_zombies: Annotated[
        int,
        Rule(
            marked("Zombies at start"),
            marked("How many stand on the far edge when the game begins."),
            {4: marked("4 for each human"), 2: marked("2 for each human")},
        ),
    ] = 4
    zombie_dice: Annotated[
        str,
        Rule(
            marked("Zombies' dice"),
            marked("Who throws when a zombie of Shambler's attacks."),
            {"table": marked("The table throws"), "shambler": marked("Shambler throws")},
            house=False,
            changeable=True,
        ),
    ] = "table"
    take_down: Annotated[
        bool,
        Rule(
            marked("Remove barricades"),
            marked("Our house rule: a human may take a barricade down for 1 AP."),
        ),
    ] = True
    shotgun: Annotated[
        str,
        Rule(
            marked("Shotgun lanes"),
            marked("Whether walls and furniture stop a shotgun."),
            {"stopped": marked("Walls stop them"), "all": marked("All 15 squares")},
        ),
    ] = "stopped"
    car: Annotated[
        str,
        Rule(
            marked("Car Keys"),
            marked(
                "The driver leaves alone, waits for everybody, or must throw a 6 before four "
                "zombies reach the car and turn them."
            ),
            {
                "alone": marked("Drive off alone"),
                "together": marked("Nobody left behind"),
                "stalls": marked("Starts on a 6"),
            },
        ),
    ] = "alone"
    how_boring: Annotated[
        bool,
        Rule(
            marked("How boring!"),
            marked(
                "A round with no attack, search or change of barricade wakes a zombie in an empty "
                "room."
            ),
        ),
    ] = False
    show_odds: Annotated[
        bool,
        Rule(
            marked("Show odds"),
            marked("The chance that an attack succeeds."),
            house=False,
            changeable=True,
        ),
    ] = True
    pieces: Annotated[
        str,
        Rule(
            marked("Zombie figures"),
            marked("A zombie far from every human can stay on the screen until it comes near."),
            {"front": marked("Only those near"), "all": marked("Every zombie")},
            house=False,
            changeable=True,
        ),
    ] = "front"
    goal: Annotated[
        str,
        Rule(
            marked("How long"),
            marked(
                "Nightfall is our own house rule: start indoors, and secure the house before dark."
            ),
            {"house": marked("The rulebook's game"), "nightfall": marked("Nightfall")},
            main=True,
            measured=LENGTHS,
            first=True,
        ),
    ] = "house"
