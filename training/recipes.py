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
    kept_apart: int = 3_000
    """Scenes that it never learns from, on which it sets what counts as sure."""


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
    "further": Recipe(
        seed=2,
        scenes=22_000,
        busy_scenes=7_000,
        rounds=(
            Round("finder", 14_000, 0.002),
            Round("judge", 1_500, 0.002),
            Round("judge", 15_000, 0.002, studies_mistakes=True),
        ),
    ),
    "smoke": Recipe(
        seed=3,
        scenes=30,
        busy_scenes=30,
        rounds=(
            Round("finder", 5, 0.0006),
            Round("judge", 5, 0.0008),
            Round("judge", 5, 0.0008, studies_mistakes=True),
        ),
        kept_apart=10,
    ),
}
