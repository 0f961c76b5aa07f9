"""Which cards bear on a throw, and what its dice count as with them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.kit.combat import losses
from companion.pvz.cards import DICE_EFFECTS, Card
from companion.pvz.factions import PLANTS
from companion.pvz.steps.dice_cards import Faces, with_bonus


class Occasion(NamedTuple):
    """A throw, as a card sees it."""

    kind: str
    """ "battle", or else "ranged" or "eating", which have one side."""
    sides: Sequence[str]
    """The attacker first."""
    hits_on: int
    """The lowest face that hits, where there is one side."""

    def sides_for(self, card: Card) -> list[int]:
        """Whose dice a card can change. P7: the Plants play none against eating."""
        occasions = ["any", self.kind]
        if self.kind == "battle" and card.faction in self.sides:
            occasions.append("attack" if card.faction == self.sides[0] else "defence")
        if card.when not in occasions or (self.kind, card.faction) == ("eating", PLANTS):
            return []
        return [
            n
            for n, side in enumerate(self.sides)
            if card.whose in ("either", "own" if side == card.faction else "enemy")
        ]

    def working(self, in_play: Iterable[Card], *effects: str) -> list[Card]:
        """The cards that bear on it without being played again, of these effects or of any."""
        return [
            card
            for card in in_play
            if card.effect in (effects or DICE_EFFECTS)
            if (card.works_unasked or not card.is_upgrade) and self.sides_for(card)
        ]

    def counted(self, lying: Faces, bonuses: Iterable[Card]) -> Faces:
        faces = list(lying)
        for card in bonuses:
            side = self.sides_for(card)[0]
            faces[side] = with_bonus(faces[side], card)
        return faces

    def gain(self, faction: str, lying: Faces, bonuses: Iterable[Card]) -> int:
        """The units that this faction's enemies lose, less its own losses."""
        faces = self.counted(lying, bonuses)
        if self.kind == "battle":
            lost, won = losses(faces[0], faces[1])
        else:
            lost, won = 0, sum(face >= self.hits_on for face in faces[0])
        return won - lost if self.sides[0] == faction else lost - won
