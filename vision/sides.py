"""Which dice are whose: by their colour once it is known, and until then by count and order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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
MOST_PLAYERS = 16
"""The dice of so many names are remembered."""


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


def _nearest(colour: SideColour, known: dict[Side, SideColour]) -> Side | None:
    apart = {side: distance(colour, own) for side, own in known.items()}
    ranked = sorted(apart, key=apart.__getitem__)
    if ranked[1:] and apart[ranked[1]] < 2 * apart[ranked[0]]:
        # The light has changed too much to tell. Words help only with colours far apart.
        is_plain = distance(known[ranked[0]], known[ranked[1]]) > 2 * ALIKE
        ranked = [side for side in ranked if is_plain and known[side].colour == colour.colour]
    return ranked[0] if ranked and alike(colour, known[ranked[0]]) else None


def _seen_again(seen: SideColour, known: SideColour | None) -> SideColour:
    return replace(seen, dice=max(seen.dice, known.dice if known and alike(known, seen) else 0))


@dataclass
class Colours:
    """What throws have shown of this table's dice."""

    of: dict[str, SideColour] = field(default_factory=dict)
    """The last dice of each role, under its usual colour."""
    are_shared: bool = False
    """The table likes to throw for both sides with the same dice."""
    players: dict[str, SideColour] = field(default_factory=dict)
    """The last dice of each name."""
    go_with_players: bool = False
    """Each player keeps their own dice, whether they attack or defend."""
    is_settled: bool = False
    """A throw of this game has shown whether they do."""

    def owner(self, handful: Handful, sides: Sequence[Side]) -> Side | None:
        """The side whose colour this is, if it is known and theirs alone."""
        return None if self.are_in_dispute(sides) else self._likely_owner(handful, sides)

    def are_in_dispute(self, sides: Sequence[Side]) -> bool:
        """A player has changed roles, and may or may not have changed dice."""
        return not self.is_settled and bool(self._changed_roles(sides))

    def tell_sides(self, handfuls: Sequence[Handful], sides: Sequence[Side]) -> bool:
        """Whether colour alone says whose these are: by earlier throws, or as in the game's box."""
        are_usual = {colour_of(each).colour for each in handfuls} == {s.usual for s in sides}
        is_known = any(self.owner(each, sides) for each in handfuls)
        return is_known or (are_usual and not self._may_be_own(sides))

    def sorted_out(self, dice: Sequence[Die], sides: Sequence[Side]) -> list[list[Die]] | None:
        """The dice by owner, if every side's colour is known and each die plainly has one."""
        if len(known := self._known(sides)) < len(sides):
            return None
        owned: dict[str, list[Die]] = {}
        for die in dice:
            (near, usual), (far, _), *_ = sorted(
                (distance(die, own), side.usual) for side, own in known.items()
            )
            if near > min(far / 2, GLARE):
                return None
            owned.setdefault(usual, []).append(die)
        return list(owned.values())

    def stock(self, side: Side) -> int:
        return sum(own.dice for own in self._known([side]).values())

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
        likely = [self._likely_owner(each, sides) for each in handfuls] if together else owners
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
                sum(map(self._misfit, likely, seats)),
                -usual if together or (usual > 1 and not self._may_be_own(sides)) else 0,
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
        thrown = dict(zip(sides, (first, second), strict=True))
        for side in self._changed_roles(sides):
            if thrower := _nearest(self.players[side.name], thrown):
                self.is_settled, self.go_with_players = True, thrower == side
        for side, seen in thrown.items():
            self.of[side.usual] = _seen_again(seen, self.of.get(side.usual))
            self.players[side.name] = _seen_again(seen, self.players.pop(side.name, None))
        self.players = dict(list(self.players.items())[-MOST_PLAYERS:])

    def in_words(self) -> "Colours":
        """Without the exact levels, which every throw moves a little."""
        of, players = (
            {key: replace(seen, rgb=(0, 0, 0)) for key, seen in each.items()}
            for each in (self.of, self.players)
        )
        return replace(self, of=of, players=players)

    def _likely_owner(self, handful: Handful, sides: Sequence[Side]) -> Side | None:
        return _nearest(colour_of(handful), self._known(sides)) if len(sides) > 1 else None

    def _known(self, sides: Sequence[Side]) -> dict[Side, SideColour]:
        return self._by_name(sides) if self.go_with_players else self._by_role(sides)

    def _by_role(self, sides: Sequence[Side]) -> dict[Side, SideColour]:
        return {side: self.of[side.usual] for side in sides if side.usual in self.of}

    def _by_name(self, sides: Sequence[Side]) -> dict[Side, SideColour]:
        return {side: self.players[side.name] for side in sides if side.name in self.players}

    def _may_be_own(self, sides: Sequence[Side]) -> bool:
        """Then the box's colours say nothing."""
        return self.go_with_players or self.are_in_dispute(sides)

    def _changed_roles(self, sides: Sequence[Side]) -> list[Side]:
        """Those whose last dice are the other role's."""
        own, roles = self._by_name(sides), self._by_role(sides)
        return [side for side in own if _nearest(own[side], roles) not in (None, side)]

    def _lacks(self, side: Side) -> bool:
        return self.are_shared or side.most > self.stock(side)

    def _misfit(self, owner: Side | None, side: Side) -> int:
        if owner == side or 0 < self.stock(side) < side.least:
            return 0
        return 2 if self.stock(side) or owner else 1
