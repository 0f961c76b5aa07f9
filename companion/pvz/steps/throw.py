"""A throw that cards can change, before it is made or after."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from companion.kit.combat import CLASSIC, Combat, clash
from companion.kit.events import Clash, Log, Thrown
from companion.kit.prompts import Dice, Roll
from companion.kit.state import Step
from companion.pvz.bots.dice_cards import card_before_throw, play_on_throw
from companion.pvz.cards import MOST_DICE, played
from companion.pvz.events import DiceChanged
from companion.pvz.factions import DICE_COLOURS, enemy_of
from companion.pvz.rules.throws import Occasion
from companion.pvz.state import CardStep, Hand, PvzState
from companion.pvz.steps.dice_cards import Faces, PickDie, PickRerolls, faces_of, shown
from companion.pvz.steps.hand import lay_down

P = TypeVar("P", bound=PvzState)


def battle_dice(
    state: PvzState,
    attacker: str,
    attackers: int,
    defender: str,
    defenders: int,
    combat: Combat = CLASSIC,
) -> tuple[Dice, Dice]:
    """P1: gnomes throw all the dice they can, in the other player's colour. So do bots."""

    def dice(side: str, most: int, faction: str) -> Dice:
        return Dice(side, 1 if side in state.people() else most, most, DICE_COLOURS[faction])

    return (
        dice(attacker, min(attackers, combat.attack_dice), attacker),
        dice(defender, min(defenders, combat.defence_dice), enemy_of(attacker)),
    )


def battle_clash(
    attacker: str, attackers: int, defender: str, defenders: int, faces: Faces
) -> Clash:
    """A card may give a side more dice than units, but it loses no more units than it has."""
    thrown = clash(CLASSIC, attacker, defender, faces[0], faces[1])
    return replace(
        thrown,
        attacker_lost=min(attackers, thrown.attacker_lost),
        defender_lost=min(defenders, thrown.defender_lost),
    )


class Throw(Step[P, Faces | str | None]):
    """Write `roll` and `land` as if there were no cards, and leave `ask` and `play` alone."""

    kind: ClassVar[str] = "battle"
    hits_on: ClassVar[int] = 0

    def roll(self, state: P) -> Roll | None:
        """Each `Dice.side` is a faction or GNOMES. None if there is no longer a throw to make."""
        raise NotImplementedError

    def land(self, state: P, faces: Faces, log: Log) -> None:
        """Log the verdict first, then take the losses from `roll.places`. Push any move."""
        raise NotImplementedError

    def instead(self, state: P, option: str | None, log: Log) -> None:
        """Take an option of the roll, or None where `roll` gave None."""

    def question_first(self, state: P) -> CardStep[str] | None:
        """What must be asked before the dice that lie can be counted, if anything."""
        return None

    def occasion(self, hands: Iterable[Hand | Dice]) -> Occasion:
        return Occasion(self.kind, [each.side for each in hands], self.hits_on)

    def ask(self, state: P) -> Roll | None:
        roll = None if state.dice else self.roll(state)
        if roll is None or not (state.in_play or state.shambler_hand):
            return roll
        occasion = self.occasion(roll.dice)
        if card_before_throw(state, occasion):
            return None
        dice, working = list(roll.dice), occasion.working(state.in_play)
        for card in working:
            if card.effect == "dice" and not (card.in_doubt and card.amount < 0):
                side = occasion.sides_for(card)[0]
                dice[side] = _with_more(dice[side], card.amount)
        return replace(roll, dice=tuple(dice), odds=None if working else roll.odds)

    def play(self, state: P, value: Faces | str | None, log: Log) -> None:
        roll = self.roll(state)
        if roll is None or isinstance(value, str):
            state.dice = []
            self.instead(state, value if isinstance(value, str) else None, log)
            return
        state.push(self)
        occasion = self.occasion(roll.dice)
        are_real = value is not None and isinstance(log[-1], Thrown) and not log[-1].by_shambler
        if value is not None:
            sides = zip(roll.dice, value, strict=True)
            state.dice = [Hand(d.side, d.colour, sorted(faces, reverse=True)) for d, faces in sides]
            _use_up(state, occasion, "dice")
        if not state.dice:
            if card := card_before_throw(state, occasion):
                lay_down(state, card, log)
                state.in_play.append(played(card))
        elif not self._waits_for_a_card(state, occasion, log):
            self._count(state, occasion, log)
            if are_real:
                for place in roll.places:
                    state.to_do.done_by_hand(place)

    def _waits_for_a_card(self, state: P, occasion: Occasion, log: Log) -> bool:
        """Whether a card has yet to change the dice. This step is then played again."""
        for card in occasion.working(state.in_play, "change-die", "re-roll"):
            state.in_play.remove(card)
            sides = occasion.sides_for(card)
            if card.effect == "re-roll":
                state.push(PickRerolls(card.faction, sides, card.amount))
            else:
                state.push(PickDie(card.faction, sides))
            return True
        if question := self.question_first(state):
            state.push(question)
            return True
        return play_on_throw(state, occasion, log)

    def _count(self, state: P, occasion: Occasion, log: Log) -> None:
        """Add the bonuses, and land the dice. Nobody can reopen a bot's shot or meal."""
        if state.people() and (self.kind == "battle" or occasion.sides[0] in state.people()):
            state.remember_throw()
        state.stack.pop()
        bonuses = [card for card in occasion.working(state.in_play, "bonus") if not card.in_doubt]
        lying = faces_of(state.dice)
        faces = occasion.counted(lying, bonuses)
        _use_up(state, occasion, "bonus")
        state.dice = []
        verdict = len(log)
        self.land(state, faces, log)
        if faces != lying:
            why = [card.title for card in bonuses]
            log.insert(verdict + 1, DiceChanged(shown(lying), shown(faces), why))


def _use_up(state: PvzState, occasion: Occasion, effect: str) -> None:
    for card in occasion.working(state.in_play, effect):
        if not card.lasting:
            state.in_play.remove(card)


def _with_more(dice: Dice, more: int) -> Dice:
    most = max(1, min(MOST_DICE, dice.max + more))
    fixed = dice.min == dice.max
    return replace(dice, min=most if fixed else min(dice.min, most), max=most)
