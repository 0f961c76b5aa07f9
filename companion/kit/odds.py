"""Exact odds, worked out from the rules in `combat`. Both sides throw all the dice they may.

Throughout, `attackers` counts the units able to attack, and not one that must stay home.
"""

import itertools
from array import array
from collections import Counter
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from companion.kit.answers import is_whole
from companion.kit.combat import Combat, losses
from companion.kit.errors import Refused
from companion.kit.words import quoted

__all__ = [
    "Aftermath",
    "Kind",
    "Odds",
    "attackers_needed",
    "battle_odds",
    "shown_odds",
    "win_chance",
]

MOST_UNITS_A_SIDE = 1000
MOST_ATTACKERS_FOR_CLEAN = 500

Outcomes: TypeAlias = tuple[tuple[int, int, float], ...]


class Odds(Struct, frozen=True):
    win: float
    clean: float | None
    """The chance that no zombie is left once the survivors have purged the risen, and so on."""
    attacker_losses: list[float]
    """The chance of losing none, one, two and so on."""
    defender_losses: list[float]
    """The same. Where the fallen join the defender, it counts how far its number has shrunk."""
    mean_attacker_losses: float
    mean_defender_losses: float


@cache
def throw_outcomes(attack_dice: int, defence_dice: int, attacker_wins_ties: bool) -> Outcomes:
    """Each (attacker's losses, defender's losses, chance) of one throw."""
    tally: Counter[tuple[int, int]] = Counter()
    for attack, attack_ways in _hands(attack_dice).items():
        for defence, defence_ways in _hands(defence_dice).items():
            tally[losses(attack, defence, attacker_wins_ties)] += attack_ways * defence_ways
    return tuple((*lost, ways / tally.total()) for lost, ways in sorted(tally.items()))


def _hands(dice: int) -> Counter[tuple[int, ...]]:
    return Counter(tuple(sorted(faces)) for faces in itertools.product(range(1, 7), repeat=dice))


def _throws(combat: Combat, attackers: int, most_defenders: int) -> list[Outcomes]:
    """By number of defenders: how a throw shrinks each side, and with what chance."""
    throws: list[Outcomes] = [()]
    for dice in range(1, combat.defence_dice + 1):
        thrown = throw_outcomes(min(attackers, combat.attack_dice), dice, combat.attacker_wins_ties)
        throws.append(tuple((a, d - a * combat.fallen_join, p) for a, d, p in thrown))
    return throws + throws[-1:] * (most_defenders - combat.defence_dice)


def win_chance(combat: Combat, attackers: int, defenders: int) -> float:
    """A look-up, cheap enough for every option of every prompt."""
    if defenders <= 0:
        return 1.0
    if attackers <= 0:
        return 0.0
    if max(attackers, defenders) > MOST_UNITS_A_SIDE:
        raise _too_many(max(attackers, defenders))
    return _wins(combat, _room(attackers), _room(defenders))[attackers][defenders]


def shown_odds(combat: Combat, attackers: int, defenders: int) -> float | None:
    """For a prompt: rounded, but never to a certainty. None for a battle too large to work out."""
    if max(attackers, defenders) > MOST_UNITS_A_SIDE:
        return None
    chance = win_chance(combat, attackers, defenders)
    return min(0.9999, max(0.0001, round(chance, 4))) if chance and defenders else chance


def _room(count: int) -> int:
    return 32 if count <= 32 else 1 << (count - 1).bit_length()


@lru_cache(maxsize=48)
def _wins(combat: Combat, most_attackers: int, most_defenders: int) -> list["array[float]"]:
    wins: list[array[float]] = []
    for attackers in range(most_attackers + 1):
        width = most_defenders + (most_attackers - attackers) * combat.fallen_join
        row = array("d", [1.0] + [0.0] * width)
        wins.append(row)
        if attackers >= combat.fewest_attackers:
            throws = _throws(combat, attackers, width)
            for defenders in range(1, width + 1):
                chance = 0.0
                for a, d, p in throws[defenders]:
                    chance += p * wins[attackers - a][defenders - d]
                row[defenders] = chance
    return wins


