"""The state that every mode has, and what cards need to know of a mode's board."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.combat import MOST_UNITS
from companion.kit.events import Log
from companion.kit.language import Phrase, Text
from companion.kit.prompts import Allocate, Prompt
from companion.kit.seats import Seat
from companion.kit.state import Result, State, Step
from companion.pvz.cards import Card
from companion.pvz.events import ByFaction, Won
from companion.pvz.factions import FACTIONS, ZOMBIES, enemy_of
from companion.pvz.rules import durations
from companion.pvz.texts import news

V = TypeVar("V")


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


class SideDice(Struct):
    """One side's dice, as they lie on the table."""

    side: str
    colour: str
    faces: list[int]


def faces_of(dice: Iterable[SideDice]) -> list[list[int]]:
    return [list(each.faces) for each in dice]


class LastThrow(Struct):
    """A throw that a card can still change."""

    dice: list[SideDice]
    before: Raw
    """The state with these dice lying and nothing yet lost to them, less its cards and seed."""


class PvzState(State, kw_only=True):
    cards: list[Card] = []
    """All that the owner had entered when the game began, and any named since."""
    in_play: list[Card] = []
    """Upgrades that are owned, and faction cards that wait for a throw or last an invasion."""
    used_up: list[Card] = []
    """One-use upgrades that are gone."""
    shambler_hand: list[Card] = []
    """The cards of each faction that a bot plays."""
    shambler_used: dict[str, int] = {}
    """The round in which a bot last used each lasting upgrade, by `Card.key`."""
    dice: list[SideDice] = []
    """A throw that lies waiting while a card is played on it."""
    last_throw: LastThrow | None = None

    stays_home: ClassVar[int] = 1
    """The units that a card must leave in a place."""

    # Seats. The first is the Plants', and the second the Zombies'.

    def seat_of(self, faction: str) -> Seat:
        return self.seats[FACTIONS.index(faction)]

    def player_of(self, faction: str) -> str:
        return self.seat_of(faction).name

    def faction_of(self, player: str) -> str:
        return FACTIONS[self.seats.index(self.seat(player))]

    def is_shambler(self, faction: str) -> bool:
        return self.seat_of(faction).plays == "bot"

    def has_left(self, faction: str) -> bool:
        return self.seat_of(faction).plays == "nobody"

    def people(self) -> list[str]:
        """The factions that people play."""
        return [side for n, side in enumerate(FACTIONS) if self.seats[n].plays == "person"]

    def person_for(self, faction: str) -> str:
        """Who handles this faction's real dice and cards."""
        return self.a_person(self.player_of(faction))

    def note(self, log: Log, faction: str, event: ByFaction) -> None:
        """Log what a faction did, with who played it."""
        log.append(replace(event, player=self.player_of(faction), by_bot=self.is_shambler(faction)))

    def chose_places(self, prompt: Prompt | None, units: Mapping[str, int]) -> bool:
        """A person needs no orders for the places that they picked. A suggestion gets them."""
        is_own = isinstance(prompt, Allocate) and units != prompt.default
        return is_own and self.plays(self.turn) == "person"

    def drop_turn(self) -> None:
        """Skip what is left of this turn. The next turn lies at the bottom of the stack."""
        del self.stack[1:]
        self.dice = []
        self.end_invasion()

    # Endings

    def win(self, faction: str, how: Phrase, log: Log, wipes_out: bool = False) -> None:
        winner, loser = self.player_of(faction), self.player_of(enemy_of(faction))
        fate = "left" if self.has_left(enemy_of(faction)) else "lost"
        fates: dict[str, Text] = {winner: news.fate("won"), loser: news.fate(fate)}
        text = news.result(faction, winner, how)
        self.result = Result([winner], text, news.winner(faction), fates)
        self.note(log, faction, Won(faction, loser if wipes_out else ""))

    def end_on(self, scores: Mapping[str, tuple[int, ...]], how: Phrase, log: Log) -> None:
        """End the game on its standings. A faction whose player has left cannot win."""
        ranks = {side: (not self.has_left(side), score) for side, score in scores.items()}
        best = max(FACTIONS, key=ranks.__getitem__)
        if self.has_left(enemy_of(best)):
            self.win(best, news.other_has_left(), log)
        elif ranks[best] > ranks[enemy_of(best)]:
            self.win(best, how, log)
        else:
            names = [self.player_of(side) for side in FACTIONS]
            fates: dict[str, Text] = dict.fromkeys(names, news.fate("drew"))
            self.result = Result(names, news.result("", "", how), news.winner(""), fates)

    # Cards

    def hand_of(self, faction: str) -> list[Card]:
        """The cards of the bot that plays it."""
        return [card for card in self.shambler_hand if card.faction == faction]

    def knows_hand(self, faction: str) -> bool:
        """Whether a bot plays it, and has been told all of its cards."""
        return self.is_shambler(faction) and not any(
            isinstance(step, HandUnseen) and step.faction == faction for step in self.stack
        )

    def deck_of(self, faction: str) -> list[Card]:
        """Each kind of card that could be drawn: two known by their coins, then the entered."""
        entered = [card for card in self.cards if card.faction == faction and not card.is_upgrade]
        return [Card("", faction, coins=1), Card("", faction, coins=2), *entered]

    def is_playing_a_card(self) -> bool:
        return bool(self.dice) or isinstance(self.stack[-1], CardStep)

    def sure_cards(self) -> list[Card]:
        """Those in play whose time is surely not up."""
        return [card for card in self.in_play if not card.in_doubt]

    def end_invasion(self) -> None:
        self.in_play = durations.after_invasion(self.in_play)

    def remember_throw(self) -> None:
        """Call with the dice lying and their step on top of the stack."""
        self.last_throw = self._as_last_throw()

    def _as_last_throw(self) -> LastThrow:
        before = replace(self, cards=[], last_throw=None, chance=Chance(0, self.chance.draws))
        return LastThrow(self.dice, Raw(msgspec.json.encode(before)))

    def revise_last_throw(self, change: Callable[[Self], None]) -> None:
        """Change the state that a card would go back to, if there is one."""
        if self.last_throw:
            before = self.as_before_throw()
            change(before)
            self.last_throw = before._as_last_throw()

    def as_before_throw(self) -> Self:
        assert self.last_throw is not None
        before = msgspec.json.decode(self.last_throw.before, type=type(self))
        before.cards, before.chance.seed = self.cards, self.chance.seed
        before.seats, before.rules = self.seats, self.rules
        return before

    def reopen_throw(self) -> int:
        """Take back all that has followed from the last throw. Gives the deeds that still count."""
        before, kept = self.as_before_throw(), ("deeds", "closing", "taught")
        for field in self.__struct_fields__:
            if field not in kept:
                setattr(self, field, getattr(before, field))
        return before.deeds

    # What a mode may override

    def allows_cards(self) -> bool:
        return self.phase != "setup" and bool(self.card_players() or self.last_throw)

    def card_players(self) -> list[str]:
        """The factions whose person may play a card now."""
        return self.people()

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
        """Where a bot would add, remove or move units with this card, or None to keep it."""
        own = card.effect == "add"
        forces = [f for f in self.forces() if f.side and (f.side == card.faction) == own]
        if card.effect == "move" or not forces:
            return None
        force = max(forces, key=lambda force: (force.side in FACTIONS, force.units))
        if own:
            return Use("", force.place, min(card.amount, MOST_UNITS - force.units))
        return Use(force.place, "", min(card.amount, force.units - self.stays_home))

    def for_sale(self, faction: str) -> list[Card]:
        """The upgrades that this faction may buy now."""
        return []

    def grant(self, card: Card) -> None:
        """Give this turn the extra units or actions of an upgrade just bought or played."""


class CardStep(Step[PvzState, V]):
    """A question about a card that is being played."""


class HandUnseen(Step[PvzState, V]):
    """While it waits, a bot has cards that it has not been told."""

    faction: str = ZOMBIES
