"""A throw that cards can change, before it is made or after."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.prompts import Dice, Roll
from companion.kit.state import Step
from companion.pvz.bots.dice_cards import card_before_throw, play_on_throw
from companion.pvz.events import DiceChanged
from companion.pvz.rules import durations
from companion.pvz.rules.throws import Faces, ThrowFacts
from companion.pvz.state import CardStep, PvzState, SideDice, faces_of
from companion.pvz.steps.dice_cards import PickDie, PickRerolls
from companion.pvz.steps.hand import lay_down
from companion.pvz.texts import names, questions

P = TypeVar("P", bound=PvzState)


class Throw(Step[P, Faces | str | None]):
    """Write `roll` and `land` as if there were no cards, and leave `ask` and `play` alone."""

    kind: ClassVar[str] = "battle"
    hits_on: ClassVar[int] = 0
    invasion: ClassVar[durations.Invasion] = "ends"
    """What its invasion does after it. If that goes on, call `end_invasion` when it stops."""

    def roll(self, state: P) -> Roll | None:
        """Each `Dice.side` is a faction or GNOMES. None if there is no longer a throw to make."""
        raise NotImplementedError

    def land(self, state: P, faces: Faces, log: Log) -> None:
        """Log the verdict first, then take the losses. Push any move."""
        raise NotImplementedError

    def instead(self, state: P, option: str | None, log: Log) -> None:
        """Take an option of the roll, or None where `roll` gave None."""

    def question_first(self, state: P) -> CardStep[str] | None:
        """What must be asked before the dice that lie can be counted, if anything."""
        return None

    def facts(self, sides: Iterable[SideDice | Dice]) -> ThrowFacts:
        return ThrowFacts(self.kind, [each.side for each in sides], self.hits_on)

    def ask(self, state: P) -> Roll | None:
        roll = None if state.dice else self.roll(state)
        if roll is None or card_before_throw(state, self.facts(roll.dice)):
            return None
        return self.with_cards(state, roll)

    def with_cards(self, state: P, roll: Roll) -> Roll:
        """While a card is in doubt, the dice may be those with it or those without."""
        facts = self.facts(roll.dice)
        if not (working := facts.working(state.in_play)):
            return roll
        dice = (
            replace(one, min=min(one.min, other.min), max=max(one.max, other.max))
            for one, other in zip(
                facts.dice(roll.dice, working),
                facts.dice(roll.dice, state.sure_cards()),
                strict=True,
            )
        )
        cards = questions.in_play(working)
        return replace(
            roll,
            text=names.sentences(roll.text, cards.full),
            short=f"{roll.short} ({cards.short})",
            dice=tuple(dice),
            odds=None,
        )

    def play(self, state: P, value: Faces | str | None, log: Log) -> None:
        roll = self.roll(state)
        if roll is None or isinstance(value, str):
            state.dice = []
            self.instead(state, value if isinstance(value, str) else None, log)
            return
        state.push(self)
        facts = self.facts(roll.dice)
        if value is not None:
            sides = zip(roll.dice, value, strict=True)
            state.dice = [SideDice(d.side, d.colour, sorted(f, reverse=True)) for d, f in sides]
        if not state.dice:
            if card := card_before_throw(state, facts):
                lay_down(state, card, log)
                state.in_play.append(durations.played(card))
        elif not self._waits_for_a_card(state, facts, log):
            self._count(state, facts, log)

    def _waits_for_a_card(self, state: P, facts: ThrowFacts, log: Log) -> bool:
        """Whether a card has yet to change the dice. This step is then played again."""
        if question := self.question_first(state):
            state.push(question)
            return True
        for card in facts.working(state.in_play, "change-die", "re-roll"):
            state.in_play = durations.after_use(state.in_play, card)
            sides = facts.sides_for(card)
            if card.effect == "re-roll":
                state.push(PickRerolls(card.faction, sides, card.amount))
            else:
                state.push(PickDie(card.faction, sides))
            return True
        return play_on_throw(state, facts, log)

    def _count(self, state: P, facts: ThrowFacts, log: Log) -> None:
        """Add the bonuses, and land the dice. Nobody can reopen a bot's shot or meal."""
        if state.people() and (self.kind == "battle" or facts.sides[0] in state.people()):
            state.remember_throw()
        state.stack.pop()
        lying, bonuses = faces_of(state.dice), facts.working(state.sure_cards(), "bonus")
        faces = facts.counted(lying, bonuses)
        fitted = facts.working(state.in_play)
        state.in_play = durations.after_throw(state.in_play, fitted, self.invasion)
        state.dice = []
        verdict = len(log)
        self.land(state, faces, log)
        if faces != lying:
            log.insert(
                verdict + 1,
                DiceChanged(names.throw(lying), names.throw(faces), names.titles(bonuses)),
            )
