"""Cards that change dice which lie on the table."""

from collections.abc import Iterable, Sequence

from companion.kit.events import Log
from companion.kit.prompts import Allocate, Choice, Dice, Number, Option, Roll
from companion.pvz.cards import HIGHEST_FACE, Card
from companion.pvz.events import DiceChanged
from companion.pvz.rules.throws import Faces, dice_count
from companion.pvz.state import CardStep, PvzState, faces_of
from companion.pvz.steps.asking import allocate, choice, number, roll
from companion.pvz.texts import names, questions


def set_die(state: PvzState, side: int, die: int, face: int, log: Log) -> None:
    before = faces_of(state.dice)
    state.dice[side].faces[die] = face
    log.append(DiceChanged(names.throw(before), names.throw(faces_of(state.dice)), []))


def pick_up(state: PvzState, dice: Iterable[tuple[int, int]]) -> None:
    """Have each (side, die) thrown again."""
    counts = [0] * len(state.dice)
    for side, die in sorted(dice, reverse=True):
        del state.dice[side].faces[die]
        counts[side] += 1
    state.push(ThrowAgain(counts))


def change_count(state: PvzState, side: int, card: Card, log: Log) -> None:
    """More dice join a throw that lies, or its lowest leave it."""
    before, faces = faces_of(state.dice), state.dice[side].faces
    count = dice_count(len(faces), card.amount)
    if count > len(faces):
        counts = [0] * len(state.dice)
        counts[side] = count - len(faces)
        state.push(ThrowAgain(counts))
    elif count < len(faces):
        state.dice[side].faces = sorted(faces, reverse=True)[:count]
        log.append(
            DiceChanged(names.throw(before), names.throw(faces_of(state.dice)), [names.title(card)])
        )


def _dice_options(state: PvzState, sides: Sequence[int], most: int | None) -> list[Option]:
    return [
        Option(f"{side}-{die}", names.with_side(state.dice[side].side, str(face)), max=most)
        for side in sides
        for die, face in enumerate(state.dice[side].faces)
    ]


def _die_of(option_id: str) -> tuple[int, int]:
    side, die = option_id.split("-")
    return int(side), int(die)


class PickDie(CardStep[str], tag="PickDie"):
    faction: str
    sides: list[int]

    def ask(self, state: PvzState) -> Choice:
        options, actor = _dice_options(state, self.sides, None), state.person_for(self.faction)
        return choice(questions.which_die(), actor, options, suggests=False)

    def play(self, state: PvzState, value: str, log: Log) -> None:
        state.push(TurnDie(self.faction, *_die_of(value)))


class TurnDie(CardStep[int], tag="TurnDie"):
    faction: str
    side: int
    die: int

    def ask(self, state: PvzState) -> Number:
        face = state.dice[self.side].faces[self.die]
        words = questions.new_face(state.dice[self.side].side, face)
        actor = state.person_for(self.faction)
        return number(words, actor, 1, HIGHEST_FACE, face + 1, suggests=False)

    def play(self, state: PvzState, value: int, log: Log) -> None:
        set_die(state, self.side, self.die, value, log)


class PickRerolls(CardStep[dict[str, int]], tag="PickRerolls"):
    faction: str
    sides: list[int]
    most: int

    def ask(self, state: PvzState) -> Allocate:
        options, actor = _dice_options(state, self.sides, 1), state.person_for(self.faction)
        own = [o for o in options if state.dice[_die_of(o.id)[0]].side == self.faction]
        default, most = {(own[-1] if own else options[0]).id: 1}, min(self.most, len(options))
        return allocate(questions.which_rerolls(), actor, options, default, max=most)

    def play(self, state: PvzState, value: dict[str, int], log: Log) -> None:
        pick_up(state, map(_die_of, value))


class ThrowAgain(CardStep[Faces], tag="ThrowAgain"):
    """So many dice for each side, to join those that lie."""

    counts: list[int]

    def ask(self, state: PvzState) -> Roll:
        sides = zip(state.dice, self.counts, strict=True)
        dice = [Dice(each.side, count, count, each.colour) for each, count in sides if count]
        actor = state.a_person(state.turn)
        return roll(questions.throw_again(dice), actor, dice, for_shambler=not state.people())

    def play(self, state: PvzState, value: Faces, log: Log) -> None:
        thrown = iter(value)
        for each, count in zip(state.dice, self.counts, strict=True):
            if count:
                each.faces = sorted(each.faces + next(thrown), reverse=True)
