"""The presses that give an answer, found by giving it on the real screens.

It is the shortest way to each part of the answer in turn, with no dice lying in the tray.
"""

import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import assert_never

from msgspec.structs import replace

from companion.kit.prompts import Allocate, Choice, Notice, Number, Prompt, Roll, Stride, Value
from companion.play.view import Scene, View
from firmware.box.news import is_handed_over
from firmware.box.questions.allocate import ACCEPT, NONE, Allocating
from firmware.box.questions.counting import Band, FromLastTime
from firmware.box.questions.folding import Fold, suggested
from firmware.box.questions.grid import Placing
from firmware.box.questions.kinds import turn_ender
from firmware.box.questions.level import ALL_ONE, TIE, TIED
from firmware.box.questions.roll import ENTER, UNTHROWN, Entering
from firmware.box.questions.steering import ARROWS, STEP_BACK, Steering
from firmware.box.questions.ways import ways_from
from firmware.box.requests import Next
from firmware.box.screens import Picker, Pile, RoughMenu, Row, Screen, Spinner, last_usual
from firmware.box.story import Story, story_for
from firmware.box.tray import tray_in
from firmware.parts import Press

TURNS: dict[Stride, Press] = {"left": Press.PREVIOUS, "right": Press.NEXT}
MOST_ORDERED = 6
"""Up to so many squares, every order of visiting them is tried."""


def presses(prompt: Prompt, value: Value) -> int:
    is_default = isinstance(prompt, Choice | Number) and value == prompt.default
    if is_default and isinstance(prompt, Choice):
        is_default = bool(suggested(prompt)) and not prompt.walk
    is_one_press = is_default and prompt.suggests and not prompt.checklist
    return 1 if is_one_press else len(route(prompt, value))


def route(prompt: Prompt, value: Value) -> list[Press]:
    """For a prompt on its own, with no news and no camera."""
    owed = prompt.checklist
    scenes = [Scene(tuple(lines)) for _, lines in itertools.groupby(owed, lambda item: item.scene)]
    return route_at(View(revision=0, prompt=prompt, scenes=scenes, checklist=owed), value)


def route_at(view: View, value: Value, before: View | None = None) -> list[Press]:
    """From the moment that the view follows the one `before`, every Next included."""
    assert view.prompt
    given: list[Press] = []
    is_new_turn = before is not None and is_handed_over(before, view)
    tray = tray_in(view)
    pile = Pile(story_for(view, view.prompt, lambda: tray, (), is_new_turn), kept=1)

    def press(press: Press) -> bool:
        given.append(press)
        if press is Press.END_TURN:
            return True
        if press is Press.BACK:
            return not pile.back()
        request = pile.take(pile.top.held()) if press is Press.MENU else pile.press(press)
        if isinstance(request, Next):
            assert view.prompt
            after = replace(view, scenes_done=request.through + 1)
            pile.screens = [story_for(after, view.prompt, lambda: tray, (), is_new_turn)]
            return False
        return bool(request)

    Finger(lambda: pile, press).answer(view.prompt, value)
    return given


