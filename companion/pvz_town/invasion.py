"""Invasions: chosen on the stored board, or in light tracking simply thrown."""

from typing import Any, NamedTuple

from companion.kit.combat import CLASSIC, FOG, MOST_UNITS, Combat
from companion.kit.events import BattleEnded, Clash, Log
from companion.kit.game import Step
from companion.kit.odds import shown_odds
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Dice, Number, Option, Roll, Value
from companion.kit.words import counted
from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz.throws import Faces, Throw, battle_clash, battle_dice
from companion.pvz_town.asking import LONG_LIST, choice
from companion.pvz_town.deployment import TRADE, Trade, trades
from companion.pvz_town.events import Invaded, UnitsMoved
from companion.pvz_town.state import Town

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

    def odds(self) -> float | None:
        if max(self.attackers, self.defenders) > MOST_FOR_ODDS:
            return None
        return shown_odds(combat_in(self.fog), self.attackers, self.defenders)

    def referee(self, state: Town, faces: Faces, log: Log) -> Clash:
        clash = battle_clash(state.faction, self.attackers, self.defender, self.defenders, faces)
        log.append(clash)
        state.now.has_thrown = True
        return clash

    def notes(self, state: Town) -> str:
        gnomes = f" The {enemy_of(state.faction)} throw all the dice that the gnomes can."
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


class ThrowFreely(Throw, tag="ThrowFreely"):
    """Light tracking's whole phase. Saying that there is fog or gnomes is optional."""

    fog: bool = False
    gnomes: bool = False

    def front(self, state: Town) -> Front:
        return Front(GNOMES if self.gnomes else enemy_of(state.faction), self.fog)

    def roll(self, state: Town) -> Roll:
        front, enemy = self.front(state), enemy_of(state.faction)
        attack, defence = front.dice(state)
        options = (
            END_INVADING,
            Option("fog", "No fog now" if self.fog else "Into fog"),
            Option("gnomes", f"Against {enemy}" if self.gnomes else "Against gnomes"),
            LEAVE_TO_SHAMBLER,
            Option("eliminated", f"No {enemy} left", detail="This wins the game."),
        )
        notes = front.notes(state) or " Into fog, at most 2 attack."
        return Roll(
            text=f"{state.faction}: to invade, just throw.{notes}",
            short=f"{state.faction} v {front.defender}" + ", in fog" * self.fog,
            actor=state.turn,
            dice=(attack, Dice(defence.side, 1, defence.max, defence.colour)),
            options=options,
            default=DONE,
        )

    def land(self, state: Town, faces: Faces, log: Log) -> None:
        if self.front(state).referee(state, faces, log).defender_lost:
            state.now.has_conquered = True
        state.push(self)

    def instead(self, state: Town, option: str | None, log: Log) -> None:
        if option == "eliminated":
            state.win_by_elimination(state.faction)
        elif option == DONE:
            state.end_invasion()
        else:
            fog, gnomes = self.fog != (option == "fog"), self.gnomes != (option == "gnomes")
            state.push(ThrowFreely(fog, gnomes))


class ChooseInvasion(Step[Any, Any], tag="ChooseInvasion"):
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

    def play(self, state: Town, value: Value, log: Log) -> None:
        if value == DONE:
            state.end_invasion()
        elif value == TRADE.id:
            state.push(Trade(), self)
        else:
            source, target = invasions(state)[value]
            front = front_at(state, source, target)
            throws = state.rules.shambler_throws
            own_dice = throws == "always" or (throws == "gnomes" and front.defender == GNOMES)
            log.append(Invaded(state.faction, source, target))
            state.push(
                Battle(source, target, front.odds(), state.shamblers_turn and own_dice), self
            )


class Battle(Throw, tag="Battle"):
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
            for_shambler=self.by_shambler,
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
        if self.by_shambler:
            state.have_set(log, self.source, self.target)
        if state.units[self.target]:
            state.push(PressOn(self) if state.shamblers_turn else self)
        elif state.units[self.source] == 1:  # Only extra dice from a card can fell both sides.
            state.units[self.target] = 1
            self.end(state, log)
        else:
            self.end(state, log, won=True)
            self.conquer(state, min(len(clash.attack), front.attackers) - clash.attacker_lost, log)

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

    def conquer(self, state: Town, survivors: int, log: Log) -> None:
        """Those who fought move in at once, so that no territory is ever empty."""
        moved = max(1, survivors)
        state.set_force(self.target, state.faction, moved)
        state.units[self.source] -= moved
        state.now.has_conquered = True
        state.push(MoveIn(self.source, self.target, moved))
        state.end_if_won()


class PressOn(Step[Any, Any], tag="PressOn"):
    """Between throws, Shambler decides what a person decides by throwing again."""

    battle: Battle

    def ask(self, state: Town) -> Choice | None:
        places = self.battle.source, self.battle.target
        if not can_invade(state, *places):
            return None
        return choice(state, "Go on?", "", [Option("on", "Go on"), CALL_OFF], places=places)

    def play(self, state: Town, value: Value, log: Log) -> None:
        if value == "on":
            state.push(self.battle)
        else:
            self.battle.end(state, log)


def most_to_move(state: Town, source: str, target: str) -> int:
    """One stays behind. It is 0 if a correction has given either territory away."""
    if not state.owners[source] == state.owners[target] == state.faction:
        return 0
    return min(state.units[source] - 1, MOST_UNITS - state.units[target])


def move(state: Town, source: str, target: str, units: int, log: Log) -> None:
    state.units[source] -= units
    state.units[target] += units
    if state.shamblers_turn:
        state.have_set(log, source, target)


class MoveIn(Step[Any, Any], tag="MoveIn"):
    source: str
    target: str
    moved: int

    def ask(self, state: Town) -> Number:
        most = self.moved + most_to_move(state, self.source, self.target)
        return Number(
            text=f"{self.target} is yours. How many move in from {self.source}?",
            short=f"How many into {self.target}?",
            actor=state.turn,
            for_shambler=state.shamblers_turn,
            places=(self.source, self.target),
            min=self.moved,
            max=most,
            default=most if state.foreign_neighbours(self.target) else self.moved,
        )

    def play(self, state: Town, value: Value, log: Log) -> None:
        move(state, self.source, self.target, value - self.moved, log)
        log.append(UnitsMoved(state.faction, self.source, self.target, value))
