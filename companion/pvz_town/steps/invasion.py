"""Invasions: chosen on the stored board, or in light tracking simply thrown."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.kit.combat import CLASSIC, FOG, MOST_UNITS, Combat
from companion.kit.events import BattleEnded, Clash, Log
from companion.kit.odds import shown_odds
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Dice, Number, Option, Roll
from companion.kit.state import Step
from companion.kit.words import counted
from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz.steps.dice_cards import Faces
from companion.pvz.steps.throw import Throw, battle_clash, battle_dice
from companion.pvz_town.events import Invaded, UnitsMoved
from companion.pvz_town.state import Town
from companion.pvz_town.steps.asking import LONG_LIST, choice, is_asked
from companion.pvz_town.steps.deploy import TRADE, Trade, trades

END_INVADING = Option(DONE, "Done invading")
CALL_OFF = Option(DONE, "Call it off")
FIGHT_IT_OUT = Option(
    "to-the-end", "Shambler finishes", detail="It throws until one side is spent."
)
MOST_FOR_ODDS = 128
"""Nearly twice the box's pieces. Larger battles take too long to work out for every option."""
LIKELY = 0.7
"""The chance from which an invasion is the default answer."""


def combat_in(fog: bool) -> Combat:
    return FOG if fog else CLASSIC


class Front(NamedTuple):
    """The facts of one battle. In light tracking, each side has units for any throw."""

    defender: str
    fog: bool
    attackers: int = MOST_UNITS
    defenders: int = MOST_UNITS

    @property
    def forces(self) -> str:
        defenders = counted(self.defenders, self.defender.removesuffix("s"))
        return f"{self.attackers} against {defenders}"

    def dice(self, state: Town) -> tuple[Dice, Dice]:
        combat = combat_in(self.fog)
        return battle_dice(
            state, state.faction, self.attackers, self.defender, self.defenders, combat
        )

    def defending_player(self, state: Town) -> str:
        return "" if self.defender == GNOMES else state.player_of(self.defender)

    def odds(self) -> float | None:
        if max(self.attackers, self.defenders) > MOST_FOR_ODDS:
            return None
        return shown_odds(combat_in(self.fog), self.attackers, self.defenders)

    def referee(self, state: Town, faces: Faces, log: Log) -> Clash:
        clash = battle_clash(state.faction, self.attackers, self.defender, self.defenders, faces)
        if (clash.attacker_lost, clash.defender_lost) == (self.attackers, self.defenders):
            # Only a card's extra dice can fell both sides, and no territory may be left empty.
            clash = replace(clash, defender_lost=self.defenders - 1)
        log.append(clash)
        state.now.has_thrown = True
        return clash

    def notes(self, state: Town) -> str:
        gnomes = f" {state.person_for(enemy_of(state.faction))} throws for them."
        return " Fog: at most 2 attack." * self.fog + gnomes * (self.defender == GNOMES)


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


class ChooseInvasion(Step[Town, str], tag="ChooseInvasion"):
    def ask(self, state: Town) -> Choice:
        possible = invasions(state)
        options, default, best = [], DONE, LIKELY
        for key, (source, target) in possible.items():
            front = front_at(state, source, target)
            odds = front.odds() if state.rules.show_odds else None
            detail = front.forces + ", in fog" * front.fog
            group = f"From {source}" if len(possible) > LONG_LIST else ""
            options.append(Option(key, key, group, (source, target), detail, odds))
            if odds and odds >= best:
                default, best = key, odds
        options = [END_INVADING, *[TRADE] * bool(trades(state)), *options]
        text = f"{state.faction}: invade from where, and into where?"
        return choice(state, text, f"{state.faction}: invade?", options, default)

    def play(self, state: Town, value: str, log: Log) -> None:
        if value == DONE:
            state.end_invasion()
        elif value == TRADE.id:
            state.push(Trade(), self)
        else:
            source, target = invasions(state)[value]
            front = front_at(state, source, target)
            throws = state.rules.shambler_throws
            own_dice = throws == "always" or (throws == "gnomes" and front.defender == GNOMES)
            state.note(log, state.faction, Invaded(state.faction, source, target))
            state.push(
                Battle(source, target, front.odds(), state.shamblers_turn and own_dice), self
            )