class Finger:
    """`press` says whether that press sent an answer."""

    def __init__(self, pile: Callable[[], Pile], press: Callable[[Press], bool]) -> None:
        self._pile, self._press = pile, press
        self._has_answered = False

    @property
    def screen(self) -> Screen:
        top = self._pile().top
        return top.question if isinstance(top, Story) else top

    def answer(self, prompt: Prompt, value: Value) -> None:
        self.read()
        ending = turn_ender(prompt)
        if ending and value == ending.id:
            self._press(Press.END_TURN)
            return
        match prompt:
            case Notice():
                self._ok()
            case Number():
                self._count(value)
            case Allocate():
                self._allocate(prompt, {key: count for key, count in value.items() if count})
            case Roll() if isinstance(value, list):
                self._enter(prompt, value)
            case Choice() if isinstance(self.screen, Steering):
                self._steer(self.screen, value)
            case Choice() | Roll():
                self._pick(value)
            case _:
                assert_never(prompt)

    def read(self) -> None:
        """Every page that comes before the control."""
        while True:
            pile = self._pile()
            if not pile.is_reading and not (isinstance(pile.top, Story) and not pile.top.is_asking):
                return
            self._press(Press.OK)

    def _ok(self) -> None:
        self._has_answered = self._press(Press.OK)
        if not self._has_answered:
            self.read()

    def _take(self, steps: int) -> None:
        for _ in range(abs(steps)):
            self._press(Press.NEXT if steps > 0 else Press.PREVIOUS)
            self.read()
        self._ok()

    def _count(self, value: int) -> None:
        if isinstance(self.screen, Picker):
            bands = [row.key for row in self.screen.rows() if isinstance(row.key, Band)]
            self._pick([band for band in bands if band.least <= value][-1])
            if self._has_answered:
                return
        spinner = self.screen
        assert isinstance(spinner, Spinner)
        values = spinner.values
        now = None if spinner.value is None else values.index(spinner.value)
        self._take(_round(len(values), now, values.index(value), len(values) - 1))
        if isinstance(spinner, FromLastTime) and not self._has_answered:
            self._ok()

    def _pick(self, wanted: Hashable) -> None:
        """The row is here, or in a group that is here, or back outside this group."""
        picker = self.screen
        assert isinstance(picker, Picker), picker
        rows = picker.rows()
        if (row := _leading_to(rows, wanted)) is None:
            assert len(self._pile().screens) > 1, wanted
            self._press(Press.BACK)
        else:
            self._take(_round(len(rows), picker.cursor(rows), row, last_usual(rows)))
        if row is None or rows[row].key != wanted:
            self._pick(wanted)

    def _allocate(self, prompt: Allocate, counts: dict[str, int]) -> None:
        screen = self.screen
        if isinstance(screen, Placing):
            self._place(screen, prompt, counts)
        elif isinstance(screen, Allocating):
            self._share(screen, counts)
        else:
            keys: Sequence[Hashable] = [*counts] if len(counts) == 1 else [TIE, *counts, TIED]
            if max(counts.values()) == 1:
                keys = [ALL_ONE]
            for key in keys if len(prompt.options) > 1 else ():
                self._pick(key)
            if not self._has_answered:
                self._count(max(counts.values()))

    def _share(self, screen: Allocating, counts: dict[str, int]) -> None:
        shares = screen.shares
        is_suggested = shares.prompt.suggests and counts == shares.default
        if is_suggested or not (counts or shares.is_form):
            self._pick(ACCEPT if is_suggested else NONE)
            return
        left = [o.id for o in screen.options if counts.get(o.id) != shares.counts.get(o.id)]
        while left:
            left.remove(nearest := min(left, key=self._distance))
            self._pick(nearest)
            if isinstance(self.screen, Spinner | RoughMenu) and not self._has_answered:
                self._count(counts.get(nearest, 0))
        if not self._has_answered:
            self._pick(ACCEPT)

    def _distance(self, wanted: Hashable) -> int:
        picker = self.screen
        assert isinstance(picker, Picker)
        rows = picker.rows()
        if (row := _leading_to(rows, wanted)) is None:
            return len(rows)
        return abs(_round(len(rows), picker.cursor(rows), row, last_usual(rows)))

    def _place(self, screen: Placing, prompt: Allocate, counts: dict[str, int]) -> None:
        if prompt.suggests and counts == {id_: n for id_, n in prompt.default.items() if n}:
            self._ok()
            return
        wanted = {at: counts[o.id] for at, o in screen.options.items() if o.id in counts}

        def moves(at: tuple[int, int] | None) -> dict[Press, tuple[int, int] | None]:
            return {Press.NEXT: screen.after(at, 1), Press.PREVIOUS: screen.after(at, -1)}

        ways = {at: dict(ways_from(at, moves)) for at in (None, *wanted)}
        orders = itertools.permutations(wanted) if len(wanted) <= MOST_ORDERED else [(*wanted,)]
        legs = (zip((None, *order), order, strict=False) for order in orders)
        tours = (
            [press for at, to in tour for press in (*ways[at][to], *[Press.OK] * wanted[to])]
            for tour in legs
        )
        for press in min(tours, key=len):
            self._press(press)

    def _steer(self, screen: Steering, wanted: str) -> None:
        is_suggested = screen.suggestion and wanted == screen.suggestion.id
        if is_suggested or screen.stand_of(wanted) != wanted:
            self._press(Press.MENU)
            self._pick(wanted)
            return
        for stride in _cheapest_way(screen, screen.trail[0], wanted):
            if stride in TURNS:
                self._press(TURNS[stride])
            elif stride == "forward":
                self._ok()
            else:
                self._press(Press.MENU)
                self._pick(STEP_BACK)
        if not self._has_answered and screen.is_final(wanted):
            self._ok()
        elif not self._has_answered:
            self._press(Press.MENU)
            self._pick(wanted)

    def _enter(self, prompt: Roll, hands: list[list[int]]) -> None:
        self._pick(ENTER)
        entering = self.screen
        assert isinstance(entering, Entering)
        for faces, dice in zip(hands, prompt.dice, strict=True):
            for face in [*faces, UNTHROWN][: dice.max]:
                ring = entering.faces
                self._take(_round(len(ring), ring.index(entering.face), ring.index(face), 0))


def _round(size: int, now: int | None, wanted: int, last: int) -> int:
    """The shorter way round a ring. With nothing lit, Next lights the first and Previous `last`."""
    if now is None:
        return min(wanted + 1, -1 - (last - wanted) % size, key=abs)
    ahead = (wanted - now) % size
    return ahead if 2 * ahead <= size else ahead - size


def _leading_to(rows: Sequence[Row], wanted: Hashable) -> int | None:
    """The row itself, or else the group that holds it."""
    keys = [row.key for row in rows]
    folds = (key for key in keys if isinstance(key, Fold))
    key = wanted if wanted in keys else next((f for f in folds if wanted in f.ids), None)
    return None if key is None else keys.index(key)


def _cheapest_way(screen: Steering, start: str, goal: str) -> tuple[Stride, ...]:
    """Of all the ways there, the one that takes the fewest presses. A step back takes two."""

    def strides(stand: str) -> dict[Stride, str]:
        reached = ((stride, screen.after(stand, stride)) for stride in ARROWS)
        return {s: to for s, to in reached if to and (to == goal or not screen.is_final(to))}

    def cost(stride: Stride, there: str) -> int:
        return 1 + (stride == "back") + (stride in TURNS and screen.is_final(there))

    return next(way for stand, way in ways_from(start, strides, cost) if stand == goal)
