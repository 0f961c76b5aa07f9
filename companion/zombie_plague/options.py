"""The choices at set-up, and the house rules."""

from typing import Annotated

from msgspec import Struct

from companion.kit.setup import Rule

MOST_SHEETS = 4
NIGHTFALL_MEASURED = {
    humans: f"Bots win {share}% of games, in about {rounds} rounds"
    for humans, share, rounds in ((1, 46, 16), (2, 49, 17), (3, 52, 14), (4, 47, 19))
}
"""From tests/bench/plague.py."""


class Rules(Struct, frozen=True):
    zombie_players: Annotated[
        int,
        Rule(
            "Who plays zombies",
            "The first player is always a human. Two zombie players take alternate turns.",
            {0: "Shambler", 1: "The last player", 2: "The last two"},
            main=True,
        ),
    ] = 0
    horde: Annotated[
        str,
        Rule(
            "Shambler's horde",
            "Shambling zombies make for the nearest human. Cunning ones plan together.",
            {"shambling": "Shambling", "cunning": "Cunning"},
            main=True,
            needs={"zombie_players": 0},
            changeable=True,
        ),
    ] = "shambling"
    cards: Annotated[
        str,
        Rule(
            "Search cards",
            "Draw real cards and name them, or let Shambler hold the deck.",
            {"real": "Real cards", "shambler": "Shambler draws"},
            main=True,
        ),
    ] = "real"
    sheets: Annotated[
        int,
        Rule("Sheets of cards", "A sheet has one of each of 18 cards.", range(1, MOST_SHEETS + 1)),
    ] = 1
    starting_zombies: Annotated[
        int,
        Rule(
            "Zombies at start",
            "How many stand on the far edge when the game begins.",
            {4: "4 for each human", 2: "2 for each human"},
        ),
    ] = 4
    zombie_dice: Annotated[
        str,
        Rule(
            "Zombies' dice",
            "Who throws when a zombie of Shambler's attacks.",
            {"table": "The table throws", "shambler": "Shambler throws"},
            changeable=True,
        ),
    ] = "table"
    take_down: Annotated[
        bool, Rule("Remove barricades", "A human may take a barricade down for 1 AP.")
    ] = True
    shotgun: Annotated[
        str,
        Rule(
            "Shotgun lanes",
            "Whether each of a shotgun's three lanes stops at its first wall or obstacle.",
            {"stopped": "Walls stop them", "all": "All 15 squares"},
        ),
    ] = "stopped"
    car: Annotated[
        str,
        Rule(
            "Car Keys",
            "The driver may leave alone, must wait for every human, or needs a 6 to start the car.",
            {
                "alone": "Drive off alone",
                "together": "Nobody left behind",
                "stalls": "Starts on a 6",
            },
        ),
    ] = "alone"
    how_boring: Annotated[
        bool,
        Rule(
            "How boring!",
            "A round with no attack, search or change of barricade puts a zombie in the house.",
        ),
    ] = False
    show_odds: Annotated[
        bool, Rule("Show odds", "The chance that an attack succeeds.", changeable=True)
    ] = True
    pieces: Annotated[
        str,
        Rule(
            "Zombie figures",
            "A zombie far from every human can stay on the screens until it comes near.",
            {"all": "Every zombie", "front": "Only those near"},
            suggested="front",
            changeable=True,
        ),
    ] = "all"
    goal: Annotated[
        str,
        Rule(
            "Length of game",
            "Nightfall is our own house rule: start indoors, and secure the house before dark.",
            {"house": "The whole game", "nightfall": "Nightfall"},
            main=True,
            measured={"nightfall": NIGHTFALL_MEASURED},
        ),
    ] = "house"
