"""Z21, two presets of our own, and what each choice is like.

docs/simulation.md has the figures behind those words.
"""

from companion.kit.language import marked
from companion.kit.setup import Plain, Preset

BALANCED: dict[str, Plain] = {"horde_dice": 2, "purge_fallen": "stay-dead"}
_CONQUEST = {"goal": "conquest"}


def _by_players(*lines: str) -> dict[int, str]:
    return dict(enumerate(lines, start=2))


_AS_WRITTEN = dict.fromkeys(range(2, 6), marked("Brutal, about two hours."))
_FAIR = marked("An even chance, in an hour and a half."), marked("An even chance, in two hours.")
_HARD, _LONG = marked("Hard, three to four hours."), marked("A fair fight, but it takes all night.")
MEASURED_GOALS = {
    "conquest": {1: marked("Needs a second player or a bot.")} | _AS_WRITTEN,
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
