"""Notes in each scene what the networks take for a die, so that the judge can study it."""

from unittest import mock

import cv2
import numpy as np

from training.batches import decoded, judge_truth
from training.tables import SIDE
from vision.reading import networks
from vision.reading.finder import find_spots
from vision.reading.judge import judge
from vision.reading.pyramid import Pyramid

MOST_LOOKS = 3


def mistakes(scene):
    pyramid, dice = Pyramid(decoded(scene)), scene["dice"].tolist()

    def is_no_die(spot):
        truth = judge_truth(dice, spot.x, spot.y, spot.size, np.eye(2), (0, 0, SIDE, SIDE))
        return truth is not None and not truth[0]

    sightings = judge(
        pyramid, list(filter(is_no_die, find_spots(pyramid, (1, 2))[:16]))[:MOST_LOOKS]
    )
    spots = [each.spot for each in sightings if each.presence > 0.05]
    return [(spot.x, spot.y, spot.size) for spot in filter(is_no_die, spots)]


def reading_with(files):
    """The reader's own code, with these files of networks in place of the stored ones."""
    trained = {name: cv2.dnn.readNetFromONNX(str(file)) for name, file in files.items()}
    return mock.patch.object(networks, "load", trained.__getitem__)


def note_mistakes(scenes, files):
    with reading_with(files):
        for scene in scenes:
            scene["mistakes"] = mistakes(scene)
    print(f"{sum(len(scene['mistakes']) for scene in scenes)} mistakes to study", flush=True)
