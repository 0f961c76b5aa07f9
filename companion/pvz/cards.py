"""A faction card or an upgrade, as the owner describes it. P10: Shambler knows none of its own."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.kit.words import counted

MOST_DICE = 6
HIGHEST_FACE = 9
"""A card can lift a die above 6."""

DICE_EFFECTS = ("bonus", "change-die", "dice", "re-roll")
UNIT_EFFECTS = ("add", "remove", "move")
TURN_EFFECTS = ("extra-units", "extra-actions")
EFFECTS = ("none", *DICE_EFFECTS, *UNIT_EFFECTS, *TURN_EFFECTS)

OCCASIONS = {
    "battle": "in a battle",
    "attack": "when attacking",
    "defence": "when defending",
    "ranged": "in a ranged attack",
    "eating": "when zombies eat",
    "any": "in any throw",
}
WHOSE = {"own": "your", "enemy": "the enemy's", "either": "anyone's"}
WHICH_DIE = {"highest": "highest die", "lowest": "lowest die", "all": "dice"}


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
    in_doubt: bool = False
    """In play, in light tracking: the invasion that it was played for may have ended since."""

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

    @property
    def title(self) -> str:
        return self.name or (f"a {self.coins}-coin card" if self.coins else "a card")


def played(card: Card) -> Card:
    """As it waits in play: a single use of an upgrade behaves as a faction card does."""
    return replace(card, cost=0, lasting=card.works_unasked)


def titles_of(cards: Iterable[Card]) -> list[str]:
    """With those that are alike counted: "3 cards of 1 coin"."""
    titles = []
    for card, count in Counter(cards).items():
        if count == 1:
            titles.append(card.title)
        elif card.name:
            titles.append(f"{count} of {card.name}")
        else:
            titles.append(f"{count} cards of {counted(card.coins, 'coin')}")
    return titles


def power_of(card: Card) -> str:
    """Its effect in words, or the owner's own note."""
    whose, when, size = WHOSE[card.whose], OCCASIONS[card.when], abs(card.amount)
    units, dice = counted(size, "unit"), counted(size, "die", "dice")
    thrower = "You throw" if card.whose == "own" else "The enemy throws"
    powers = {
        "none": "No power entered",
        "bonus": f"{card.amount:+} to {whose} {WHICH_DIE[card.die]} {when}",
        "change-die": f"Change one of {whose} dice {when}",
        "dice": f"{thrower} {dice} {'more' if card.amount > 0 else 'fewer'} {when}",
        "re-roll": f"Re-roll up to {size} of {whose} dice {when}",
        "add": f"Add up to {units}",
        "remove": f"Remove up to {counted(size, 'enemy unit')}",
        "move": f"Move up to {units}" + f" by {counted(card.reach, 'step')}" * bool(card.reach),
        "extra-units": f"Deploy {units} more",
        "extra-actions": f"Take {counted(size, 'action')} more",
    }
    return card.note or powers[card.effect]
