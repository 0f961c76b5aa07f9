"""Risk dice, for every game that uses them. The referee and the odds both start here."""

from collections.abc import Sequence

from msgspec import Struct

from companion.kit.events import Clash

__all__ = ["CLASSIC", "FOG", "Combat", "clash", "losses"]

MOST_UNITS = 999
"""The most of one side that a correction or an answer can put in one place."""


class Combat(Struct, frozen=True):
    """The rules of one kind of battle."""

    attack_dice: int = 3
    defence_dice: int = 2
    attacker_wins_ties: bool = False
    fewest_attackers: int = 1
    """The attack stops once fewer than this many units are able to attack."""
    fallen_join: bool = False
    """The attacker's dead join the defender after every throw."""


CLASSIC = Combat()
FOG = Combat(attack_dice=2)


def losses(
    attack: Sequence[int], defence: Sequence[int], attacker_wins_ties: bool = False
) -> tuple[int, int]:
    """The attacker's losses and the defender's. Dice with no opponent are ignored."""
    pairs = zip(sorted(attack, reverse=True), sorted(defence, reverse=True), strict=False)
    won = sum([a + attacker_wins_ties > d for a, d in pairs])
    return min(len(attack), len(defence)) - won, won


def clash(
    combat: Combat, attacker: str, defender: str, attack: Sequence[int], defence: Sequence[int]
) -> Clash:
    """Referee one throw."""
    return Clash(
        attacker,
        defender,
        sorted(attack, reverse=True),
        sorted(defence, reverse=True),
        combat.attacker_wins_ties,
        *losses(attack, defence, combat.attacker_wins_ties),
    )
