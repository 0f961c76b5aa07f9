"""What the set-up screens offer."""

from typing import Annotated

from msgspec import Struct

from companion.kit.language import marked
from companion.kit.setup import Rule


class TownRules(Struct, frozen=True):
    tracking: Annotated[
        str,
        Rule(
            marked("Tracking"),
            marked(
                "Light needs no map: you throw, and Shambler calls the result. Full checks every "
                "move on a map. A game with a bot is always full."
            ),
            {"light": marked("Light"), "full": marked("Full")},
            house=False,
        ),
    ] = "light"
    map: Annotated[
        str,
        Rule(
            marked("Map"),
            marked(
                "For full tracking. Until you have traced the box's map, Shambler uses its own "
                "practice map, which you can print."
            ),
            {"own": marked("Yours, if traced"), "practice": marked("Practice map")},
            house=False,
        ),
    ] = "own"
    shambler_throws: Annotated[
        str,
        Rule(
            marked("Shambler's dice"),
            marked(
                "Which of a bot's invasions Shambler throws all the dice for. You can play no "
                "card in the middle of those."
            ),
            {
                "never": marked("You throw them all"),
                "gnomes": marked("It throws v gnomes"),
                "always": marked("It throws"),
            },
            changeable=True,
            house=False,
        ),
    ] = "never"
    show_odds: Annotated[
        bool,
        Rule(
            marked("Show the odds"),
            marked("Of each invasion, in full tracking."),
            changeable=True,
            house=False,
        ),
    ] = True

    @property
    def is_domination(self) -> bool:
        return False

    @property
    def scenario_number(self) -> int:
        """0 in Advanced Play."""
        return 0


class BasicRules(TownRules, frozen=True):
    scenario: Annotated[
        int,
        Rule(
            marked("Scenario"),
            marked("Which set-up to play."),
            {1: marked("Scenario 1"), 2: marked("Scenario 2")},
            main=True,
        ),
    ] = 1

    @property
    def scenario_number(self) -> int:
        return self.scenario


class AdvancedRules(TownRules, frozen=True):
    goal: Annotated[
        str,
        Rule(
            marked("Goal"),
            marked("Total Domination uses no objectives: play until one faction is gone."),
            {"objectives": marked("Three objectives"), "domination": marked("Total Domination")},
            main=True,
        ),
    ] = "objectives"
    neutral: Annotated[
        int,
        Rule(
            marked("Gnome territories"),
            marked("How many start with 3 gnomes, besides the sites."),
            range(25),
        ),
    ] = 12
    deal: Annotated[
        str,
        Rule(
            marked("Who deals"),
            marked("In full tracking: who draws the wagons, objectives and gnome territories."),
            {"shambler": marked("Shambler"), "table": marked("We draw and enter")},
            house=False,
        ),
    ] = "shambler"

    @property
    def is_domination(self) -> bool:
        return self.goal == "domination"
