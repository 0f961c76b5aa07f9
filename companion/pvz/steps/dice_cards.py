"""Cards that change dice which lie on the table."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from companion.kit.answers import hand
from companion.kit.events import Log
from companion.kit.prompts import Allocate, Choice, Dice, Number, Option, Roll
from companion.pvz.cards import HIGHEST_FACE, MOST_DICE, Card
from companion.pvz.events import DiceChanged
from companion.pvz.state import CardStep, Hand, PvzState

Faces: TypeAlias = list[list[int]]


def shown(faces: Iterable[Sequence[int]]) -> str:
    return " v ".join(map(hand, faces))


def faces_of(dice: Iterable[Hand]) -> Faces:
    return [list(each.faces) for each in dice]


def with_bonus(faces: Sequence[int], card: Card) -> list[int]:
    ranked = sorted(faces, reverse=True)
    chosen = {"highest": [0], "lowest": [len(ranked) - 1], "all": list(range(len(ranked)))}
    for die in chosen[card.die]:
        ranked[die] = max(1, min(HIGHEST_FACE, ranked[die] + card.amount))
    return ranked


def set_die(state: PvzState, side: int, die: int, face: int, log: Log) -> None:
    before = shown(faces_of(state.dice))
    state.dice[side].faces[die] = face
    log.append(DiceChanged(before, shown(faces_of(state.dice)), []))


def pick_up(state: PvzState, dice: Iterable[tuple[int, int]]) -> None:
    """Have each (side, die) thrown again."""
    counts = [0] * len(state.dice)
    for side, die in sorted(dice, reverse=True):
        del state.dice[side].faces[die]
        counts[side] += 1
    state.push(ThrowAgain(counts))


def change_count(state: PvzState, side: int, card: Card, log: Log) -> None:
    """More dice join a throw that lies, or its lowest leave it."""
    before, faces = shown(faces_of(state.dice)), state.dice[side].faces
    count = max(1, min(MOST_DICE, len(faces) + card.amount))
    if count > len(faces):
        counts = [0] * len(state.dice)
        counts[side] = count - len(faces)
        state.push(ThrowAgain(counts))
    elif count < len(faces):
        state.dice[side].faces = sorted(faces, reverse=True)[:count]
        log.append(DiceChanged(before, shown(faces_of(state.dice)), [card.title]))


def _dice_options(state: PvzState, sides: Sequence[int], most: int | None) -> tuple[Option, ...]:
    return tuple(
        Option(f"{side}-{die}", f"{state.dice[side].side}' {face}", max=most)
        for side in sides
        for die, face in enumerate(state.dice[side].faces)
    )


def _die_of(option_id: str) -> tuple[int, int]:
    side, die = option_id.split("-")
    return int(side), int(die)


class PickDie(CardStep[str], tag="PickDie"):
    faction: str
    sides: list[int]

    def ask(self, state: PvzState) -> Choice:
        options = _dice_options(state, self.sides, None)
        return Choice(
            text="Change which die?",
            actor=state.person_for(self.faction),
            options=options,
            default=options[0].id,
            suggests=False,
        )

    def play(self, state: PvzState, value: str, log: Log) -> None:
        state.push(TurnDie(self.faction, *_die_of(value)))


class TurnDie(CardStep[int], tag="TurnDie"):
    faction: str
    side: int
    die: int

    def ask(self, state: PvzState) -> Number:
        dice = state.dice[self.side]
        return Number(
            text=f"What does the {dice.side}' {dice.faces[self.die]} count as?",
            actor=state.person_for(self.faction),
            min=1,
            max=HIGHEST_FACE,
            default=min(HIGHEST_FACE, dice.faces[self.die] + 1),
            suggests=False,
        )

    def play(self, state: PvzState, value: int, log: Log) -> None:
        set_die(state, self.side, self.die, value, log)


class PickRerolls(CardStep[dict[str, int]], tag="PickRerolls"):
    faction: str
    sides: list[int]
    most: int

    def ask(self, state: PvzState) -> Allocate:
        options = _dice_options(state, self.sides, 1)
        own = [o for o in options if state.dice[_die_of(o.id)[0]].side == self.faction]
        return Allocate(
            text="Re-roll which dice?",
            actor=state.person_for(self.faction),
            options=options,
            min=1,
            max=min(self.most, len(options)),
            default={(own[-1] if own else options[0]).id: 1},
        )

    def play(self, state: PvzState, value: dict[str, int], log: Log) -> None:
        pick_up(state, map(_die_of, value))


class ThrowAgain(CardStep[Faces], tag="ThrowAgain"):
    """So many dice for each side, to join those that lie."""

    counts: list[int]

    def ask(self, state: PvzState) -> Roll:
        sides = zip(state.dice, self.counts, strict=True)
        dice = tuple(Dice(each.side, count, count, each.colour) for each, count in sides if count)
        wanted = " and ".join(f"{each.max} for the {each.side}" for each in dice)
        return Roll(
            text=f"Take the other dice out of the tray, and throw {wanted}.",
            short=f"Throw only {wanted}",
            actor=state.a_person(state.turn),
            for_shambler=not state.people(),
            dice=dice,
        )

    def play(self, state: PvzState, value: Faces, log: Log) -> None:
        thrown = iter(value)
        for each, count in zip(state.dice, self.counts, strict=True):
            if count:
                each.faces = sorted(each.faces + next(thrown), reverse=True)
