"""The state of a game."""

from msgspec import Struct

from companion.kit.combat import Combat
from companion.kit.events import Log
from companion.kit.game import State
from companion.kit.maps import Map
from companion.kit.odds import shown_odds
from companion.zombie_risk.events import Chore
from companion.zombie_risk.options import Rules, battle_kinds


class Zone(Struct):
    owner: str | None = None
    armies: int = 0
    zombies: int = 0
    known: bool = True
    """If not, all that Shambler knows is that humans hold it."""

    @classmethod
    def untracked(cls) -> "Zone":
        return cls(armies=1, known=False)

    @property
    def is_overrun(self) -> bool:
        return not self.armies and self.zombies > 0

    @property
    def is_infected(self) -> bool:
        return self.armies > 0 and self.zombies > 0


class Human(Struct):
    cards: int = 0
    """Not tracked in `light`."""
    out: bool = False
    turned: bool = False
    """Zombies eliminated them, and the horde has their colour (Z17)."""


class Doings(Struct):
    """What has happened in this turn, and is forgotten at the next."""

    conquered: bool = False
    last_zombie: bool = False
    card_bonus_taken: bool = False
    traded_armies: int = 0
    may_trade: bool = False
    """In `light`: they have taken an eliminated player's cards."""
    last_zone: str = ""
    spent: dict[str, int] = {}
    """Zombies that fought, moved in or rose, and so do not migrate (Z4)."""
    outranks: dict[str, list[str]] = {}
    """In `light`: the zones that the table has said lure the horde less than this one."""


class War(State, kw_only=True):
    rules: Rules
    world: Map
    zones: dict[str, Zone]
    humans: dict[str, Human]
    doings: Doings
    sets_traded: int = 0
    fallen: list[str] = []
    """Continents that count for nobody until they hold no zombie (Z16)."""
    plundered: list[str] = []
    """Continents whose bonus the horde has had."""
    alone_since: int | None = None
    """The round in which one human was left."""
    victory_declined: bool = False
    chores: list[Chore] = []

    @property
    def is_light(self) -> bool:
        return self.rules.tracking == "light"

    @property
    def cap(self) -> int:
        """Z14."""
        return self.rules.cap * (1 + sum(human.turned for human in self.humans.values()))

    @property
    def horde_size(self) -> int:
        """In `light`, only the zombies that Shambler knows of."""
        return sum([zone.zombies for zone in self.zones.values()])

    @property
    def living(self) -> list[str]:
        return [name for name, human in self.humans.items() if not human.out]

    @property
    def spokesman(self) -> str:
        """Who answers for the whole table: whoever's turn it is, or is next."""
        return self.turn if self.turn in self.living else (self.living or self.players)[0]

    @property
    def player_is_out(self) -> bool:
        return self.humans[self.turn].out

    def held_by(self, player: str) -> list[str]:
        return [name for name, zone in self.zones.items() if zone.owner == player]

    def overrun_zones(self) -> list[str]:
        return [name for name, zone in self.zones.items() if zone.zombies and not zone.armies]

    def combat(self, kind: str) -> Combat:
        return battle_kinds(self.rules)[kind].combat

    def odds(self, combat: Combat, attackers: int, defenders: int) -> float | None:
        return shown_odds(combat, attackers, defenders) if self.rules.show_odds else None

    def tell(self, log: Log, chore: Chore) -> None:
        """Log it, and put it on the table's next checklist."""
        log.append(chore)
        self.chores.append(chore)
