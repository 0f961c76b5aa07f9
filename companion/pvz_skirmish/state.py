"""A skirmish: its options, its pieces, and how they move."""

from typing import Annotated, ClassVar

from msgspec import Struct

from companion.kit.events import Log
from companion.kit.prompts import Item
from companion.kit.setup import Rule
from companion.kit.words import counted, listed
from companion.pvz.cards import Card
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz.state import Force, PvzState, Use
from companion.pvz_skirmish.events import Breached, pieces
from companion.pvz_skirmish.yard import (
    ADVANCE_ORDER,
    LANES,
    PORCH,
    SIDEWALK,
    SPOTS,
    Action,
    Spot,
    Yard,
    plant_actions,
    room_to_deploy,
    side_of,
    signed,
    zombie_actions,
)

MOST_IN_RESERVE = 99
_RESERVES = range(1, MOST_IN_RESERVE + 1)


class Rules(Struct, frozen=True):
    plant_reserve: Annotated[
        int, Rule("Plant reserve", "All the units that the Plants will have.", _RESERVES)
    ] = 30
    zombie_reserve: Annotated[
        int, Rule("Zombie reserve", "All the units that the Zombies will have.", _RESERVES)
    ] = 30
    lanes_to_breach: Annotated[
        int, Rule("Lanes to breach", "The Zombies must reach the porch in so many.", range(1, 6))
    ] = 1
    cards_a_turn: Annotated[
        int, Rule("Cards a turn", "Faction cards drawn as each turn ends.", range(5))
    ] = 1
    shambler_throws: Annotated[
        bool,
        Rule("Shambler throws", "Shambler throws its own dice, except in a ground attack."),
    ] = True
    show_odds: Annotated[bool, Rule("Show odds", "Show the chance that an attack succeeds.")] = True


