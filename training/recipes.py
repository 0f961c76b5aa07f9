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
        scenes=48_000,
        busy_scenes=20_000,
        rounds=(
            Round("finder", 30_000, 0.005),
            Round("judge", 12_000, 0.005),
            Round("judge", 20_000, 0.003, studies_mistakes=True),
        ),
    ),
    "clutter": Recipe(
        seed=2,
        scenes=17_000,
        busy_scenes=9000,
        rounds=(Round("finder", 4000, 0.0006), Round("judge", 1800, 0.0006, studies_mistakes=True)),
    ),
    "smoke": Recipe(
        seed=3,
        scenes=30,
        busy_scenes=30,
        rounds=(Round("finder", 5, 0.0006), Round("judge", 5, 0.0008, studies_mistakes=True)),
    ),
}
