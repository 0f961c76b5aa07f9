"""Which dice are whose: by their colour once it is known, and until then by count and order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from vision.dice import Die
from vision.likeness import SideColour, alike, distance

__all__ = ["Colours", "Side", "by_colour", "colour_of", "look_alike"]

Handful = Sequence[Die]
"""The dice of one side."""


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

    def owner(self, handful: Handful, sides: Sequence[Side]) -> Side | None:
        """The side whose colour this is, if it is known and theirs alone."""
        colour = colour_of(handful)
        apart = {side: distance(colour, self.of[side.usual]) for side in self._known(sides)}
        ranked = sorted(apart, key=apart.__getitem__)
        if len(sides) < 2 or not ranked or not alike(colour, self.of[ranked[0].usual]):
            return None
        return None if ranked[1:] and apart[ranked[1]] < 2 * apart[ranked[0]] else ranked[0]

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
        same_dice = len(handfuls) > 1 and not together and look_alike(*handfuls[:2])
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
        if first.colour == second.colour:
            self.are_shared |= insisted
            return
        self.are_shared = False
        for side, seen in zip(sides, (first, second), strict=True):
            known = self.of.get(side.usual)
            stock = max(seen.dice, known.dice if known and alike(known, seen) else 0)
            self.of[side.usual] = SideColour(seen.colour, seen.rgb, stock)

    def swap(self, sides: Sequence[Side]) -> None:
        """The two sides' dice were taken for each other's."""
        first, second = (side.usual for side in sides)
        if first in self.of and second in self.of:
            self.of[first], self.of[second] = self.of[second], self.of[first]

    def in_words(self) -> tuple[dict[str, tuple[str, int]], bool]:
        return {usual: (seen.colour, seen.dice) for usual, seen in self.of.items()}, self.are_shared

    def _known(self, sides: Sequence[Side]) -> list[Side]:
        return [side for side in sides if side.usual in self.of]

    def _lacks(self, side: Side) -> bool:
        return self.are_shared or side.most > self.stock(side)

    def _misfit(self, owner: Side | None, side: Side) -> int:
        if owner == side or 0 < self.stock(side) < side.least:
            return 0
        return 2 if side.usual in self.of or owner else 1
