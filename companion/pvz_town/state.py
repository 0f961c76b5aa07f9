"""The state of a game in town, and where each fact comes from: the stored board or the table."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from companion.kit.events import Log
from companion.pvz.cards import MOST_IN_HAND
from companion.pvz.factions import FACTIONS, PLANTS, enemy_of
from companion.pvz.state import Force, PvzState
from companion.pvz_town.maps.chart import Chart
from companion.pvz_town.options import AdvancedRules, BasicRules, TownRules
from companion.pvz_town.texts import news

OBJECTIVES_TO_WIN = 3
MOST_WAGONS = 9


class Tally(Struct):
    """What a faction has. In light tracking, it is what the table last said."""

    territories: int = 7
    wagons: int = 0
    region_bonus: int = 0
    objectives: int = 0
    counted: bool = False
    """Until it is, these are only defaults for the first questions."""


class Turn(Struct):
    faction: str = PLANTS
    coins: int = 0
    """Those traded in."""
    has_thrown: bool = False
    has_conquered: bool = False
    """In light tracking: a defender has lost a unit, so it may have."""
    has_grown: bool = False
    """In light tracking: it holds more territories than when it last counted."""


class Town(PvzState, kw_only=True):
    rules: TownRules
    now: Turn = field(default_factory=Turn)
    chart: Chart = Chart()
    """Empty in light tracking, as are `owners` and `units`, unless the board is packed away."""
    own_chart: Chart | None = None
    """Light tracking: the owner's map, on which the board can be taken down."""
    real_board: Literal["empty", "untold", "counted"] = "untold"
    """What Shambler knows of it. It is empty until the table is told to set it up."""
    owners: dict[str, str] = {}
    """A faction or the gnomes. Empty only while a territory is unclaimed in the set-up."""
    units: dict[str, int] = {}
    wagons: list[str] = []
    objectives: dict[str, str] = {}
    """Those in play, each with the faction that has collected it, if any."""
    told: dict[str, Tally] = {}
    """Light tracking only."""
    most_cards: dict[str, int] = {}
    """The most cards that each person can be holding. Full tracking only."""
    possible_objectives: list[str] = []
    """Light tracking of Advanced Play: the names that a collected objective may have."""

    @property
    def is_tracked(self) -> bool:
        return self.rules.tracking == "full"

    @property
    def faction(self) -> str:
        """Whose turn it is."""
        return self.now.faction

    @property
    def shamblers_turn(self) -> bool:
        """Whether a bot has it."""
        return self.is_shambler(self.faction)

    def use_map(self, chart: Chart) -> None:
        """With nothing on it yet."""
        self.chart, self.real_board = chart, "untold"
        self.owners = dict.fromkeys(chart.map.neighbours, "")
        self.units = dict.fromkeys(self.owners, 0)

    def forget_board(self) -> None:
        self.use_map(Chart())

    def track(self, chart: Chart) -> None:
        """Follow every piece from now on."""
        self.rules, self.told, self.own_chart = replace(self.rules, tracking="full"), {}, None
        self.use_map(chart)
        without_bots = (side for side in FACTIONS if not self.is_shambler(side))
        self.most_cards = dict.fromkeys(without_bots, min(self.round, MOST_IN_HAND))

    # Facts

    def held_by(self, side: str) -> list[str]:
        return [name for name, owner in self.owners.items() if owner == side]

    def units_of(self, side: str) -> int:
        return sum(self.units[name] for name in self.held_by(side))

    def foreign_neighbours(self, name: str) -> list[str]:
        owners, owner = self.owners, self.owners[name]
        return [other for other in self.chart.map.neighbours[name] if owners[other] != owner]

    def connected_to(self, name: str) -> list[str]:
        """Where its units can go without leaving their own side's territories."""
        return list(self.chart.map.distances([name], set(self.held_by(self.owners[name]))))[1:]

    def tally(self, faction: str) -> Tally:
        if not self.is_tracked:
            return self.told[faction]
        held, regions = set(self.held_by(faction)), self.chart.map.regions
        return Tally(
            len(held),
            len(held.intersection(self.wagons)),
            sum(regions[name].bonus for name in self.chart.map.regions_within(held)),
            list(self.objectives.values()).count(faction),
            counted=True,
        )

    # Endings

    def win_by_elimination(self, faction: str, log: Log) -> None:
        """P4: it wins Total Domination too, even if gnomes remain."""
        if not self.is_tracked:
            self.told[enemy_of(faction)] = Tally(
                0, 0, 0, self.tally(enemy_of(faction)).objectives, True
            )
        how = news.eliminated(enemy_of(faction), self.rules.is_domination)
        self.win(faction, how, log, wipes_out=True)

    def end_if_won(self, log: Log) -> None:
        for faction in FACTIONS:
            if self.is_tracked and enemy_of(faction) not in self.owners.values():
                self.win_by_elimination(faction, log)
                return
        for faction in FACTIONS:
            if self.tally(faction).objectives >= OBJECTIVES_TO_WIN:
                self.win(faction, news.three_objectives(), log)

    # For cards

    def forces(self) -> list[Force]:
        return [
            Force(name, region, self.owners[name], self.units[name])
            for region, area in self.chart.map.regions.items()
            for name in area.territories
        ]

    def set_force(self, place: str, side: str, units: int) -> None:
        self.owners[place], self.units[place] = side, units

    def room_for(self, faction: str, source: str = "", reach: int = 0) -> list[Force]:
        room = super().room_for(faction, source, reach)
        if not (source and reach):
            return room
        steps = self.chart.map.distances([source])
        return [force for force in room if steps[force.place] <= reach]


class BasicTown(Town, kw_only=True):
    rules: BasicRules


class AdvancedTown(Town, kw_only=True):
    rules: AdvancedRules
