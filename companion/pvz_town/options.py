"""What the set-up screens offer."""

from typing import Annotated

from msgspec import Struct

from companion.kit.setup import Rule


class TownRules(Struct, frozen=True):
    tracking: Annotated[
        str,
        Rule(
            "Tracking",
            "Light needs no map: you throw, and Shambler calls the result. Full checks every move "
            "on a map. A game with a bot is always full.",
            {"light": "Light", "full": "Full"},
            main=True,
        ),
    ] = "light"
    map: Annotated[
        str,
        Rule(
            "Map",
            "For full tracking. Until you have entered the box's map, Shambler uses its own "
            "practice map, which you can print.",
            {"own": "Yours, if entered", "practice": "Practice map"},
        ),
    ] = "own"
    shambler_throws: Annotated[
        str,
        Rule(
            "Shambler's dice",
            "Which of a bot's invasions Shambler throws all the dice for. You can play no card "
            "in the middle of those.",
            {"never": "You throw them all", "gnomes": "It throws v gnomes", "always": "It throws"},
            changeable=True,
        ),
    ] = "never"
    show_odds: Annotated[
        bool, Rule("Show the odds", "Of each invasion, in full tracking.", changeable=True)
    ] = True

    @property
    def is_domination(self) -> bool:
        return False


class BasicRules(TownRules, frozen=True):
    scenario: Annotated[
        int,
        Rule("Scenario", "Which set-up to play.", {1: "Scenario 1", 2: "Scenario 2"}, main=True),
    ] = 1


class AdvancedRules(TownRules, frozen=True):
    goal: Annotated[
        str,
        Rule(
            "Goal",
            "Total Domination uses no objectives: play until one faction is gone.",
            {"objectives": "Three objectives", "domination": "Total Domination"},
            main=True,
        ),
    ] = "objectives"
    neutral: Annotated[
        int,
        Rule("Gnome territories", "How many start with 3 gnomes, besides the sites.", range(25)),
    ] = 12
    deal: Annotated[
        str,
        Rule(
            "Who deals",
            "In full tracking: who draws the wagons, objectives and gnome territories.",
            {"shambler": "Shambler", "table": "We draw and enter"},
        ),
    ] = "shambler"

    @property
    def is_domination(self) -> bool:
        return self.goal == "domination"
