"""Z21. The figures are those of docs/simulation.md; `tests/bench/presets.py` measures them."""

from companion.setup import Preset

PRESETS = (
    Preset("as-written", "As written", "The author's rules. The horde nearly always wins.", {}),
    Preset(
        "balanced",
        "Balanced",
        "A house rule: the horde attacks with 2 dice, and those who fall in a purge stay dead.",
        {"horde_dice": 2, "purge_fallen": "stay-dead"},
    ),
    Preset(
        "even",
        "Even",
        "Balanced, with a cap of 90.",
        {"horde_dice": 2, "purge_fallen": "stay-dead", "cap": 90},
    ),
)
