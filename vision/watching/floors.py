"""The floors that were seen before this one. A book that rests on the tray passes for its floor."""

from collections import deque

from vision.dice import Frame
from vision.watching import align
from vision.watching.align import Warp
from vision.watching.motion import Mask, things_on

FLOORS_KEPT = 2
COVERED = 0.03
"""The share of a floor that must differ for it to be another."""


class EarlierFloors:
    def __init__(self) -> None:
        self._floors: deque[Frame] = deque(maxlen=FLOORS_KEPT)

    def note(self, old: Frame, new: Frame) -> None:
        if old.any() and things_on(old, new).mean() > COVERED:
            self._floors.append(old)

    def uncovered(self, view: Frame, things: Mask) -> Frame | None:
        """One that this view is far more like than the present floor, on which `things` lie."""
        if (share := things.mean()) > COVERED:
            for number, floor in enumerate(self._floors):
                if things_on(floor, view).mean() < 0.6 * share:
                    del self._floors[number]
                    return floor
        return None

    def move_with(self, back: Warp, view: Frame) -> None:
        """The camera has drifted. `back` takes a place in the new view to the old."""
        moved = (align.pulled_back(floor, back, view) for floor in self._floors)
        self._floors = deque(moved, FLOORS_KEPT)