class Battle(Throw[Town], tag="Battle"):
    source: str
    target: str
    odds: float | None
    """When the invasion began."""
    by_shambler: bool = False
    """Shambler throws for both sides."""
    attacker_lost: int = 0
    defender_lost: int = 0

    def roll(self, state: Town) -> Roll | None:
        if not can_invade(state, self.source, self.target):
            return None
        front = front_at(state, self.source, self.target)
        options = LEAVE_TO_SHAMBLER, FIGHT_IT_OUT
        return Roll(
            text=f"{state.faction} invade {self.target} from {self.source}: "
            f"{front.forces}.{front.notes(state)}",
            short=f"{self.source} > {self.target}: {front.attackers} v {front.defenders}",
            actor=state.person_for(state.faction),
            defender=front.defending_player(state),
            for_shambler=self.by_shambler or not state.people(),
            places=(self.source, self.target),
            odds=front.odds() if state.rules.show_odds else None,
            dice=front.dice(state),
            options=options if state.shamblers_turn else (CALL_OFF, *options),
        )

    def land(self, state: Town, faces: Faces, log: Log) -> None:
        front = front_at(state, self.source, self.target)
        clash = front.referee(state, faces, log)
        self.attacker_lost += clash.attacker_lost
        self.defender_lost += clash.defender_lost
        state.units[self.source] -= clash.attacker_lost
        state.units[self.target] -= clash.defender_lost
        if state.units[self.target]:
            state.push(PressOn(self) if state.shamblers_turn else self)
        else:
            self.end(state, log, won=True)
            survivors = min(len(clash.attack), front.attackers) - clash.attacker_lost
            state.push(Conquer(self.source, self.target, max(1, survivors), self.by_shambler))

    def instead(self, state: Town, option: str | None, log: Log) -> None:
        if option == FIGHT_IT_OUT.id:
            self.by_shambler = True
            state.push(self)
        else:
            self.end(state, log)

    def end(self, state: Town, log: Log, won: bool = False) -> None:
        state.end_invasion()
        defender, lost = state.owners[self.target], (self.attacker_lost, self.defender_lost)
        if any(lost) and defender != state.faction:
            log.append(BattleEnded(state.faction, defender, self.target, won, *lost, self.odds))


class Conquer(Step[Town, None], tag="Conquer"):
    """Those who fought move in at once, so that no territory is ever empty."""

    source: str
    target: str
    survivors: int
    by_shambler: bool

    def play(self, state: Town, value: None, log: Log) -> None:
        state.set_force(self.target, state.faction, 0)
        move(state, self.source, self.target, self.survivors)
        state.now.has_conquered = True
        state.push(MoveIn(self.source, self.target, self.survivors, self.by_shambler))
        state.end_if_won(log)


class PressOn(Step[Town, str | None], tag="PressOn"):
    """Between throws, a bot decides what a person decides by throwing again."""

    battle: Battle

    def ask(self, state: Town) -> Choice | None:
        places = self.battle.source, self.battle.target
        if not can_invade(state, *places):
            return None
        return choice(state, "Go on?", "", [Option("on", "Go on"), CALL_OFF], places=places)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == "on":
            state.push(self.battle)
        else:
            self.battle.end(state, log)


def most_to_move(state: Town, source: str, target: str) -> int:
    """One stays behind. It is 0 if a correction has given either territory away."""
    if not state.owners[source] == state.owners[target] == state.faction:
        return 0
    return min(state.units[source] - 1, MOST_UNITS - state.units[target])


def move(state: Town, source: str, target: str, units: int) -> None:
    state.units[source] -= units
    state.units[target] += units
    state.to_do.explain(target, path=(source, target))


class MoveIn(Step[Town, int], tag="MoveIn"):
    """The checklist waits for it, so that the units are moved only once."""

    source: str
    target: str
    moved: int
    by_shambler: bool = False
    """Shambler threw the whole battle. No card can reopen it once a person has moved in."""

    def ask(self, state: Town) -> Number:
        most = self.moved + most_to_move(state, self.source, self.target)
        return Number(
            text=f"{self.target} is yours. How many move in from {self.source}?",
            short=f"How many into {self.target}?",
            actor=state.turn,
            places=(self.source, self.target),
            min=self.moved,
            max=most,
            default=most if state.foreign_neighbours(self.target) else self.moved,
        )

    def play(self, state: Town, value: int, log: Log) -> None:
        if self.by_shambler and is_asked(self.ask(state)) and not state.shamblers_turn:
            state.last_throw = None
        move(state, self.source, self.target, value - self.moved)
        state.note(log, state.faction, UnitsMoved(state.faction, self.source, self.target, value))
