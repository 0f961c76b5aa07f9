"""Holds the picture steady while the camera shakes, drifts and hunts for exposure."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.dice import Die, Frame
from vision.watching import align, motion
from vision.watching.align import Landmarks, Warp

BURNT_OUT = 250
SLIGHT = 0.2
"""A drift of fewer thumbnail pixels than this is not worth following."""


@dataclass(frozen=True)
class Snapshot:
    """A frame, and where the camera pointed when it was taken."""

    frame: Frame
    pose: Warp


class Steadier:
    """Shows each thumbnail as if the camera pointed, and was exposed, as it was for the anchor."""

    def __init__(self, anchor: Frame, scale: float) -> None:
        """`scale` takes a frame's pixels to those of a thumbnail."""
        self._shrink = align.shift(-0.5, -0.5) @ np.diag([scale, scale, 1]) @ align.shift(0.5, 0.5)
        self._anchor_pose: Warp = np.eye(3)
        self.drift: Warp = np.eye(3)
        """From the anchor to the newest thumbnail."""
        self.is_lost = False
        """Too little of the anchor is in view to follow."""
        self.anchor_on(anchor, keeps_gain=False)

    def anchor_on(self, view: Frame, keeps_gain: bool) -> None:
        """The view is placed as the newest thumbnail is, and lit so too unless it `keeps_gain`."""
        self._anchor_pose, self.drift = self.pose, np.eye(3)
        self.anchor, self._landmarks = view, Landmarks(view)
        self._samples = motion.brightness(view[2::8, 2::8].reshape(-1, 3))
        if not keeps_gain:
            self._gain = np.ones(3, np.float32)
            self._curve = motion.curve(self._gain)

    @property
    def pose(self) -> Warp:
        """From the first thumbnail of all to the newest."""
        return self.drift @ self._anchor_pose

    def lit(self, small: Frame) -> Frame:
        """A shrunk frame as a thumbnail, in the anchor's light."""
        return np.asarray(cv2.LUT(small, self._curve), np.uint8)

    def steadied(self, small: Frame) -> Frame:
        """By the drift and the gain as they were last followed."""
        view = self.lit(small)
        if self._gain.min() < 0.97:  # What is burnt out could be any brighter.
            view = np.where(small >= BURNT_OUT, np.maximum(view, self.anchor), view)
        is_in_place = np.array_equal(self.drift, np.eye(3))
        return view if is_in_place else align.pulled_back(view, self.drift, self.anchor)

    def follow(self, small: Frame) -> None:
        drift = self._landmarks.find(self.lit(small), self.drift)
        self.is_lost = drift is None
        if drift is not None:
            self.drift = drift if align.reach(drift, small.shape) > SLIGHT else np.eye(3)
        placed = align.pulled_back(small, self.drift, small)
        ratios = np.log((self._samples + 2) / (placed[2::8, 2::8].reshape(-1, 3) + np.float32(2)))
        # A hand may fill half of the picture, so the gain is what the closest third agree on.
        third = len(ratios) // 3
        guesses = np.vstack([np.log(self._gain), ratios[:: max(1, len(ratios) // 12)]])
        misfits = np.abs(ratios - guesses[:, None]).sum(axis=2)
        spreads = np.partition(misfits, third, axis=1)[:, third]
        best = int(np.argmin(spreads - 0.03 * (np.arange(len(guesses)) == 0)))
        gain = np.exp(np.median(ratios[misfits[best] <= 1.5 * spreads[best] + 0.02], axis=0))
        self._gain = gain.clip(0.2, 5).astype(np.float32)
        self._curve = motion.curve(self._gain)

    def moved(self, die: Die, pose: Warp) -> Die:
        """Where a die that was read at that pose of the camera is in the newest frame."""
        x, y = align.mapped(self._since(pose), np.array([[die.x, die.y]], np.float64))[0].tolist()
        return replace(die, x=x, y=y)

    def recalled(self, snapshot: Snapshot) -> Frame:
        """Placed as the newest frame is. What it did not show is black."""
        warp, frame = self._since(snapshot.pose), snapshot.frame
        if align.reach(warp, frame.shape) < 1:
            return frame
        return np.asarray(cv2.warpPerspective(frame, warp, frame.shape[1::-1]), np.uint8)

    def _since(self, pose: Warp) -> Warp:
        """In a frame's pixels."""
        between = np.linalg.inv(self._shrink) @ self.pose @ np.linalg.inv(pose) @ self._shrink
        return np.asarray(between, np.float64)