class Skirmish(PvzState, kw_only=True):
    rules: Rules
    yard: Yard
    porch: list[int]
    """The zombies that have got through, by lane."""
    reserves: dict[str, int]
    faction: str = ZOMBIES
    """Whose turn it is."""
    to_deploy: int = 0
    actions: int = 0
    acted: list[str] = []
    """Where the groups that have had their action now stand."""
    ground_attack_made: bool = False
    may_buy: bool = False
    moved: dict[str, str] = {}
    """Where the real board lags behind, and where the group there stood. New ones stood nowhere."""
    eaten: dict[str, int] = {}
    """Plants that fell to Shambler's own dice, and still stand on the real board."""

    stays_home: ClassVar[int] = 0

    def count_at(self, spot: Spot) -> int:
        """Above zero for plants, and below for zombies."""
        if spot.square == PORCH:
            return -self.porch[spot.lane]
        return self.yard[spot.lane][spot.square]

    def units_at(self, spot: Spot) -> int:
        return abs(self.count_at(spot))

    def put(self, spot: Spot, side: str, units: int) -> None:
        if spot.square == PORCH:
            self.porch[spot.lane] = units
        else:
            self.yard[spot.lane][spot.square] = signed(side, units)
        if not units and spot.name in self.acted:
            self.acted.remove(spot.name)

    def lose(self, spot: Spot, units: int) -> None:
        self.put(spot, side_of(self.count_at(spot)), self.units_at(spot) - units)

    def on_lawn(self, faction: str) -> int:
        return sum(abs(n) for lane in self.yard for n in lane if n and side_of(n) == faction)

    def breached(self) -> list[str]:
        return [lane for lane, zombies in zip(LANES, self.porch, strict=True) if zombies]

    def deployable(self, units: int) -> int:
        """P6: those that cannot be placed stay in reserve."""
        room = sum(room_to_deploy(self.yard, self.faction).values())
        return min(units, self.reserves[self.faction], room)

    def open_actions(self) -> list[Action]:
        """One for each group. P8: no ranged attack follows a ground attack."""
        if self.actions <= 0:
            return []
        every = zombie_actions if self.faction == ZOMBIES else plant_actions
        return [
            action
            for action in every(self.yard)
            if action.source.name not in self.acted
            if not (action.verb == "shoot" and self.ground_attack_made)
        ]

    def step_forward(self, spot: Spot, log: Log, tell: bool) -> None:
        """Move a group of zombies one square on. `tell` puts that on the checklist."""
        ahead, zombies = spot.nearer_house, self.units_at(spot)
        breaks_in = ahead.square == PORCH and not self.porch[spot.lane]
        if spot.name in self.acted and ahead.square < PORCH:
            self.acted.append(ahead.name)
        self.put(spot, ZOMBIES, 0)
        self.put(ahead, ZOMBIES, zombies + self.units_at(ahead))
        if tell:
            self.moved[ahead.name] = self.moved.pop(spot.name, spot.name)
        if breaks_in:
            to_go = max(0, self.rules.lanes_to_breach - len(self.breached()))
            log.append(Breached(LANES[spot.lane], to_go))
        if ahead.square == PORCH:
            self.check_ending()

    def check_ending(self) -> None:
        """P9."""
        lanes = self.breached()
        if len(lanes) >= self.rules.lanes_to_breach:
            where = f"lane{'s' * (len(lanes) > 1)} {listed(lanes)}"
            self.win(ZOMBIES, f"They reached the porch in {where}.")
        elif not self.reserves[ZOMBIES] and not self.on_lawn(ZOMBIES):
            self.win(PLANTS, "No zombie is left on the lawn or in reserve.")

    # The checklist

    def shamblers_moves(self) -> list[Item]:
        """Lane by lane and nearest the house first, so that each square is free when needed."""
        items = [
            Item(f"{place}: {counted(plants, 'plant')} eaten", "On the lawn", places=(place,))
            for place, plants in self.eaten.items()
        ]
        for place, origin in self.moved.items():
            count = self.count_at(SPOTS[place])
            now = pieces(side_of(count), abs(count)) if count else "empty"
            if count < 0 and not origin:
                now = counted(-count, "new zombie")
            path = (place,) if origin in ("", place) else (origin, place)
            text = f"{' → '.join(path)}: {now}"
            items.append(Item(text, "On the lawn", places=path))
        return sorted(items, key=lambda item: _in_lane_order(SPOTS[item.places[-1]]))

    def mark_done(self) -> None:
        self.moved, self.eaten = {}, {}

    def tell_of(self, force: Force, card: Card) -> None:
        if card.effect != "move":
            self.moved.setdefault(force.place, force.place)

    # Cards

    def forces(self) -> list[Force]:
        counts = ((spot, self.count_at(spot)) for spot in SPOTS.values())
        return [Force(spot.name, _lane_of(spot), side_of(n), abs(n)) for spot, n in counts]

    def set_force(self, place: str, side: str, units: int) -> None:
        self.put(SPOTS[place], side, units)

    def spare_units(self, faction: str) -> int:
        return self.reserves[faction]

    def before_card(self, side: str, use: Use) -> None:
        """Added units come from the reserve, and moved ones get no second action."""
        source, target, units = use
        if not source:
            self.reserves[side] -= units
        elif target:
            if source in self.acted and target not in self.acted:
                self.acted.append(target)
            if self.is_shambler(side) and units == self.units_at(SPOTS[source]):
                self.moved[target] = self.moved.pop(source, source)

    def room_for(self, faction: str, source: str = "", reach: int = 0) -> list[Force]:
        """Any square without the enemy. Zombies may also use the sidewalk, or move to the porch."""
        first = SIDEWALK if faction == ZOMBIES else SIDEWALK + 1
        last = PORCH if faction == ZOMBIES and source else PORCH - 1
        return [
            force
            for force, spot in zip(self.forces(), SPOTS.values(), strict=True)
            if first <= spot.square <= last and force.side in ("", faction)
            if force.place != source and not (source and 0 < reach < _steps(SPOTS[source], spot))
        ]

    def after_card(self, log: Log) -> None:
        self.check_ending()

    def card_players(self) -> list[str]:
        """P7: the Plants play no card while the zombies advance and eat."""
        return [f for f in super().card_players() if (f, self.phase) != (PLANTS, "advance")]

    def best_use(self, card: Card) -> Use | None:
        """Shambler backs its leading group: it joins it, clears its way or hurries it on."""
        for spot in ADVANCE_ORDER:
            if self.count_at(spot) >= 0 or self.porch[spot.lane]:
                continue
            ahead = [Spot(spot.lane, n) for n in range(spot.square + 1, PORCH + 1)]
            blocked = next((each for each in ahead if self.count_at(each)), None)
            if card.effect == "add":
                return Use("", spot.name, card.amount)
            if card.effect == "remove" and blocked and self.count_at(blocked) > 0:
                return Use(blocked.name, "", card.amount)
            if card.effect == "move" and blocked != ahead[0] and self.units_at(spot) <= card.amount:
                free = ahead[: ahead.index(blocked)] if blocked else ahead
                return Use(spot.name, free[: card.reach or 1][-1].name, card.amount)
        return None

    def for_sale(self, faction: str) -> list[Card]:
        if faction != self.faction or not self.may_buy:
            return []
        gone = self.in_play + self.used_up
        return [c for c in self.cards if c.is_upgrade and c.faction == faction and c not in gone]

    def grant(self, card: Card) -> None:
        if card.effect == "extra-units":
            self.to_deploy += card.amount
        else:
            self.actions += card.amount


def _lane_of(spot: Spot) -> str:
    return f"Lane {LANES[spot.lane]}"


def _steps(source: Spot, target: Spot) -> int:
    return abs(source.lane - target.lane) + abs(source.square - target.square)


def _in_lane_order(spot: Spot) -> tuple[int, int]:
    return spot.lane, -spot.square
