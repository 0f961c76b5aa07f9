"""Who can invade whom, with which dice and what chance, and how many units can move."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.kit.combat import CLASSIC, FOG, MOST_UNITS, Combat
from companion.kit.events import Clash
from companion.kit.odds import shown_odds
from companion.kit.prompts import Dice
from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz.rules.battles import battle_clash, battle_dice
from companion.pvz.rules.throws import Faces
from companion.pvz_town.state import Town

MOST_FOR_ODDS = 128
"""Nearly twice the box's pieces. Larger battles take too long to work out for every option."""


def combat_in(fog: bool) -> Combat:
    return FOG if fog else CLASSIC


class Front(NamedTuple):
    """The facts of one battle. In light tracking, each side has units for any throw."""

    defender: str
    fog: bool
    attackers: int = MOST_UNITS
    defenders: int = MOST_UNITS

    def dice(self, state: Town) -> tuple[Dice, Dice]:
        combat = combat_in(self.fog)
        return battle_dice(
            state, state.faction, self.attackers, self.defender, self.defenders, combat
        )

    def defending_player(self, state: Town) -> str:
        return "" if self.defender == GNOMES else state.player_of(self.defender)

    def gnomes_thrower(self, state: Town) -> str:
        return state.person_for(enemy_of(state.faction)) if self.defender == GNOMES else ""

    def topics(self) -> tuple[str, ...]:
        return ("invading", "dice", "fog") if self.fog else ("invading", "dice")

    def odds(self) -> float | None:
        if max(self.attackers, self.defenders) > MOST_FOR_ODDS:
            return None
        return shown_odds(combat_in(self.fog), self.attackers, self.defenders)

    def clash(self, state: Town, faces: Faces) -> Clash:
        clash = battle_clash(state.faction, self.attackers, self.defender, self.defenders, faces)
        if not state.is_tracked:
            return replace(clash, attacker_left=None, defender_left=None)
        if clash.attacker_left == clash.defender_left == 0:
            # Only a card's extra dice can fell both sides, and no territory may be left empty.
            return replace(clash, defender_lost=self.defenders - 1, defender_left=1)
        return clash


def front_at(state: Town, source: str, target: str) -> Front:
    fog = target in state.chart.fog
    return Front(state.owners[target], fog, state.units[source] - 1, state.units[target])


def can_invade(state: Town, source: str, target: str) -> bool:
    return state.owners[source] == state.faction != state.owners[target] and state.units[source] > 1


def invasions(state: Town) -> dict[str, tuple[str, str]]:
    """Each source and target, by the id of its option."""
    return {
        f"{source} > {target}": (source, target)
        for source in state.held_by(state.faction)
        for target in state.chart.map.neighbours[source]
        if can_invade(state, source, target)
    }


def most_to_move(state: Town, source: str, target: str) -> int:
    """One stays behind. It is 0 if a correction has given either territory away."""
    if not state.owners[source] == state.owners[target] == state.faction:
        return 0
    return min(state.units[source] - 1, MOST_UNITS - state.units[target])


def can_maneuver_from(state: Town, name: str) -> bool:
    has_way_out = len(state.foreign_neighbours(name)) < len(state.chart.map.neighbours[name])
    return state.owners[name] == state.faction and state.units[name] > 1 and has_way_out
