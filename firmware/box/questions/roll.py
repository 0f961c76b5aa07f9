"""Waiting for a throw, entering one by button, and mending one that was misread."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Literal

from companion.kit.language import say, say_count
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Dice, Option, Roll
from companion.kit.words import hand, versus
from companion.play.view import Entry
from firmware.box.layout import Big, BigDice, Line, Listing, Sheet, can_picture, paragraphs
from firmware.box.questions.folding import Fold, choice, choices, folded, suggested
from firmware.box.requests import Amend, Answer, NameDie, UseTray
from firmware.box.screens import MORE, UNLIT, Leave, Menu, Outcome, Picker, Row, Screen, Spinner
from firmware.box.tray import TrayStatus, kept, tray_question

ENTER = "enter the dice"
USE = ("use",)
AGAIN = ("again",)
NAME = ("name",)
UNTHROWN = 0


class Rolling(Picker):
    """While the camera works, its rows stay out of sight until one is asked for."""

    is_under_a_verdict = False
    """People press OK at a verdict, so there a first OK only lights the default."""

    def __init__(self, prompt: Roll, heading: Sheet, tray: Callable[[], TrayStatus | None]) -> None:
        super().__init__()
        self._prompt, self._heading, self._tray = prompt, heading, tray

    def _status(self) -> TrayStatus:
        return self._tray() or TrayStatus(source="none")

    def heading(self) -> Sheet:
        """A question from the tray stands in for the game's, until it is settled."""
        tray = self._status()
        counts = versus([dice.max] for dice in self._prompt.dice)
        is_said = any(line.style == "plain" for line in self._heading.text)
        if asked := tray_question(tray):
            text = paragraphs(asked)
        elif tray.source == "none" or (self._default and is_said and tray.state != "moving"):
            text = (*self._heading.text, Line(say("Dice: {dice}", dice=counts), "aside"))
        else:
            style: Literal["plain", "aside"] = "plain" if len(self._prompt.dice) > 1 else "aside"
            text = (*self._heading.text, Line(self._call(tray, counts), style))
        return replace(self._heading, text=text, hands=kept(tray))

    def _call(self, tray: TrayStatus, counts: str) -> str:
        if tray.state == "moving":
            return say("Rolling...")
        if len(self._prompt.dice) > 1:
            return say("Throw {dice}", dice=counts)
        return say_count("Throw {count} die", "Throw {count} dice", self._prompt.dice[0].max)

    def rows(self) -> Sequence[Row]:
        tray, options = self._status(), self._prompt.options
        by_hand = [Row(ENTER, say("Enter the dice"), partial(Entering, self._prompt))]
        by_hand += [choice(option) for option in options if option.id == LEAVE_TO_SHAMBLER.id]
        at_hand = [choice(option) for option in options if option.at_hand]
        listed = {row.key for row in (*by_hand, *at_hand)}
        others = choices(folded([o for o in options if o.id not in listed]), self._prompt.default)
        if tray.source == "none":
            return [*by_hand, *others, *at_hand]
        if tray.counted:
            by_hand.append(Row(AGAIN, say("Count the same dice"), partial(UseTray, again=True)))
        if self.likely() == UNLIT:
            by_hand.reverse()
        else:
            fold = Fold(say("Other ways"), (Option(ENTER, ""), LEAVE_TO_SHAMBLER))
            by_hand = [Row(fold, fold.name, partial(Menu, Sheet(fold.name), by_hand), MORE)]
        rows = [*at_hand, *others, *by_hand]
        if tray.guess:
            yes = Row(USE, say("Yes, a {face}", face=tray.guess), partial(NameDie, tray.guess))
            return [yes, Row(NAME, say("No, another face"), partial(_naming, tray.guess)), *rows]
        if tray.asks_face:
            faces = partial(Spinner, Sheet(say("Which face?")), range(1, 7), None, NameDie)
            return [Row(USE, say("Name its face"), faces, MORE), *rows]
        return [Row(USE, say("Use the dice there"), UseTray), *rows] if tray.usable else rows

    @property
    def _default(self) -> str | None:
        option = suggested(self._prompt)
        return option.id if option and not option.ends_turn else None

    def likely(self) -> Hashable:
        tray, default = self._status(), self._default
        # Dice from before the prompt do not take OK from a roll that has another use for it.
        if tray.asks_face or (tray.usable and (tray.state == "still" or default is None)):
            return USE
        if tray.source == "none":
            return default or ENTER
        if default and not self.is_under_a_verdict:
            return default
        return next((option.id for option in self._prompt.options if option.at_hand), UNLIT)

    def ok(self) -> Outcome:
        if self.cursor(self.rows()) is None:
            self._key = self._default
            return None
        return super().ok()

    def sheet(self) -> Sheet:
        sheet = super().sheet()
        if isinstance(sheet.control, Listing) and sheet.control.cursor is None:
            hint = Line(say("◂ or ▸: other ways"), "aside")
            return replace(sheet, text=(*sheet.text, hint), control=None)
        return sheet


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
        words = say("Die {number} of {count}", number=die + 1, count=dice.max)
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
        face = self._hands[self._side][self._die]
        words = say("It shows {face}", face=face) if face else say("There is no such die")
        dice = _pictured(self._hands, self._side, self._die, True)
        return Sheet(say("Which face?"), "", paragraphs(words), dice)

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
    """Pick each die that was misread, missed or imagined, and turn it. Then save the throw."""

    def __init__(self, roll: Roll, thrown: list[list[int]]) -> None:
        self._dice, self._thrown = roll.dice, thrown
        self._hands = [[*faces] for faces in thrown]
        self._at: int | None = 0
        """The die in hand, or None for saving."""

    @property
    def _shown(self) -> list[list[int]]:
        """With a blank for a die that may have been missed."""
        return [
            faces + [UNTHROWN] * (len(faces) < dice.max)
            for faces, dice in zip(self._hands, self._dice, strict=True)
        ]

    @property
    def _places(self) -> list[tuple[int, int]]:
        return [(side, die) for side, faces in enumerate(self._shown) for die in range(len(faces))]

    @property
    def _is_changed(self) -> bool:
        return [*map(sorted, self._hands)] != [*map(sorted, self._thrown)]

    def sheet(self) -> Sheet:
        if self._at is None:
            text = Line(say("◂ or ▸: another die")), Line(say("OK: save this throw"), "chosen")
            if can_picture(self._hands):
                dice = BigDice(tuple(map(tuple, self._hands)), None)
                return Sheet(say("Is it right now?"), "", text, dice)
            return Sheet(say("Is it right now?"), "", (Line(versus(self._hands)), *text))
        side, die = self._places[self._at]
        words = f"{self._dice[side].side}: {hand(self._hands[side])}"
        pictured = _pictured(self._shown, side, die, False)
        return Sheet(say("Which die is wrong?"), "", paragraphs(words), pictured)

    def move(self, steps: int) -> None:
        ring: list[int | None] = [*range(len(self._places)), *[None] * self._is_changed]
        self._at = ring[(ring.index(self._at) + steps) % len(ring)]

    def ok(self) -> Outcome:
        if self._at is None:
            was, now = versus(self._thrown), versus(self._hands)
            return Amend(self._hands, told=(say("{was} is now {now}", was=was, now=now),))
        side, die = at = self._places[self._at]
        faces = faces_of(self._dice[side], max(die, len(self._hands[side]) - 1))
        return _Turning(self._shown, at, faces, self._keep)

    def _keep(self, hands: list[list[int]]) -> Outcome:
        self._hands = hands
        self._at = None if self._is_changed else 0
        return Leave.CLOSE
