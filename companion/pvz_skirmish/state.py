"""A skirmish: its pieces, and how they move."""

from typing import ClassVar

from companion.kit.events import Log
from companion.pvz.cards import Card
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz.state import Force, PvzState, Use
from companion.pvz_skirmish.events import Breached
from companion.pvz_skirmish.options import Rules
from companion.pvz_skirmish.rules.yard import (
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
from companion.pvz_skirmish.texts import news, questions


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

    def units_left(self, faction: str) -> int:
        return self.on_lawn(faction) + self.reserves[faction]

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

    def step_forward(self, spot: Spot, log: Log) -> None:
        """Move a group of zombies one square on."""
        ahead, zombies = spot.nearer_house, self.units_at(spot)
        breaks_in = ahead.square == PORCH and not self.porch[spot.lane]
        if spot.name in self.acted and ahead.square < PORCH:
            self.acted.append(ahead.name)
        self.put(spot, ZOMBIES, 0)
        self.put(ahead, ZOMBIES, zombies + self.units_at(ahead))
        if breaks_in:
            to_go = max(0, self.rules.lanes_to_breach - len(self.breached()))
            log.append(Breached(LANES[spot.lane], to_go))
        if ahead.square == PORCH:
            self.check_ending(log)

    def check_ending(self, log: Log) -> None:
        """P9. The reserve of a player who has left never arrives."""
        lanes = self.breached()
        if len(lanes) >= self.rules.lanes_to_breach:
            self.win(ZOMBIES, news.reached_the_porch(lanes), log, wipes_out=True)
        elif not self.on_lawn(ZOMBIES) and (self.has_left(ZOMBIES) or not self.reserves[ZOMBIES]):
            self.win(PLANTS, news.no_zombie_left(), log, wipes_out=True)

    def shambler_throws_for(self, faction: str) -> bool:
        """The dice that a faction throws alone: for its turn, a shot or a meal."""
        return self.is_shambler(faction) and (self.rules.shambler_throws or not self.people())

    # Cards

    def forces(self) -> list[Force]:
        counts = ((spot, self.count_at(spot)) for spot in SPOTS.values())
        return [Force(spot.name, questions.lane(spot), side_of(n), abs(n)) for spot, n in counts]

    def set_force(self, place: str, side: str, units: int) -> None:
        self.put(SPOTS[place], side, units)

    def spare_units(self, faction: str) -> int:
        return self.reserves[faction]

    def before_card(self, side: str, use: Use) -> None:
        """Added units come from the reserve, and moved ones get no second action."""
        source, target, units = use
        if not source:
            self.reserves[side] -= units
        elif target and source in self.acted and target not in self.acted:
            self.acted.append(target)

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
        self.check_ending(log)

    def card_players(self) -> list[str]:
        """P7: the Plants play no card while the zombies advance and eat."""
        return [f for f in super().card_players() if (f, self.phase) != (PLANTS, "advance")]

    def best_use(self, card: Card) -> Use | None:
        """A bot's cards go to the leading zombies: to help them on, or to stop them."""
        for spot in ADVANCE_ORDER:
            if self.count_at(spot) < 0 and not self.porch[spot.lane]:
                use = self._to_help if card.faction == ZOMBIES else self._to_stop
                if found := use(spot, card):
                    return found
        return None

    def _to_help(self, zombies: Spot, card: Card) -> Use | None:
        """Join them, clear their way or hurry them on."""
        ahead = [Spot(zombies.lane, n) for n in range(zombies.square + 1, PORCH + 1)]
        blocked = next((each for each in ahead if self.count_at(each)), None)
        if card.effect == "add":
            return Use("", zombies.name, card.amount)
        if card.effect == "remove" and blocked and self.count_at(blocked) > 0:
            return Use(blocked.name, "", card.amount)
        if card.effect == "move" and blocked != ahead[0] and self.units_at(zombies) <= card.amount:
            free = ahead[: ahead.index(blocked)] if blocked else ahead
            return Use(zombies.name, free[: card.reach or 1][-1].name, card.amount)
        return None

    def _to_stop(self, zombies: Spot, card: Card) -> Use | None:
        """Remove them, or add plants at the end of their lane."""
        last = Spot(zombies.lane, PORCH - 1)
        if card.effect == "remove":
            return Use(zombies.name, "", card.amount)
        if card.effect == "add" and self.count_at(last) >= 0:
            return Use("", last.name, card.amount)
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


def _steps(source: Spot, target: Spot) -> int:
    return abs(source.lane - target.lane) + abs(source.square - target.square)
