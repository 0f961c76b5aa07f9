"""All that decides a training run: its seed, its scenes and its steps."""

from dataclasses import dataclass

SCENES_A_FILE = 500


@dataclass(frozen=True)
class Round:
    network: str
    steps: int
    rate: float
    """The learning rate at its peak."""
    studies_mistakes: bool = False
    """First look through the scenes for what the networks so far take for dice."""


@dataclass(frozen=True)
class Recipe:
    seed: int
    scenes: int
    busy_scenes: int
    """How many of the scenes have a collage for a table."""
    rounds: tuple[Round, ...]


RECIPES = {
    "fresh": Recipe(
        seed=1,
        scenes=50_000,
        busy_scenes=18_000,
        rounds=(
            Round("finder", 40_000, 0.006),
            Round("judge", 10_000, 0.01),
            Round("judge", 40_000, 0.006, studies_mistakes=True),
        ),
    ),
    "smoke": Recipe(
        seed=3,
        scenes=30,
        busy_scenes=30,
        rounds=(Round("finder", 5, 0.0006), Round("judge", 5, 0.0008, studies_mistakes=True)),
    ),
}
