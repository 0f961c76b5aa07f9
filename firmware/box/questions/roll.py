"""Waiting for a throw, entering one by button, and mending one that was misread."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from companion.kit.answers import hand
from companion.kit.prompts import Dice, Roll
from companion.play.view import Entry
from firmware.box.layout import Big, BigDice, Line, Sheet, can_picture, paragraphs
from firmware.box.requests import Amend, Answer, NameDie, UseTray
from firmware.box.screens import Leave, Outcome, Picker, Row, Screen
from firmware.box.tray import TrayStatus

ENTER = ("enter",)
USE = ("use",)
AGAIN = ("again",)
NAME = ("name",)
UNTHROWN = 0


class Rolling(Picker):
    def __init__(
        self,
        prompt: Roll,
        heading: Sheet,
        options: Sequence[Row],
        tray: Callable[[], TrayStatus | None],
    ) -> None:
        super().__init__()
        self._prompt, self._heading, self._options, self._tray = prompt, heading, options, tray

    def heading(self) -> Sheet:
        """A question from the tray stands in for the game's, until it is settled."""
        tray = self._tray() or TrayStatus(source="none")
        counts = " v ".join(str(dice.max) for dice in self._prompt.dice)
        dice = f"{counts} {'die' if counts == '1' else 'dice'}"
        if tray.text:
            text = paragraphs(tray.text)
        elif tray.state == "moving":
            text = (*self._heading.text, Line("Tray: moving"))
        elif tray.source == "none":
            text = (*self._heading.text, Line(dice, "aside"))
        elif self._prompt.default is not None:
            text = (*self._heading.text, Line("Or throw", "aside"))
        else:
            verb = "Throw again:" if tray.counted else "Throw"
            text = (*self._heading.text, Line(f"{verb} {dice}"))
        return replace(self._heading, text=text, hands=tray.kept if can_picture(tray.kept) else ())

    def rows(self) -> Sequence[Row]:
        tray = self._tray() or TrayStatus()
        rows = [Row(ENTER, "Enter the dice", partial(Entering, self._prompt)), *self._options]
        if tray.counted:
            rows.append(Row(AGAIN, "Count the same dice", partial(UseTray, again=True)))
        if tray.guess:
            other = Row(NAME, "No, another face", partial(_naming, tray.guess))
            return [Row(USE, f"Yes, a {tray.guess}", partial(NameDie, tray.guess)), other, *rows]
        return [Row(USE, "Use the dice there", UseTray), *rows] if tray.usable else rows

    def likely(self) -> Hashable:
        tray = self._tray() or TrayStatus()
        # Dice from before the prompt do not take OK from a roll that has another use for it.
        is_asking = tray.usable and (tray.state == "still" or self._prompt.default is None)
        return USE if is_asking or tray.guess else self._prompt.default


def faces_of(dice: Dice, die: int) -> range:
    """What one of a side's dice may show. One that the side need not throw may be left out."""
    return range(1 if die < dice.min else UNTHROWN, 7)


def _turned(face: int, faces: range, steps: int) -> int:
    return faces[(faces.index(face) + steps) % len(faces)]


def _pictured(hands: Sequence[Sequence[int]], side: int, die: int, turning: bool) -> Big | BigDice:
    """Every die if they fit, or else this side's, or else only the one in hand."""
    if can_picture(hands):
        return BigDice(tuple(map(tuple, hands)), sum(map(len, hands[:side])) + die, turning)
    if can_picture([hands[side]]):
        return BigDice((tuple(hands[side]),), die, turning)
    return Big(f"◂ {hands[side][die] or '-'} ▸")


