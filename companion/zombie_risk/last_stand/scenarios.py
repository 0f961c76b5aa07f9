"""The three ways to play. Each keeps a few goals open, and counts points towards `Stand.needed`."""

from typing import Literal, NamedTuple


class Scenario(NamedTuple):
    goals_are: Literal["overrun", "held", "hordes"]
    """Territories to take and hold for a night, or to hold throughout, or hordes to destroy."""
    fewer_goals: int = 0
    """Than there are labs for that many players."""
    fewer_hordes: int = 0
    """At the start."""
    outbreaks: int = 1
    """The territories among which each dawn's zombies are shared."""


SCENARIOS = {
    "cure": Scenario("overrun"),
    "evacuation": Scenario("held", outbreaks=2),
    "hunt": Scenario("hordes", fewer_goals=1, fewer_hordes=1),
}

INLAND = "Afghanistan", "Irkutsk", "Siberia", "Ural", "Yakutsk"
"""No ship reaches these."""
HUNTED, FIRST_HORDE = 0.25, 0.7
"""The least that such a horde has, as a share of what the table can beat in a round."""
