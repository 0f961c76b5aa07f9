"""The state of a game."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, TypeAlias

from msgspec import Struct, field

from companion.kit.combat import Combat
from companion.kit.maps import Map
from companion.kit.odds import shown_odds
from companion.kit.seats import PlayerName
from companion.kit.state import State, Step
from companion.zombie_risk.last_stand.state import Stand
from companion.zombie_risk.options import HORDE, Rules, battle_kinds

Steps: TypeAlias = list[Step["War", Any]]


class Territory(Struct, omit_defaults=True):
    owner: PlayerName | None = None
    """At the `horde` level: set where it is infected, and otherwise only while it is sure."""
    armies: int = 0
    zombies: int = 0
    known: bool = True
    """If not, humans hold it, and `armies` is only the least that the dice in hand allow."""
    figures: int = 0
    """The zombies that the table has been told to stand here. One may stand for many."""

    @classmethod
    def uncounted(cls) -> "Territory":
        return cls(armies=1, known=False)

    @property
    def is_overrun(self) -> bool:
        return not self.armies and self.zombies > 0

    @property
    def is_infected(self) -> bool:
        return self.armies > 0 and self.zombies > 0


class Human(Struct):
    cards: int = 0
    """Counted only in `full`."""
    out: bool = False
    turned: bool = False
    """Zombies eliminated them, and the horde has their colour (Z17)."""
    fewest_territories: int = 0
    """At the `horde` level: the least that they can hold, after all that Shambler has seen."""


class Streak(Struct, frozen=True):
    """A horde's wins since it last lost."""

    origin: str
    wins: int = 0
    is_named: bool = False


class TurnState(Struct, omit_defaults=True):
    """What has happened in this turn, and is forgotten at the next."""

    conquered: bool = False
    may_have_conquered: bool = False
    """A defender lost every die in a territory that Shambler does not follow."""
    last_zombie: bool = False
    card_bonus_taken: bool = False
    traded_armies: int = 0
    may_trade: bool = False
    """They have taken an eliminated player's cards."""
    last_territory: str = ""
    """Where they last placed or fought, from which the next attack is suggested."""
    next_move: str = ""
    """An option that the player has picked already, which a later step is to take."""
    lots: int = 0
    """Drawn as the horde's turn begins. It decides every tie of that turn."""
    spent: dict[str, int] = {}
    """Zombies that fought, moved in or rose, and so do not march (Z4)."""
    at_most: dict[str, int] = {}
    """The most armies that an uncounted territory can hold, as the horde has passed it over."""
    cornered: list[PlayerName] = []
    """Players who may fall to the horde in this turn, and have named all that they hold."""


class Level(ABC):
    """How much of the board Shambler follows. `levels` has the two."""

    by_name: ClassVar[dict[str, "Level"]] = {}
    counts_armies: ClassVar[bool]
    """And the cards in each hand."""

    def __init_subclass__(cls, name: str) -> None:
        Level.by_name[name] = cls()

    @abstractmethod
    def new_territory(self) -> Territory: ...

    @abstractmethod
    def opening(self, war: "War", outbreak: Step["War", Any]) -> Steps:
        """The set-up of conquest, around its first outbreak."""

    @abstractmethod
    def begin_turn(self, war: "War") -> Steps:
        """The whole of a player's turn."""

    @abstractmethod
    def knows_holdings(self, war: "War", player: str) -> bool:
        """Whether `War.held_by` gives all of this player's territories."""

    def review(self, war: "War") -> None:
        """Catch up with whatever may have changed who holds what."""
        return

    def end_horde_turn(self, war: "War") -> None:
        return


class War(State, kw_only=True):
    rules: Rules
    world: Map
    territories: dict[str, Territory]
    humans: dict[PlayerName, Human]
    this_turn: TurnState = field(name="doings")
    sets_traded: int = 0
    fallen: list[str] = []
    """Continents that count for nobody until they hold no zombie (Z16)."""
    plundered: list[str] = []
    """Continents whose bonus the horde has had."""
    streaks: dict[str, Streak] = {}
    """By the territory in which that horde stands."""
    alone_since: int | None = None
    """The round in which one human was left."""
    victory_declined: bool = False
    leaders: list[PlayerName] = []
    """Who held the most territories when the table was last asked."""
    stand: Stand | None = None
    """None in conquest."""
    bot_hands: dict[PlayerName, list[str]] = {}

    @property
    def level(self) -> Level:
        return Level.by_name[self.rules.tracking]

    @property
    def cap(self) -> int:
        """Z14."""
        return self.rules.cap * (1 + sum(human.turned for human in self.humans.values()))

    @property
    def horde_size(self) -> int:
        return sum([territory.zombies for territory in self.territories.values()])

    @property
    def living(self) -> list[str]:
        """Those who still take turns."""
        left = [seat.name for seat in self.seats if seat.plays == "nobody"]
        return [name for name, human in self.humans.items() if not human.out and name not in left]

    @property
    def holders(self) -> list[str]:
        """Those who have armies on the board."""
        return [name for name, human in self.humans.items() if not human.out]

    @property
    def spokesman(self) -> str:
        """Who answers for the whole table: whoever's turn it is, or is next."""
        return self.a_person(*[name for name in (self.turn, *self.living) if name in self.living])

    @property
    def player_is_out(self) -> bool:
        return self.turn not in self.living

    def can_fall(self, player: str) -> bool:
        """Whether losing their last territory puts them out: not in Last stand, nor a leaver."""
        return not self.stand and self.plays(player) != "nobody"

    def is_played_by_people(self, player: str) -> bool:
        """So is a bot's seat, for as long as Shambler lacks the board."""
        plays = self.plays(player)
        return plays == "person" or (plays == "bot" and not self.level.counts_armies)

    def held_by(self, player: str) -> list[str]:
        return [name for name, territory in self.territories.items() if territory.owner == player]

    def is_last_territory(self, name: str) -> bool:
        """Whether Shambler knows that its holder would fall with it."""
        owner = self.territories[name].owner
        if owner is None or not self.can_fall(owner):
            return False
        return self.level.knows_holdings(self, owner) and self.held_by(owner) == [name]

    def hear(self, name: str, armies: int) -> None:
        """At the `horde` level. A count stays exact only in the horde's turn, when nobody moves."""
        territory = self.territories[name]
        territory.armies, territory.known = armies, not armies or self.turn == HORDE

    def overrun_territories(self) -> list[str]:
        return [name for name, each in self.territories.items() if each.zombies and not each.armies]

    def name_of(self, territory: str) -> str:
        """Where the horde that stands there began, if it has earned a name."""
        streak = self.streaks.get(territory)
        return streak.origin if streak and streak.is_named else ""

    def combat(self, kind: str) -> Combat:
        return battle_kinds(self.rules)[kind].combat

    def odds(self, combat: Combat, attackers: int, defenders: int) -> float | None:
        return shown_odds(combat, attackers, defenders) if self.rules.show_odds else None
