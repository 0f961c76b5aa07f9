"""Z21, and one preset of our own. docs/simulation.md says how the figures were measured."""

from companion.kit.setup import Plain, Preset

BALANCED: dict[str, Plain] = {"horde_dice": 2, "purge_fallen": "stay-dead"}


def _measured(*figures: tuple[int, int]) -> dict[int, str]:
    """From the horde's share of wins and the mean rounds, for two players and up."""
    return {
        players: f"Bots: horde won {share}%, in {rounds} rounds."
        for players, (share, rounds) in enumerate(figures, start=2)
    }


MEASURED_DIFFICULTIES: dict[str, dict[int, str]] = {}
MEASURED_GOALS: dict[str, dict[int, str]] = {}

PRESETS = (
    Preset(
        "as-written",
        "As written",
        "The author's rules.",
        {},
        _measured((79, 14), (85, 10), (88, 9), (92, 9)),
    ),
    Preset(
        "balanced",
        "Balanced",
        "The horde attacks with 2 dice; a purge raises nobody.",
        BALANCED,
        _measured((21, 14), (68, 18), (80, 15), (79, 14)),
    ),
    Preset(
        "even",
        "Even",
        "Balanced, with half the cap.",
        BALANCED | {"cap": 90},
        _measured((13, 21), (52, 27), (64, 23), (60, 20)),
    ),
)
