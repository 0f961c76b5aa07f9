"""The state that every mode has, and what cards need to know of a mode's board."""

from typing import ClassVar, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.game import Result, State
from companion.kit.prompts import Item
from companion.kit.setup import SHAMBLER
from companion.pvz.cards import Card
from companion.pvz.factions import FACTIONS, ZOMBIES, enemy_of

CHORES = "Shambler's cards"


class Force(NamedTuple):
    """What stands in one place. `side` is empty where nothing does."""

    place: str
    group: str
    side: str
    units: int


class Use(NamedTuple):
    """A card's units: taken from `source`, put in `target`, or both."""

    source: str
    target: str
    units: int


class Hand(Struct):
    """One side's dice, as they lie on the table."""

    side: str
    colour: str
    faces: list[int]


class LastThrow(Struct):
    """A throw that a card can still change."""

    dice: list[Hand]
    before: Raw
    """The state with these dice lying and nothing yet lost to them, less its cards and seed."""


class PvzState(State, kw_only=True):
    cards: list[Card] = []
    """All that the owner had entered when the game began."""
    in_play: list[Card] = []
    """Upgrades that are owned, and faction cards that wait for a throw or last an invasion."""
    used_up: list[Card] = []
    """One-use upgrades that are gone."""
    shambler_hand: list[Card] = []
    shambler_used: dict[str, int] = {}
    """The round in which it last used each lasting upgrade."""
    chores: list[Item] = []
    """What the table has yet to be told to do with Shambler's cards."""
    dice: list[Hand] = []
    """A throw that lies waiting while a card is played on it."""
    last_throw: LastThrow | None = None

    stays_home: ClassVar[int] = 1
    """The units that a card must leave in a place."""

    # Seats

    def player_of(self, faction: str) -> str:
        """The first name plays the Plants. With no second name, Shambler plays the Zombies."""
        return [*self.players, SHAMBLER][FACTIONS.index(faction)]

    def is_shambler(self, faction: str) -> bool:
        return faction == ZOMBIES and len(self.players) == 1

    def person_for(self, faction: str) -> str:
        """Who handles this faction's real dice and cards."""
        return self.players[0] if self.is_shambler(faction) else self.player_of(faction)

    def win(self, faction: str, how: str) -> None:
        """End the game. `how` is a sentence."""
        winner = self.player_of(faction)
        text = f"The {faction} win{f', played by {winner}' * (winner != faction)}. {how}"
        fates = {winner: "Won", self.player_of(enemy_of(faction)): "Lost"}
        self.result = Result([winner], text, f"{faction} win", fates)

    # Cards

    def end_invasion(self) -> None:
        """Faction cards that were played for it lapse."""
        self.in_play = [card for card in self.in_play if card.is_upgrade]

    def remember_throw(self) -> None:
        """Call with the dice lying and their step on top of the stack."""
        before = replace(self, cards=[], last_throw=None, chance=Chance(0, self.chance.draws))
        self.last_throw = LastThrow(self.dice, Raw(msgspec.json.encode(before)))

    def as_before_throw(self) -> "PvzState":
        assert self.last_throw is not None
        before = msgspec.json.decode(self.last_throw.before, type=type(self))
        before.cards, before.chance.seed = self.cards, self.chance.seed
        return before

    def reopen_throw(self) -> None:
        """Take back all that has followed from the last throw."""
        before = self.as_before_throw()
        for field in self.__struct_fields__:
            setattr(self, field, getattr(before, field))

    # What a mode may override

    def allows_cards(self) -> bool:
        return self.phase != "setup" and bool(self.card_players() or self.last_throw)

    def card_players(self) -> list[str]:
        """The factions whose person may play a card now."""
        return list(FACTIONS[: len(self.players)])

    def shamblers_moves(self) -> list[Item]:
        """Shambler's moves, for the checklist of the next prompt that a person sees."""
        return []

    def mark_done(self) -> None:
        """A person is answering a prompt that showed `shamblers_moves`."""

    def forces(self) -> list[Force]:
        """Every place. Empty where the board is not tracked: cards then move no units here."""
        return []

    def set_force(self, place: str, side: str, units: int) -> None:
        raise NotImplementedError

    def spare_units(self, faction: str) -> int:
        return MOST_UNITS

    def before_card(self, side: str, use: Use) -> None:
        """A card is about to add, remove or move these units."""

    def room_for(self, faction: str, source: str = "", reach: int = 0) -> list[Force]:
        """Where a card may add units, or move them from `source` in `reach` steps (0 for any)."""
        return [f for f in self.forces() if f.side == faction and f.place != source]

    def after_card(self, log: Log) -> None:
        """A card has changed the board. End the game if that wins it."""

    def best_use(self, card: Card) -> Use | None:
        """Where Shambler would add, remove or move units with this card, or None to keep it."""
        own = card.effect == "add"
        forces = [f for f in self.forces() if f.side and (f.side == ZOMBIES) == own]
        if card.effect == "move" or not forces:
            return None
        force = max(forces, key=lambda force: (force.side in FACTIONS, force.units))
        if own:
            return Use("", force.place, min(card.amount, MOST_UNITS - force.units))
        return Use(force.place, "", min(card.amount, force.units - self.stays_home))

    def tell_of(self, force: Force, card: Card) -> None:
        """Shambler's card has left a place like this, and the real board must follow."""
        self.chores.append(Item(f"{force.place}: {force.units}", CHORES, card.name, (force.place,)))

    def for_sale(self, faction: str) -> list[Card]:
        """The upgrades that this faction may buy now."""
        return []

    def grant(self, card: Card) -> None:
        """Give this turn the extra units or actions of an upgrade just bought or played."""
