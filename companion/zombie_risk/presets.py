"""Z21, two presets of our own, and what each choice is like.

docs/simulation.md and docs/last-stand.md say how the figures were measured.
"""

from companion.kit.language import marked
from companion.kit.setup import Plain, Preset

BALANCED: dict[str, Plain] = {"horde_dice": 2, "purge_fallen": "stay-dead"}
_CONQUEST = {"goal": "conquest"}


def _measured(*figures: tuple[int, int], fewest: int = 2) -> dict[int, str]:
    """From the horde's share of wins and the mean rounds, for the fewest players and up."""
    return {
        players: f"Bots: horde won {share}%, in {rounds} rounds."
        for players, (share, rounds) in enumerate(figures, start=fewest)
    }


def _by_players(*lines: str) -> dict[int, str]:
    return dict(enumerate(lines, start=2))


_AS_WRITTEN = dict.fromkeys(range(2, 6), marked("Brutal, about two hours."))
_FAIR = marked("An even chance, in an hour and a half."), marked("An even chance, in two hours.")
_HARD, _LONG = marked("Hard, three to four hours."), marked("A fair fight, but it takes all night.")
MEASURED_DIFFICULTIES = {
    "easy": _measured((23, 6), (28, 7), (26, 6), (22, 6), (25, 7), fewest=1),
    "normal": _measured((50, 7), (47, 7), (49, 7), (50, 7), (45, 7), fewest=1),
    "hard": _measured((75, 7), (82, 7), (73, 7), (73, 7), (72, 7), fewest=1),
}
MEASURED_GOALS = {
    "conquest": {1: marked("Needs a second player or a bot.")} | _AS_WRITTEN,
    "last-stand": MEASURED_DIFFICULTIES["normal"],
}

PRESETS = (
    Preset(
        "as-written",
        marked("As written"),
        marked("The author's rules."),
        {},
        _AS_WRITTEN,
        _CONQUEST,
    ),
    Preset(
        "evening",
        marked("Evening (ours)"),
        marked("Hold out for 8 rounds, until the rescue ships land. A purge raises nobody."),
        {"rescue": True, "purge_fallen": "stay-dead"},
        _by_players(_FAIR[0], _FAIR[0], _FAIR[1], _FAIR[1]),
        _CONQUEST,
    ),
    Preset(
        "balanced",
        marked("Balanced"),
        marked("The horde attacks with 2 dice, and a purge raises nobody."),
        BALANCED,
        _by_players(marked("Gentle, about two hours."), _HARD, _HARD, _HARD),
        _CONQUEST,
    ),
    Preset(
        "even",
        marked("Even (ours)"),
        marked("Balanced, with half as many zombies."),
        BALANCED | {"cap": 90},
        _by_players(marked("Gentle, about three hours."), _LONG, _LONG, _LONG),
        _CONQUEST,
    ),
)
