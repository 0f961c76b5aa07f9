"""Which cards fit a throw, and what its dice count as with them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from companion.kit.combat import losses
from companion.kit.prompts import Dice
from companion.pvz.cards import DICE_EFFECTS, HIGHEST_FACE, MOST_DICE, Card
from companion.pvz.factions import PLANTS

Faces: TypeAlias = list[list[int]]


def with_bonus(faces: Sequence[int], card: Card) -> list[int]:
    ranked = sorted(faces, reverse=True)
    chosen = {"highest": [0], "lowest": [len(ranked) - 1], "all": list(range(len(ranked)))}
    for die in chosen[card.die]:
        ranked[die] = max(1, min(HIGHEST_FACE, ranked[die] + card.amount))
    return ranked


def dice_count(usual: int, more: int) -> int:
    return max(1, min(MOST_DICE, usual + more))


class ThrowFacts(NamedTuple):
    """All that decides whether a card fits a throw."""

    kind: str
    """ "battle", or else "ranged" or "eating", which have one side."""
    sides: Sequence[str]
    """The attacker first."""
    hits_on: int
    """The lowest face that hits, where there is one side."""

    def sides_for(self, card: Card) -> list[int]:
        """Whose dice a card can change. P7: the Plants play none against eating."""
        fitting = ["any", self.kind]
        if self.kind == "battle" and card.faction in self.sides:
            fitting.append("attack" if card.faction == self.sides[0] else "defence")
        if card.when not in fitting or (self.kind, card.faction) == ("eating", PLANTS):
            return []
        return [
            n
            for n, side in enumerate(self.sides)
            if card.whose in ("either", "own" if side == card.faction else "enemy")
        ]

    def working(self, in_play: Iterable[Card], *effects: str) -> list[Card]:
        """The cards that fit it without being played again, of these effects or of any."""
        return [
            card
            for card in in_play
            if card.effect in (effects or DICE_EFFECTS)
            if (card.works_unasked or not card.is_upgrade) and self.sides_for(card)
        ]

    def dice(self, usual: Sequence[Dice], in_play: Iterable[Card]) -> list[Dice]:
        """How many each side may throw with these cards."""
        more = [0] * len(usual)
        for card in self.working(in_play, "dice"):
            more[self.sides_for(card)[0]] += card.amount
        changed = []
        for dice, extra in zip(usual, more, strict=True):
            most = dice_count(dice.max, extra)
            least = most if dice.min == dice.max else min(dice.min, most)
            changed.append(replace(dice, min=least, max=most))
        return changed

    def counted(self, lying: Faces, in_play: Iterable[Card]) -> Faces:
        faces = list(lying)
        for card in self.working(in_play, "bonus"):
            side = self.sides_for(card)[0]
            faces[side] = with_bonus(faces[side], card)
        return faces

    def gain(self, faction: str, lying: Faces, in_play: Iterable[Card]) -> int:
        """The units that this faction's enemies lose, less its own losses."""
        faces = self.counted(lying, in_play)
        if self.kind == "battle":
            lost, won = losses(faces[0], faces[1])
        else:
            lost, won = 0, sum(face >= self.hits_on for face in faces[0])
        return won - lost if self.sides[0] == faction else lost - won
