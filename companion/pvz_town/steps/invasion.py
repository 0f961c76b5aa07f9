"""Invasions on the stored board."""

from typing import ClassVar

from companion.kit.events import BattleEnded, Log
from companion.kit.orders import NewScene
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Number, Option, Roll
from companion.kit.state import Step
from companion.pvz.factions import GNOMES
from companion.pvz.orders import removed
from companion.pvz.rules.durations import Invasion
from companion.pvz.rules.throws import Faces
from companion.pvz.steps.asking import choice, number, roll
from companion.pvz.steps.throw import Throw
from companion.pvz.texts.names import said
from companion.pvz_town.events import Invaded, UnitsMoved
from companion.pvz_town.rules.deployment import trades
from companion.pvz_town.rules.invasions import can_invade, front_at, invasions, most_to_move
from companion.pvz_town.state import Town
from companion.pvz_town.steps.deploy import Trade
from companion.pvz_town.steps.maneuver import skip_maneuver
from companion.pvz_town.steps.territories import LONG_LIST, move_units, was_chosen
from companion.pvz_town.texts import questions
from companion.pvz_town.texts.questions import CALL_OFF, END_TURN, FIGHT_IT_OUT, GO_ON, TRADE

LIKELY = 0.7
"""The chance from which an invasion is the default answer."""


class ChooseInvasion(Step[Town, str], tag="ChooseInvasion"):
    def ask(self, state: Town) -> Choice:
        possible = invasions(state)
        options, default, best = [said(TRADE)] * bool(trades(state)), DONE, LIKELY
        for key, (source, target) in possible.items():
            front = front_at(state, source, target)
            odds = front.odds() if state.rules.show_odds else None
            detail = questions.forces(front.attackers, front.defender, front.defenders, front.fog)
            group = questions.from_place(source) if len(possible) > LONG_LIST else ""
            options.append(Option(key, key, group, (source, target), detail, odds))
            if odds and odds >= best:
                default, best = key, odds
        options = [said(questions.END_INVADING), *options, *[said(END_TURN)] * bool(options)]
        words = questions.where_to_invade()
        return choice(words, state.turn, options, default, topics=("invading", "objectives"))

    def play(self, state: Town, value: str, log: Log) -> None:
        if value == END_TURN.id:
            skip_maneuver(state)
        elif value == TRADE.id:
            state.push(Trade(), self)
        elif value != DONE:
            source, target = invasions(state)[value]
            front = front_at(state, source, target)
            throws = state.rules.shambler_throws
            own_dice = throws == "always" or (throws == "gnomes" and front.defender == GNOMES)
            log += [NewScene()] * state.shamblers_turn
            state.note(log, state.faction, Invaded(state.faction, source, target))
            battle = Battle(source, target, front.odds(), state.shamblers_turn and own_dice)
            state.push(battle, self)


class Battle(Throw[Town], tag="Battle"):
    invasion: ClassVar[Invasion] = "goes on"
    source: str
    target: str
    odds: float | None
    """When the invasion began."""
    by_shambler: bool = False
    """Shambler throws for both sides."""
    attacker_lost: int = 0
    defender_lost: int = 0

    def roll(self, state: Town) -> Roll | None:
        places = self.source, self.target
        if not can_invade(state, *places):
            return None
        front, options = front_at(state, *places), (LEAVE_TO_SHAMBLER, said(FIGHT_IT_OUT))
        units, thrower = (front.attackers, front.defenders), front.gnomes_thrower(state)
        return roll(
            questions.battle(*places, units, front.defender, front.fog, thrower),
            state.person_for(state.faction),
            front.dice(state),
            defender=front.defending_player(state),
            for_shambler=self.by_shambler or not state.people(),
            places=places,
            odds=front.odds() if state.rules.show_odds else None,
            options=options if state.shamblers_turn else (said(CALL_OFF), *options),
            topics=front.topics(),
        )

    def land(self, state: Town, faces: Faces, log: Log) -> None:
        front = front_at(state, self.source, self.target)
        log.append(clash := front.clash(state, faces))
        state.now.has_thrown = True
        self.attacker_lost += clash.attacker_lost
        self.defender_lost += clash.defender_lost
        is_verdict = bool(state.people()) and not self.by_shambler
        for place, lost in (self.source, clash.attacker_lost), (self.target, clash.defender_lost):
            state.units[place] -= lost
            log += removed(state.owners[place], place, lost, verdict=is_verdict)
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


class PressOn(Step[Town, str | None], tag="PressOn"):
    """Between throws, a bot decides what a person decides by throwing again."""

    battle: Battle

    def ask(self, state: Town) -> Choice | None:
        places = self.battle.source, self.battle.target
        if not can_invade(state, *places):
            return None
        return choice(questions.go_on(), state.turn, [said(GO_ON), said(CALL_OFF)], places=places)

    def play(self, state: Town, value: str | None, log: Log) -> None:
        if value == GO_ON.id:
            state.push(self.battle)
        else:
            self.battle.end(state, log)


class Conquer(Step[Town, None], tag="Conquer"):
    """Those who fought move in at once, so that no territory is ever empty."""

    source: str
    target: str
    survivors: int
    by_shambler: bool

    def play(self, state: Town, value: None, log: Log) -> None:
        state.set_force(self.target, state.faction, 0)
        move_units(state, self.source, self.target, self.survivors, False, log)
        state.now.has_conquered = True
        state.push(MoveIn(self.source, self.target, self.survivors, self.by_shambler))
        state.end_if_won(log)


class MoveIn(Step[Town, int], tag="MoveIn"):
    source: str
    target: str
    moved: int
    by_shambler: bool = False
    """Shambler threw the whole battle. No card can reopen it once a person has moved in."""

    def ask(self, state: Town) -> Number:
        places = self.source, self.target
        most = self.moved + most_to_move(state, *places)
        default = most if state.foreign_neighbours(self.target) else self.moved
        words = questions.move_in(*places)
        return number(words, state.turn, self.moved, most, default, places=places)

    def play(self, state: Town, value: int, log: Log) -> None:
        is_chosen = was_chosen(state, self.ask(state))
        if self.by_shambler and is_chosen:
            state.last_throw = None
        move_units(state, self.source, self.target, value - self.moved, is_chosen, log)
        state.note(log, state.faction, UnitsMoved(state.faction, self.source, self.target, value))