def _endings(combat: Combat, attackers: int, defenders: int) -> dict[tuple[int, int], float]:
    """The chance of each (attackers left, defenders left) at which the battle can stop."""
    width = defenders + attackers * combat.fallen_join
    rows = [[0.0] * (width + 1) for _ in range(combat.attack_dice + 1)]
    rows[0][defenders] = 1.0
    endings = {}
    for left in range(attackers, -1, -1):  # rows[n] is the row with n fewer attackers than `left`
        row = rows[0]
        if left < combat.fewest_attackers:
            endings.update({(left, facing): p for facing, p in enumerate(row) if p})
        else:
            throws = _throws(combat, left, width)
            for facing in range(width, 0, -1):
                if chance := row[facing]:
                    for a, d, p in throws[facing]:
                        rows[a][facing - d] += chance * p
            endings[left, 0] = row[0]
        rows = [*rows[1:], [0.0] * (width + 1)]
    return endings


@lru_cache(maxsize=8)
def _cleans(purge: Combat, total: int) -> list[list[float]]:
    """[armies][zombies], up to `total` together: the chance of a clean zone, the fallen rising."""
    cleans = [[1.0] + [0.0] * total]
    survivors = {0: np.zeros((total + 1, total + 1))}  # [armies][zombies, left after a win]
    for armies in range(1, total + 1):
        row = survivors[armies] = np.zeros((total - armies + 1, total + 1))
        row[0, armies] = 1.0
        throws = _throws(purge, armies, total)
        for zombies in range(1, total - armies + 1):
            for a, d, p in throws[zombies]:
                row[zombies] += p * survivors[armies - a][zombies - d]
        worth = [cleans[left][armies - left] for left in range(armies)] + [1.0]
        cleans.append((row[:, : armies + 1] * worth).sum(axis=1).tolist())
        survivors.pop(armies - purge.attack_dice, None)
    return cleans


class Aftermath(Struct, frozen=True):
    """The attacker's fallen rise when the battle ends, and the survivors purge them."""

    purge: Combat
    rise_again: bool
    """Whether those who fall in that purge rise in their turn."""

    def clean_chance(self, armies: int, zombies: int) -> float:
        if self.rise_again:
            return _cleans(self.purge, -(-(armies + zombies) // 64) * 64)[armies][zombies]
        return win_chance(self.purge, armies, zombies)


class Kind(Struct, frozen=True):
    """A kind of battle, with what follows a win."""

    combat: Combat
    against_zombies: bool = False
    aftermath: Aftermath | None = None


def battle_odds(kind: Kind, attackers: int, defenders: int) -> Odds:
    """`clean` is None unless zombies defend, and past MOST_ATTACKERS_FOR_CLEAN."""
    for count in attackers, defenders:
        if not is_whole(count, 1, MOST_UNITS_A_SIDE):
            raise _too_many(count)
    endings = _endings(kind.combat, attackers, defenders)
    attacker_losses, defender_losses = [0.0] * (attackers + 1), [0.0] * (defenders + 1)
    for (left, facing), chance in endings.items():
        attacker_losses[attackers - left] += chance
        defender_losses[max(0, defenders - facing)] += chance
    wins = {left: chance for (left, facing), chance in endings.items() if not facing}
    win = min(1.0, sum(wins.values(), 0.0))
    clean = None
    if kind.against_zombies and kind.aftermath is None:
        clean = win
    elif kind.aftermath and attackers <= MOST_ATTACKERS_FOR_CLEAN:
        after = kind.aftermath.clean_chance
        clean = min(win, sum(p * after(left, attackers - left) for left, p in wins.items()))
    return Odds(
        win, clean, attacker_losses, defender_losses, _mean(attacker_losses), _mean(defender_losses)
    )


def attackers_needed(combat: Combat, defenders: int, chance: float) -> int | None:
    """The fewest that win at least this often, or None if MOST_UNITS_A_SIDE do not."""
    if not is_whole(defenders, 1, MOST_UNITS_A_SIDE):
        raise _too_many(defenders)
    if not 0 < chance < 1:
        raise Refused(f"A chance of {chance} cannot be aimed for. Give one between 0 and 1.")
    counts = range(1, MOST_UNITS_A_SIDE + 1)
    return next((n for n in counts if win_chance(combat, n, defenders) >= chance), None)


def _mean(chances: list[float]) -> float:
    return sum(count * chance for count, chance in enumerate(chances))


def _too_many(count: object) -> Refused:
    return Refused(
        f"A side cannot have {quoted(count)} units. "
        f"Give a whole number from 1 to {MOST_UNITS_A_SIDE:,}."
    )