class Entering(Screen):
    """Die by die: turn it to its face, then OK. Leaving one out ends its side."""

    def __init__(self, prompt: Roll, then: Callable[[list[list[int]]], Outcome] = Answer) -> None:
        self._dice, self._then = prompt.dice, then
        self._given: list[tuple[int, int]] = []
        self.side, self.face = 0, 1

    @property
    def faces(self) -> range:
        return faces_of(self._dice[self.side], len(self._hands()[self.side]))

    def _hands(self) -> list[list[int]]:
        return [
            [face for side, face in self._given if side == each and face]
            for each in range(len(self._dice))
        ]

    def sheet(self) -> Sheet:
        hands, dice = self._hands(), self._dice[self.side]
        die = len(hands[self.side])
        hands[self.side].append(self.face)
        for faces, each in list(zip(hands, self._dice, strict=True))[self.side :]:
            faces += [UNTHROWN] * (each.max - len(faces))
        words = f"Die {die + 1} of {dice.max}: {self.face or 'none'}"
        return Sheet(dice.side, "", paragraphs(words), _pictured(hands, self.side, die, True))

    def move(self, steps: int) -> None:
        self.face = _turned(self.face, self.faces, steps)

    def ok(self) -> Outcome:
        self._given.append((self.side, self.face))
        hands = self._hands()
        if self.face == UNTHROWN or len(hands[self.side]) == self._dice[self.side].max:
            if self.side == len(self._dice) - 1:
                self._given.pop()  # If the table refuses it, OK can be pressed again.
                return self._then(hands)
            self.side += 1
        self.face = 1
        return None

    def step_back(self) -> bool:
        if not self._given:
            return False
        self.side, self.face = self._given.pop()
        return True


class _Turning(Screen):
    """One die of a throw, turned to the face that it really shows."""

    def __init__(
        self,
        hands: Sequence[Sequence[int]],
        at: tuple[int, int],
        faces: range,
        then: Callable[[list[list[int]]], Outcome],
    ) -> None:
        self._hands = [list(each) for each in hands]
        (self._side, self._die), self._faces, self._then = at, faces, then

    def sheet(self) -> Sheet:
        words = f"It shows: {self._hands[self._side][self._die] or 'no die'}"
        dice = _pictured(self._hands, self._side, self._die, True)
        return Sheet("Which face?", "", paragraphs(words), dice)

    def move(self, steps: int) -> None:
        faces = self._hands[self._side]
        faces[self._die] = _turned(faces[self._die], self._faces, steps)

    def ok(self) -> Outcome:
        return self._then([[face for face in faces if face] for faces in self._hands])


def _naming(guess: int) -> Screen:
    return _Turning([[guess]], (0, 0), range(1, 7), lambda hands: NameDie(hands[0][0]))


def mending(roll: Roll, step: Entry) -> Screen:
    """The real faces, as a rule may have changed those in the verdict.

    Where the verdict does not say whose they were, the throw is entered afresh.
    """
    sizes = [len(each.faces) for each in step.throw.hands] if step.throw else []
    if len(sizes) != len(roll.dice) or sum(sizes) != len(step.given.dice):
        return Entering(roll, Amend)
    faces = (face for _, face in step.given.dice)
    return _Mending(roll, [sorted(islice(faces, size), reverse=True) for size in sizes])


class _Mending(Screen):
    """Pick the die that was misread, missed or imagined. Its new face replaces the throw."""

    def __init__(self, roll: Roll, thrown: list[list[int]]) -> None:
        self._dice, self._thrown = roll.dice, thrown
        self._hands = [
            faces + [UNTHROWN] * (len(faces) < dice.max)
            for faces, dice in zip(self._thrown, roll.dice, strict=True)
        ]
        self._places = [
            (s, die) for s, faces in enumerate(self._hands) for die in range(len(faces))
        ]
        self._at = 0

    def sheet(self) -> Sheet:
        side, die = self._places[self._at]
        words = f"{self._dice[side].side}: {hand(self._thrown[side])}"
        dice = _pictured(self._hands, side, die, False)
        return Sheet("Which die is wrong?", "", paragraphs(words), dice)

    def move(self, steps: int) -> None:
        self._at = (self._at + steps) % len(self._places)

    def ok(self) -> Outcome:
        side, die = at = self._places[self._at]
        faces = faces_of(self._dice[side], max(die, len(self._thrown[side]) - 1))
        return _Turning(self._hands, at, faces, self._amend)

    def _amend(self, hands: list[list[int]]) -> Outcome:
        return Leave.CLOSE_ALL if hands == self._thrown else Amend(hands)
