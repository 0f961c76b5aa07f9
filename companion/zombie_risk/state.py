"""The state of a game."""

from msgspec import Struct, field

from companion.kit.combat import Combat
from companion.kit.events import Event, Log
from companion.kit.maps import Map
from companion.kit.odds import shown_odds
from companion.kit.prompts import Item
from companion.kit.seats import PlayerName
from companion.kit.state import State
from companion.zombie_risk.last_stand.state import Stand
from companion.zombie_risk.options import HORDE, Rules, battle_kinds
from companion.zombie_risk.texts.events import words

ARMY_KEYS = "owner", "armies", "lost"
"""The keys in `checklist.pieces` that change with a territory's armies."""


class Territory(Struct, omit_defaults=True):
    owner: PlayerName | None = None
    """At the `horde` level: set for infected territories, and for clean ones only while it is sure."""
    armies: int = 0
    zombies: int = 0
    known: bool = True
    """If not, humans hold it and `armies` is only a reckoning."""
    heard: bool = False
    """At the `horde` level: the reckoning rests on an answer or on dice."""
    lost: int = 0
    """At the `horde` level: the armies that have died here. The checklist gives its changes."""
    taken: int = 0
    """The same for the times that an attacker has moved in."""

    @classmethod
    def untracked(cls) -> "Territory":
        return cls(armies=1, known=False)

    @property
    def is_overrun(self) -> bool:
        return not self.armies and self.zombies > 0

    @property
    def is_infected(self) -> bool:
        return self.armies > 0 and self.zombies > 0


class Human(Struct):
    cards: int = 0
    """Tracked only in `full`."""
    out: bool = False
    turned: bool = False
    """Zombies eliminated them, and the horde has their colour (Z17)."""
    fewest_territories: int = 0
    """At the `horde` level: the least that they can hold, after all that Shambler has seen."""


class TurnState(Struct):
    """What has happened in this turn, and is forgotten at the next."""

    conquered: bool = False
    last_zombie: bool = False
    card_bonus_taken: bool = False
    traded_armies: int = 0
    may_trade: bool = False
    """Short of `full`: they have taken an eliminated player's cards."""
    last_territory: str = ""
    """Where they last placed or fought, from which the next attack is suggested."""
    spent: dict[str, int] = {}
    """Zombies that fought, moved in or rose, and so do not migrate (Z4)."""
    outranks: dict[str, list[str]] = {}
    """The territories that the table has said lure the horde less than this one."""
    lots: int = 0
    """Drawn as the horde's turn begins. It decides every tie of that turn."""
    at_most: dict[str, int] = {}
    """The most armies that an uncounted territory can hold, as the horde has passed it over."""
    cornered: list[PlayerName] = []
    """Players who have said that the territory under attack is their last."""
    maybe_eaten: list[PlayerName] = []
    """Players whose last territory the horde may have taken."""
    next_move: str = ""
    """The option with which the player called off a battle."""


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
    alone_since: int | None = None
    """The round in which one human was left."""
    victory_declined: bool = False
    stand: Stand | None = None
    """None in conquest."""
    bot_hands: dict[PlayerName, list[str]] = {}

    @property
    def is_horde_level(self) -> bool:
        return self.rules.tracking == "horde"

    @property
    def is_full(self) -> bool:
        return self.rules.tracking == "full"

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
        """Whether losing their last territory puts them out. Not in Last stand, nor once they leave."""
        return not self.stand and self.plays(player) != "nobody"

    def held_by(self, player: str) -> list[str]:
        return [name for name, territory in self.territories.items() if territory.owner == player]

    def is_last_territory(self, name: str) -> bool:
        """Whether Shambler knows that this territory's holder would fall with it."""
        owner = self.territories[name].owner
        if owner is None or not self.can_fall(owner):
            return False
        return self.knows_holdings(owner) and self.held_by(owner) == [name]

    def knows_holdings(self, player: str) -> bool:
        """Whether `held_by` gives all of this player's territories."""
        if not self.is_horde_level:
            return self.is_full
        return self.holders == [player] or player in self.this_turn.cornered

    def kill(self, name: str, armies: int) -> None:
        territory = self.territories[name]
        territory.armies -= armies
        if self.is_horde_level:
            territory.lost += armies

    def hear(self, name: str, armies: int) -> None:
        """At the `horde` level. A count stays exact only in the horde's turn, when nobody moves."""
        territory = self.territories[name]
        territory.armies, territory.heard, territory.known = (
            armies,
            True,
            not armies or self.turn == HORDE,
        )

    def overrun_territories(self) -> list[str]:
        return [
            name
            for name, territory in self.territories.items()
            if territory.zombies and not territory.armies
        ]

    def combat(self, kind: str) -> Combat:
        return battle_kinds(self.rules)[kind].combat

    def odds(self, combat: Combat, attackers: int, defenders: int) -> float | None:
        return shown_odds(combat, attackers, defenders) if self.rules.show_odds else None

    def tell(self, log: Log, event: Event, *territories: str) -> None:
        """Log it, and give it as the reason for these territories' lines in the checklist."""
        log.append(event)
        for name in territories:
            self.to_do.explain(name, words(event).full)

    def assign(self, log: Log, event: Event) -> None:
        """Log it, and put it on the checklist as a task."""
        log.append(event)
        said = words(event)
        self.to_do.add(Item(said.short, reason=said.full))

    def by_hand(self, player: str, territory: str, *keys: str) -> None:
        """This player's own answer says how the territory changes. A bot's answer still gets a line."""
        if self.plays(player) == "person" or not self.is_full:
            self.to_do.done_by_hand(territory, *keys)
