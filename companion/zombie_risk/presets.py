"""Z21, one preset of our own, and how each choice played between bots.

docs/simulation.md and docs/last-stand.md say how the figures were measured.
"""

from companion.kit.setup import Plain, Preset

EVENING: dict[str, Plain] = {"rescue": True, "horde_dice": 2, "purge_fallen": "stay-dead"}
BALANCED: dict[str, Plain] = {"horde_dice": 2, "purge_fallen": "stay-dead"}
_CONQUEST = {"goal": "conquest"}


def _measured(*figures: tuple[int, int], fewest: int = 2) -> dict[int, str]:
    """From the horde's share of wins and the mean rounds, for the fewest players and up."""
    return {
        players: f"Bots: horde won {share}%, in {rounds} rounds."
        for players, (share, rounds) in enumerate(figures, start=fewest)
    }


_AS_WRITTEN = _measured((79, 14), (85, 10), (88, 9), (92, 9))
MEASURED_DIFFICULTIES = {
    "easy": _measured((23, 6), (28, 7), (26, 6), (22, 6), (25, 7), fewest=1),
    "normal": _measured((50, 7), (47, 7), (49, 7), (50, 7), (45, 7), fewest=1),
    "hard": _measured((75, 7), (82, 7), (73, 7), (73, 7), (72, 7), fewest=1),
}
MEASURED_GOALS = {
    "conquest": {1: "Needs a second player or a bot."} | _AS_WRITTEN,
    "last-stand": MEASURED_DIFFICULTIES["normal"],
}

PRESETS = (
    Preset(
        "as-written",
        "As written",
        "The author's rules.",
        {},
        _AS_WRITTEN,
        _CONQUEST,
    ),
    Preset("evening", "Evening (ours)", "x", EVENING, {}, _CONQUEST),
    Preset(
        "balanced",
        "Balanced",
        "The horde attacks with 2 dice; a purge raises nobody.",
        BALANCED,
        _measured((21, 14), (68, 18), (80, 15), (79, 14)),
        _CONQUEST,
    ),
    Preset(
        "even",
        "Even",
        "Balanced, with half the cap.",
        BALANCED | {"cap": 90},
        _measured((13, 21), (52, 27), (64, 23), (60, 20)),
        _CONQUEST,
    ),
)
