"""Invasions in light tracking: the table just throws, and says when its turn is over."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Choice, Dice, Roll
from companion.pvz.cards import Card
from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz.rules import durations
from companion.pvz.rules.throws import Faces
from companion.pvz.state import CardStep, PvzState, faces_of
from companion.pvz.steps.asking import choice, roll
from companion.pvz.steps.dice_cards import ThrowAgain
from companion.pvz.steps.throw import Throw
from companion.pvz.texts.names import label, said
from companion.pvz_town import orders
from companion.pvz_town.rules.invasions import Front
from companion.pvz_town.state import Town
from companion.pvz_town.steps.collect import Claim, card_if_conquered
from companion.pvz_town.texts import questions
from companion.pvz_town.texts.questions import CLAIM, END_TURN, NEW_INVASION


def _in_doubt(state: PvzState) -> list[Card]:
    return [card for card in state.in_play if card.in_doubt]


def _fit(dice: Sequence[Dice], lying: Faces) -> list[bool]:
    return [each.min <= len(faces) <= each.max for each, faces in zip(dice, lying, strict=True)]


class ThrowFreely(Throw[Town], tag="ThrowFreely"):
    """The whole phase. Saying that there is fog or gnomes is optional.

    Shambler cannot see where one invasion ends and the next begins. So after its first throw a
    card that lasts an invasion is in doubt, and is asked about whenever it makes a difference.
    """

    invasion: ClassVar[durations.Invasion] = "unseen"
    fog: bool = False
    gnomes: bool = False

    def front(self, state: Town) -> Front:
        return Front(GNOMES if self.gnomes else enemy_of(state.faction), self.fog)

    def roll(self, state: Town) -> Roll:
        front, enemy = self.front(state), enemy_of(state.faction)
        attack, defence = front.dice(state)
        options = (
            questions.against(enemy if self.gnomes else GNOMES),
            *[said(NEW_INVASION)] * bool(_in_doubt(state)),
            *[said(CLAIM)] * (not state.rules.is_domination),
            said(END_TURN),
            questions.fog(self.fog),
            LEAVE_TO_SHAMBLER,
            replace(said(questions.END_INVADING), rare=True),
            questions.none_left(enemy),
        )
        thrower = front.gnomes_thrower(state)
        return roll(
            questions.throw_freely(state.faction, front.defender, self.fog, thrower),
            state.turn,
            (attack, replace(defence, min=1)),
            options=options,
            topics=("invading", "dice", "fog", "objectives", "maneuver"),
        )

    def dice_with(self, state: Town, cards: Sequence[Card]) -> list[Dice]:
        return self.facts(state.dice).dice(self.roll(state).dice, cards)

    def question_first(self, state: Town) -> "SameInvasion | None":
        facts, lying = self.facts(state.dice), faces_of(state.dice)
        outcomes = {
            (*_fit(self.dice_with(state, cards), lying), facts.gain(state.faction, lying, cards))
            for cards in (state.in_play, state.sure_cards())
        }
        return SameInvasion() if len(outcomes) > 1 else None

    def land(self, state: Town, faces: Faces, log: Log) -> None:
        clash = self.front(state).clash(state, faces)
        log += [clash, *orders.lost_unseen(state, clash)]
        state.now.has_thrown = True
        state.now.has_conquered |= clash.defender_lost > 0
        state.push(self)

    def instead(self, state: Town, option: str | None, log: Log) -> None:
        if option == CLAIM.id:
            state.push(Claim(), self)
            return
        state.end_invasion()
        if option == "eliminated":
            state.win_by_elimination(state.faction, log)
        elif option == END_TURN.id:
            state.drop_turn()
            card_if_conquered(state, log)
        elif option != DONE:
            fog, gnomes = self.fog != (option == "fog"), self.gnomes != (option == "gnomes")
            state.push(ThrowFreely(fog, gnomes))


class SameInvasion(CardStep[str], tag="SameInvasion"):
    """A side that turns out to have thrown too many dice throws again."""

    def ask(self, state: PvzState) -> Choice:
        words = questions.same_invasion([label(card) for card in _in_doubt(state)])
        options = said(questions.SAME_INVASION), said(NEW_INVASION)
        return choice(words, state.a_person(state.turn), options, NEW_INVASION.id, suggests=False)

    def play(self, state: PvzState, value: str, log: Log) -> None:
        if value == NEW_INVASION.id:
            state.end_invasion()
        state.in_play = durations.in_the_same_invasion(state.in_play)
        throw = next(step for step in state.stack if isinstance(step, ThrowFreely))
        assert isinstance(state, Town)
        dice = throw.dice_with(state, state.in_play)
        fit = _fit(dice, faces_of(state.dice))
        for side, fits in zip(state.dice, fit, strict=True):
            side.faces = side.faces if fits else []
        if not all(fit):
            state.push(ThrowAgain([0 if ok else d.max for d, ok in zip(dice, fit, strict=True)]))
