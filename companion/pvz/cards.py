"""A faction card or an upgrade, as the owner describes it. P10: Shambler knows none of its own."""

from msgspec import Struct

MOST_DICE = 6
HIGHEST_FACE = 9
"""A card can lift a die above 6."""
MOST_IN_HAND = 30
"""A faction's whole deck."""

DICE_EFFECTS = ("bonus", "change-die", "dice", "re-roll")
UNIT_EFFECTS = ("add", "remove", "move")
TURN_EFFECTS = ("extra-units", "extra-actions")
EFFECTS = ("none", *DICE_EFFECTS, *UNIT_EFFECTS, *TURN_EFFECTS)

WHEN = ("battle", "attack", "defence", "ranged", "eating", "any")
WHOSE = ("own", "enemy", "either")
WHICH_DIE = ("highest", "lowest", "all")


class Card(Struct, frozen=True, omit_defaults=True):
    name: str
    """Empty for a card that has not been entered."""
    faction: str
    coins: int = 0
    cost: int = 0
    """Only an upgrade has one."""
    effect: str = "none"
    amount: int = 1
    lasting: bool = False
    """An upgrade lasts for the game, and a faction card for one invasion."""
    when: str = "battle"
    whose: str = "own"
    die: str = "highest"
    reach: int = 0
    """How many steps units may move. 0 is any distance."""
    note: str = ""
    begun: bool = False
    """In play: the invasion that it lasts for has had its first throw."""
    in_doubt: bool = False
    """In play, in light tracking: that invasion may have ended since."""

    @property
    def key(self) -> str:
        return f"{self.faction}: {self.name}"

    @property
    def is_upgrade(self) -> bool:
        return self.cost > 0

    @property
    def works_unasked(self) -> bool:
        """Whether, once in play, it goes on working with no choice to make."""
        return self.lasting and self.effect in ("bonus", "dice", *TURN_EFFECTS)
