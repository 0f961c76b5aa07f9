"""How each die came to lie where it does: thrown, left, knocked or put down."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from vision.dice import Die, Frame
from vision.likeness import alike
from vision.watching import align
from vision.watching.align import Warp
from vision.watching.history import ONE_THROW, History, Moment
from vision.watching.motion import Mask, things_on
from vision.watching.tumbling import Tumbling
from vision.watching.unread import UNREAD

MOST_FRAMES = 150


@dataclass(frozen=True)
class Change:
    """What one spell of movement did to the tray."""

    thrown: tuple[Die, ...] = ()
    stayed: dict[Die, Die] = field(default_factory=dict)
    """Each die that lay there before and still does, with how it now reads."""
    placed: tuple[Die, ...] = ()
    """New dice that were not seen to roll."""
    may_be_more: bool = False
    """One more die came some other way, or a hand may hide one, or the reader now suspects one."""
    is_muddled: bool = False
    """Old dice are mixed up with a throw, and `placed` is only a guess at which are the throw."""
    landed_at: float = 0.0
    """When the last of the thrown dice came to rest."""
    is_one_gone: bool = False
    """One more die was thrown, and lies there no longer or passes for an old one.

    No later look can settle that.
    """


class Trail:
    """Where things were in each frame since the tray was last at rest."""

    def __init__(self, floor: Frame, at_rest: Frame) -> None:
        self._moments = deque([Moment(-math.inf, at_rest, things_on(floor, at_rest))])
        self._since_prompt = 0
        self.tumbling = Tumbling()

    def add(self, seconds: float, view: Frame, things: Mask, filmed: tuple[Frame, Frame]) -> None:
        self._moments.append(Moment(seconds, view, things, filmed))
        if len(self._moments) > MOST_FRAMES:
            del self._moments[1]
        self._since_prompt += 1

    def mark_prompt(self) -> None:
        """Dice that have landed by now were not thrown for this prompt."""
        self._since_prompt = 0

    def move_with(self, back: Warp, view: Frame) -> None:
        """The camera has drifted. `back` takes a place in the new view to the old."""
        bare = np.zeros(view.shape[:2], np.uint8)
        self._moments = deque(
            old._replace(
                view=align.pulled_back(old.view, back, view),
                things=align.pulled_back(old.things, back, bare),
            )
            for old in self._moments
        )

    def change_floor(self, floor: Frame) -> None:
        """What was taken for the floor had a hand or a book on it."""
        self._moments = deque(m._replace(things=things_on(floor, m.view)) for m in self._moments)

    def explain(
        self, before: Sequence[Die], now: Sequence[Die], view: Frame, scale: float, until: float
    ) -> Change:
        """`scale` takes the dice's pixels to those of the thumbnail `view`, seen at `until`."""
        if not now:
            return Change()
        history = History([m for m in self._moments if m.seconds <= until], now, view, scale)
        stayed = history.unmoved(before, now)
        gone = [die for die in before if die not in stayed and history.has_left(die)]
        new = [die for die in now if die not in stayed.values()]
        first = max(0, len(self._moments) - 1 - self._since_prompt)
        rolled = {die: history.landed_at(die) for die in new if history.has_rolled(die, first)}
        others = list(stayed.values())
        knocked, is_muddled = history.knocked(gone, list(rolled), others)
        shifted = knocked | history.shifted(
            [die for die in gone if die not in knocked],
            [die for die in new if die not in knocked.values()],
            set(rolled),
            others,
        )
        handled = {old: die for old, die in shifted.items() if history.was_handled(old)}
        fresh = [die for die in new if die not in shifted.values()]
        is_throw = any(die in rolled for die in fresh) or (len(rolled) > 2 and handled)
        # A hand of the floor's colour cannot be seen, but the dice that it brings do not tumble.
        if not (is_throw and (self.tumbling.is_possible or history.is_out_of_sight(rolled))):
            turned = [die for old, die in handled.items() if old.face != die.face]
            return Change(placed=(*fresh, *turned), stayed=stayed | shifted)

        # A die that left a hand along with a throw is part of that throw, wherever it lands.
        landed = max(rolled.values())
        is_clear = True
        for old, die in shifted.items():
            if old not in handled or rolled.get(die, landed) < landed - ONE_THROW:
                stayed[old] = die
            elif die not in rolled and history.may_be_nudged(old, die):
                stayed[old] = die
                is_clear &= not any(alike(die, other) for other in fresh)
        dice = tuple(die for die in new if die not in stayed.values())
        if is_muddled or not is_clear:
            return Change(placed=dice, stayed=stayed, is_muddled=is_muddled)
        # What did not roll goes with the throw only if it came with it, and is plainly a die.
        has_faces = any(die.face != UNREAD for die in dice if die in rolled)
        began = min(rolled.values()) - ONE_THROW
        thrown = tuple(
            die
            for die in dice
            if die in rolled
            or (has_faces and history.came_after(began, die) and history.is_like(die, rolled))
        )
        placed = tuple(die for die in dice if die not in thrown)
        may_be_more = any(die.sure and history.has_come(die, first) for die in placed)
        plain = [die for die in new if die.sure or die in thrown]
        is_one_gone = history.has_lost_one(list(rolled.values()), before, plain)
        # An old die may have been none, or a new one may have landed just as it lay.
        is_one_gone |= any(
            history.has_rolled(die, first) and history.landed_at(die) > began
            for old, die in stayed.items()
            if not old.sure or die not in new
        )
        return Change(
            thrown, stayed, placed, may_be_more, landed_at=landed, is_one_gone=is_one_gone
        )
