"""How many presses an answer takes, found by giving it on the real screens.

It is the shortest way to each part of the answer in turn, with no dice lying in the tray.
"""

from collections.abc import Hashable, Sequence
from typing import assert_never

from companion.kit.prompts import Allocate, Choice, Item, Notice, Number, Prompt, Roll, Value
from firmware.box.questions.allocate import ACCEPT, NONE, Allocating
from firmware.box.questions.folding import Fold
from firmware.box.questions.kinds import screen_for
from firmware.box.questions.roll import ENTER, UNTHROWN, Entering
from firmware.box.requests import Request
from firmware.box.screens import Leave, Picker, Reader, Screen, Spinner
from firmware.parts import Press


def presses(prompt: Prompt, value: Value) -> int:
    is_default = isinstance(prompt, Number | Allocate | Roll) and value == prompt.default
    if isinstance(prompt, Choice) and value == prompt.default:
        is_default = not any(option.drastic for option in prompt.options if option.id == value)
    is_one_press = is_default and prompt.suggests and not prompt.checklist
    return 1 if is_one_press else len(route(prompt, value))


def route(prompt: Prompt, value: Value, put_back: Sequence[Item] | None = None) -> list[Press]:
    """The presses that give this legal value, from the moment that the prompt appears."""
    finger = _Finger(screen_for(prompt, put_back=put_back))
    while isinstance(finger.screen, Reader) and not finger.has_answered:
        finger.ok()
    match prompt:
        case Number():
            finger.spin(value)
        case Allocate():
            _allocate(finger, {key: count for key, count in value.items() if count})
        case Roll() if isinstance(value, list):
            _enter(finger, prompt, value)
        case Choice() | Roll():
            finger.pick(value)
        case Notice():
            pass
        case _:
            assert_never(prompt)
    return finger.presses


class _Finger:
    def __init__(self, screen: Screen) -> None:
        self.presses: list[Press] = []
        self.has_answered = False
        self._stack = [screen]

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    def ok(self) -> None:
        self.presses.append(Press.OK)
        outcome = self.screen.ok()
        if isinstance(outcome, Screen):
            self._stack.append(outcome)
        elif outcome is Leave.CLOSE:
            self._stack.pop()
        self.has_answered = isinstance(outcome, Request)

    def take(self, ring: Sequence[Hashable], now: Hashable, wanted: Hashable) -> None:
        """Go the shorter way round, then press OK."""
        ahead = (ring.index(wanted) - ring.index(now)) % len(ring)
        steps = ahead if 2 * ahead <= len(ring) else ahead - len(ring)
        self.presses += [Press.NEXT if steps > 0 else Press.PREVIOUS] * abs(steps)
        self.screen.move(steps)
        self.ok()

    def spin(self, value: int) -> None:
        assert isinstance(self.screen, Spinner)
        values = self.screen.values
        if self.screen.value is None:
            is_nearer_the_top = 2 * values.index(value) >= len(values)
            self.presses.append(Press.PREVIOUS if is_nearer_the_top else Press.NEXT)
            self.screen.move(-1 if is_nearer_the_top else 1)
        self.take(values, self.screen.value, value)

    def pick(self, wanted: Hashable) -> None:
        """The row is here, or in a group that is here, or back outside this group."""
        assert isinstance(self.screen, Picker)
        rows = self.screen.rows()
        keys = [row.key for row in rows]
        now = keys[self.screen.cursor(rows)]
        if wanted in keys:
            self.take(keys, now, wanted)
            return
        folds = (key for key in keys if isinstance(key, Fold))
        if fold := next((f for f in folds if any(o.id == wanted for o in f.options)), None):
            self.take(keys, now, fold)
        else:
            self.presses.append(Press.BACK)
            self._stack.pop()
        self.pick(wanted)


def _allocate(finger: _Finger, counts: dict[str, int]) -> None:
    assert isinstance(finger.screen, Allocating)
    shares = finger.screen.shares
    is_suggested = shares.prompt.suggests and counts == shares.default
    if is_suggested or not (counts or shares.is_form):
        finger.pick(ACCEPT if is_suggested else NONE)
        return
    for option in finger.screen.options:
        if counts.get(option.id) != shares.counts.get(option.id):
            finger.pick(option.id)
            if isinstance(finger.screen, Spinner):
                finger.spin(counts.get(option.id, 0))
    if not finger.has_answered:
        finger.pick(ACCEPT)


def _enter(finger: _Finger, prompt: Roll, hands: list[list[int]]) -> None:
    finger.pick(ENTER)
    entering = finger.screen
    assert isinstance(entering, Entering)
    for faces, dice in zip(hands, prompt.dice, strict=True):
        for face in [*faces, UNTHROWN][: dice.max]:
            finger.take(entering.faces, entering.face, face)
