"""A throw that cards can change, before it is made or after."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, TypeAlias

from msgspec.structs import replace

from companion.kit.combat import CLASSIC, Combat, clash, losses
from companion.kit.events import Clash, Log
from companion.kit.game import Step
from companion.kit.prompts import Dice, Roll, Value
from companion.pvz.cards import MOST_DICE, Card
from companion.pvz.dice_cards import (
    PickDie,
    PickRerolls,
    ThrowAgain,
    faces_of,
    pick_up,
    set_die,
    shown,
    with_bonus,
)
from companion.pvz.events import DiceChanged
from companion.pvz.factions import DICE_COLOURS, GNOMES, PLANTS, ZOMBIES, enemy_of
from companion.pvz.hand import lay_down, shambler_powers
from companion.pvz.state import Hand, PvzState

Faces: TypeAlias = list[list[int]]

WORTH_A_CARD = 0.3
"""The units that Shambler must expect to gain before it gives up a card."""


def battle_dice(
    state: PvzState,
    attacker: str,
    attackers: int,
    defender: str,
    defenders: int,
    combat: Combat = CLASSIC,
) -> tuple[Dice, Dice]:
    """P1: gnomes throw all the dice they can, in the other player's colour. So does Shambler."""

    def dice(side: str, most: int, faction: str) -> Dice:
        least = most if side == GNOMES or state.is_shambler(side) else 1
        return Dice(side, least, most, DICE_COLOURS[faction])

    return (
        dice(attacker, min(attackers, combat.attack_dice), attacker),
        dice(defender, min(defenders, combat.defence_dice), enemy_of(attacker)),
    )


def battle_clash(
    attacker: str, attackers: int, defender: str, defenders: int, faces: Faces
) -> Clash:
    """A card may give a side more dice than units, but it loses no more units than it has."""
    thrown = clash(CLASSIC, attacker, defender, *faces)
    return replace(
        thrown,
        attacker_lost=min(attackers, thrown.attacker_lost),
        defender_lost=min(defenders, thrown.defender_lost),
    )


