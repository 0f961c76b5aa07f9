"""Which dice are whose: by their colour once it is known, and until then by count and order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations, product

import numpy as np

from vision.dice import Die
from vision.likeness import ALIKE, SideColour, alike, distance

__all__ = ["Colours", "Side", "by_colour", "colour_of", "look_alike"]

Handful = Sequence[Die]
"""The dice of one side."""
FAINTEST_DIFFERENCE = 0.07
GLARE = 0.45
"""How far glare may take a die from the colour of its side."""


@dataclass(frozen=True)
class Side:
    name: str
    """As the players read it."""
    least: int
    most: int
    usual: str
    """The colour that it has in the box. The table's own is remembered under this word."""


def by_colour(dice: Sequence[Die]) -> list[list[Die]]:
    words = dict.fromkeys(die.colour for die in dice)
    return [[die for die in dice if die.colour == word] for word in words]


def in_two(dice: Sequence[Die]) -> list[list[Die]] | None:
    """Two sets, if these dice differ far more between them than within them."""
    if len(dice) < 2:
        return None
    one, other = max(combinations(dice, 2), key=lambda two: distance(*two))
    first = [die for die in dice if distance(die, one) <= distance(die, other)]
    sets = [first, [die for die in dice if die not in first]]
    within = max((distance(*two) for each in sets for two in combinations(each, 2)), default=0)
    between = min((distance(*two) for two in product(*sets)), default=0)
    return sets if between > max(FAINTEST_DIFFERENCE, 1.5 * within) else None


def colour_of(handful: Handful) -> SideColour:
    """The colour that most of these dice have."""
    most = max(by_colour(handful), key=len)
    red, green, blue = (int(level) for level in np.median([die.rgb for die in most], axis=0))
    return SideColour(most[0].colour, (red, green, blue), len(most))


def look_alike(one: Handful, other: Handful) -> bool:
    return alike(colour_of(one), colour_of(other))


@dataclass
class Colours:
    """What throws have shown of this table's dice."""

    of: dict[str, SideColour] = field(default_factory=dict)
    are_shared: bool = False
    """The table likes to throw for both sides with the same dice."""
    swaps: int = 0
    """How often a person has given each side the other's colour."""

    def owner(self, handful: Handful, sides: Sequence[Side]) -> Side | None:
        """The side whose colour this is, if it is known and theirs alone."""
        colour = colour_of(handful)
        apart = {side: distance(colour, self.of[side.usual]) for side in self._known(sides)}
        ranked = sorted(apart, key=apart.__getitem__)
        if ranked[1:] and apart[ranked[1]] < 2 * apart[ranked[0]]:
            # The light has changed too much to tell. Words help only with colours far apart.
            is_plain = distance(*(self.of[side.usual] for side in ranked[:2])) > 2 * ALIKE
            ranked = [s for s in ranked if is_plain and self.of[s.usual].colour == colour.colour]
        is_theirs = len(sides) > 1 and ranked and alike(colour, self.of[ranked[0].usual])
        return ranked[0] if is_theirs else None

    def sorted_out(self, dice: Sequence[Die], sides: Sequence[Side]) -> list[list[Die]] | None:
        """The dice by owner, if every side's colour is known and each die plainly has one."""
        if len(self._known(sides)) < len(sides):
            return None
        owned: dict[str, list[Die]] = {}
        for die in dice:
            (near, usual), (far, _), *_ = sorted(
                (distance(die, self.of[side.usual]), side.usual) for side in sides
            )
            if near > min(far / 2, GLARE):
                return None
            owned.setdefault(usual, []).append(die)
        return list(owned.values())

    @property
    def go_with_players(self) -> bool:
        """They change sides again and again, so they do not say who attacks."""
        return self.swaps > 1

    def stock(self, side: Side) -> int:
        return self.of[side.usual].dice if side.usual in self.of else 0

    def may_share(self, sides: Sequence[Side]) -> bool:
        return self.are_shared or any(side.most > self.stock(side) for side in sides)

    def seat(
        self, handfuls: Sequence[Handful], sides: Sequence[Side], *, together: bool, insist: bool
    ) -> list[tuple[Side, ...]]:
        """The likeliest ways to give each handful a side: none, one, or several that tie.

        `together` means that their order says nothing. `insist` means that a person has
        asked for these dice to be used, so a known colour may have changed hands.
        """
        owners = [self.owner(handful, sides) for handful in handfuls]
        may_share = insist or self.may_share(sides)
        are_two_sets = None not in owners and len(set(owners)) > 1
        same_dice = len(handfuls) > 1 and not (together or are_two_sets)
        same_dice = same_dice and look_alike(*handfuls[:2])
        costs = {}
        for seats in permutations(sides, len(handfuls)):
            seated = list(zip(handfuls, owners, seats, strict=True))
            in_order = list(seats) == list(sides[: len(seats)])
            borrowers = [side for _, owner, side in seated if owner not in (None, side)]
            may_borrow = in_order and may_share and (same_dice or len(handfuls) == 1)
            if any(len(handful) > side.most for handful, _, side in seated):
                continue
            if (same_dice and not in_order) or (borrowers and not (may_borrow or insist)):
                continue
            if len(handfuls) == 1 and borrowers and not insist and not self._lacks(sides[0]):
                continue
            usual = sum(colour_of(handful).colour == side.usual for handful, _, side in seated)
            costs[seats] = (
                sum(len(handful) < side.least for handful, _, side in seated),
                sum(self._misfit(owner, side) for _, owner, side in seated),
                -usual if together or usual > 1 else 0,
                not (in_order or together),
            )
        return [seats for seats, cost in costs.items() if cost == min(costs.values())]

    def learn(self, handfuls: Sequence[Handful], sides: Sequence[Side], *, insisted: bool) -> None:
        """From a whole throw, in the order of its sides."""
        if len(sides) != 2 or sides[0].usual == sides[1].usual:
            return
        first, second = (colour_of(handful) for handful in handfuls)
        owners = [self.owner(handful, sides) for handful in handfuls]
        dice = [die for handful in handfuls for die in handful]
        are_two_sets = len(dice) > 3 and list(handfuls[0]) in (in_two(dice) or ())
        if first.colour == second.colour and owners != list(sides) and not are_two_sets:
            self.are_shared |= insisted
            return
        self.are_shared = False
        self.swaps += owners == list(reversed(sides))
        for side, seen in zip(sides, (first, second), strict=True):
            known = self.of.get(side.usual)
            stock = max(seen.dice, known.dice if known and alike(known, seen) else 0)
            self.of[side.usual] = SideColour(seen.colour, seen.rgb, stock)

    def swap(self, sides: Sequence[Side]) -> None:
        """The two sides' dice were taken for each other's."""
        first, second = (side.usual for side in sides)
        if first in self.of and second in self.of:
            self.of[first], self.of[second] = self.of[second], self.of[first]
            self.swaps += 1

    def in_words(self) -> tuple[dict[str, tuple[str, int]], bool, int]:
        words = {usual: (seen.colour, seen.dice) for usual, seen in self.of.items()}
        return words, self.are_shared, self.swaps

    def _known(self, sides: Sequence[Side]) -> list[Side]:
        return [side for side in sides if side.usual in self.of]

    def _lacks(self, side: Side) -> bool:
        return self.are_shared or side.most > self.stock(side)

    def _misfit(self, owner: Side | None, side: Side) -> int:
        if owner == side or 0 < self.stock(side) < side.least:
            return 0
        return 2 if side.usual in self.of or owner else 1
