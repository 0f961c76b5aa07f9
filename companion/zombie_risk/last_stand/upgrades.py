"""A game of Last stand from format 2 keeps its own numbers and its radio, and gets no roles."""

from typing import Any

OLD_ROUNDS = 8
OLD_ARMIES = {1: (12, 3, 9), 2: (9, 2, 6), 3: (8, 1, 3), 4: (6, 1, 3), 5: (5, 1, 2)}
"""By players: each one's in the first round, how many more in each later one, and an airdrop's."""


def upgrade(war: dict[str, Any]) -> None:
    if stand := war.get("stand"):
        first, rise, airdrop = OLD_ARMIES[len(war["players"])]
        stand["supply"] = [first + rise * n for n in range(OLD_ROUNDS)]
        stand["extra"] = dict.fromkeys(war["players"], airdrop * stand.pop("airdrop", False))
        stand["goals"], stand["radio_airdrop"] = stand.pop("labs", []), airdrop