class Throw(Step[Any, Any]):
    """Write `roll` and `land` as if there were no cards, and leave `ask` and `play` alone."""

    kind: ClassVar[str] = "battle"
    """Or "ranged" or "eating", which have one side."""
    hits_on: ClassVar[int] = 0
    """The lowest face that hits, where there is one side."""

    def roll(self, state: Any) -> Roll | None:
        """Each `Dice.side` is a faction or GNOMES. None if there is no longer a throw to make."""
        raise NotImplementedError

    def land(self, state: Any, faces: Faces, log: Log) -> None:
        """Take the final faces, and log the verdict first. `roll` still holds."""
        raise NotImplementedError

    def instead(self, state: Any, option: str | None, log: Log) -> None:
        """Take an option of the roll, or None where `roll` gave None."""

    def ask(self, state: PvzState) -> Roll | None:
        roll = None if state.dice else self.roll(state)
        if roll is None or not (state.in_play or state.shambler_hand):
            return roll
        if self._shambler_opens(state, roll):
            return None
        sides = [dice.side for dice in roll.dice]
        dice, odds = list(roll.dice), roll.odds
        for card in self._working(state, sides):
            odds = None
            if card.effect == "dice":
                side = self.sides_for(card, sides)[0]
                dice[side] = _with_more(dice[side], card.amount)
        return replace(roll, dice=tuple(dice), odds=odds)

    def play(self, state: PvzState, value: Value, log: Log) -> None:
        roll = self.roll(state)
        if roll is None or isinstance(value, str):
            state.dice = []
            self.instead(state, value, log)
            return
        state.push(self)
        if isinstance(value, list):
            sides = zip(roll.dice, value, strict=True)
            state.dice = [Hand(d.side, d.colour, sorted(faces, reverse=True)) for d, faces in sides]
            self._use_up(state, "dice")
        if state.dice:
            self._weigh(state, log)
        elif card := self._shambler_opens(state, roll):
            lay_down(state, card, log)
            state.in_play.append(played(card))

    def sides_for(self, card: Card, sides: Sequence[str]) -> list[int]:
        """Whose dice a card can change in this throw. P7: Plants play none against eating."""
        occasions = ["any", self.kind]
        if self.kind == "battle" and card.faction in sides:
            occasions.append("attack" if card.faction == sides[0] else "defence")
        if card.when not in occasions or (self.kind, card.faction) == ("eating", PLANTS):
            return []
        return [
            n
            for n, side in enumerate(sides)
            if card.whose in ("either", "own" if side == card.faction else "enemy")
        ]

    def _working(self, state: PvzState, sides: Sequence[str]) -> list[Card]:
        """The cards in play that bear on this throw without being played again."""
        return [
            card
            for card in state.in_play
            if card.effect in ("bonus", "dice", "change-die", "re-roll")
            if (card.works_unasked or not card.is_upgrade) and self.sides_for(card, sides)
        ]

    def _use_up(self, state: PvzState, effect: str) -> None:
        for card in self._working(state, [each.side for each in state.dice]):
            if card.effect == effect and not card.lasting:
                state.in_play.remove(card)

    def _weigh(self, state: PvzState, log: Log) -> None:
        """With this step on top of the stack: let each card have its say, then land the dice."""
        sides = [each.side for each in state.dice]
        for card in self._working(state, sides):
            if card.effect in ("change-die", "re-roll"):
                state.in_play.remove(card)
                mine = self.sides_for(card, sides)
                if card.effect == "re-roll":
                    state.push(PickRerolls(card.faction, mine, card.amount))
                else:
                    state.push(PickDie(card.faction, mine))
                return
        if self._shambler_replies(state, log):
            return
        if self.kind != "eating" or not state.is_shambler(ZOMBIES):
            state.remember_throw()
        state.stack.pop()
        bonuses = [card for card in self._working(state, sides) if card.effect == "bonus"]
        lying = faces_of(state.dice)
        faces = self._counted(lying, sides, bonuses)
        self._use_up(state, "bonus")
        state.dice = []
        verdict = len(log)
        self.land(state, faces, log)
        if faces != lying:
            why = [card.title for card in bonuses]
            log.insert(verdict + 1, DiceChanged(shown(lying), shown(faces), why))

    def _counted(self, lying: Faces, sides: Sequence[str], bonuses: Sequence[Card]) -> Faces:
        faces = list(lying)
        for card in bonuses:
            side = self.sides_for(card, sides)[0]
            faces[side] = with_bonus(faces[side], card)
        return faces

    def change_count(self, state: PvzState, card: Card, log: Log) -> None:
        """More dice join a throw that lies, or its lowest leave it."""
        side = self.sides_for(card, [each.side for each in state.dice])[0]
        before, faces = shown(faces_of(state.dice)), state.dice[side].faces
        count = max(1, min(MOST_DICE, len(faces) + card.amount))
        if count > len(faces):
            more = count - len(faces)
            state.push(ThrowAgain([more * (n == side) for n in range(len(state.dice))]))
        elif count < len(faces):
            state.dice[side].faces = sorted(faces, reverse=True)[:count]
            log.append(DiceChanged(before, shown(faces_of(state.dice)), [card.title]))

    # Shambler's own cards

    def _shambler_opens(self, state: PvzState, roll: Roll) -> Card | None:
        """A card that is best played before the dice, unless one like it is in play."""
        sides = [dice.side for dice in roll.dice]
        for card in shambler_powers(state):
            early = card.effect == "dice" or (card.effect == "bonus" and card.lasting)
            helps = (card.amount > 0) == (card.whose == "own")
            if early and helps and self.sides_for(card, sides):
                working = self._working(state, sides)
                if not any((c.faction, c.effect) == (ZOMBIES, card.effect) for c in working):
                    return card
        return None

    def _shambler_replies(self, state: PvzState, log: Log) -> bool:
        """Play a card on the dice that lie, if one is expected to save or take enough units."""
        sides, lying = [each.side for each in state.dice], faces_of(state.dice)
        for card in shambler_powers(state):
            mine = self.sides_for(card, sides)
            if not mine or card.effect not in ("bonus", "change-die", "re-roll"):
                continue
            bonuses = [each for each in self._working(state, sides) if each.effect == "bonus"]
            enough = self._gain(lying, sides, bonuses) + WORTH_A_CARD
            if card.effect == "bonus":
                if self._gain(lying, sides, [*bonuses, card]) < enough:
                    continue
                lay_down(state, card, log)
                state.in_play.append(played(card))
                return True
            gains = {
                dice: sum(self._gain(each, sides, bonuses) for each in results) / len(results)
                for dice, results in _changes(card, lying, sides, mine)
            }
            best = max(gains, key=gains.__getitem__)
            if gains[best] >= enough:
                lay_down(state, card, log)
                if card.effect == "re-roll":
                    pick_up(state, best)
                else:
                    set_die(state, *best[0], _best_face(sides[best[0][0]]), log)
                return True
        return False

    def _gain(self, lying: Faces, sides: Sequence[str], bonuses: Sequence[Card]) -> int:
        """The units that the Zombies take, less those they lose."""
        faces = self._counted(lying, sides, bonuses)
        if self.kind == "battle":
            lost, won = losses(faces[0], faces[1])
        else:
            lost, won = 0, sum(face >= self.hits_on for face in faces[0])
        return won - lost if sides[0] == ZOMBIES else lost - won


def played(card: Card) -> Card:
    """As it waits in play: a single use of an upgrade behaves as a faction card does."""
    return replace(card, cost=0, lasting=card.works_unasked)


def _with_more(dice: Dice, more: int) -> Dice:
    most = max(1, min(MOST_DICE, dice.max + more))
    fixed = dice.min == dice.max
    return replace(dice, min=most if fixed else min(dice.min, most), max=most)


def _best_face(side: str) -> int:
    return 6 if side == ZOMBIES else 1


def _changes(
    card: Card, lying: Faces, sides: Sequence[str], mine: Sequence[int]
) -> Iterator[tuple[tuple[tuple[int, int], ...], list[Faces]]]:
    """Each set of dice that a card could change, three at most, and all that could come of it."""
    dice = [(side, die) for side in mine for die in range(len(lying[side]))]
    rerolls = card.effect == "re-roll"
    for count in range(1, min(3, card.amount if rerolls else 1) + 1):
        for chosen in itertools.combinations(dice, count):
            new = [range(1, 7) if rerolls else [_best_face(sides[side])] for side, _ in chosen]
            results = []
            for faces in itertools.product(*new):
                result = [list(each) for each in lying]
                for (side, die), face in zip(chosen, faces, strict=True):
                    result[side][die] = face
                results.append(result)
            yield chosen, results
