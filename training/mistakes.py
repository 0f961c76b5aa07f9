"""Notes in each scene what the present networks take for a die, so that the judge studies it.

`python -m training.mistakes SCENES`
"""

import pickle
import sys
from pathlib import Path

import cv2
import numpy as np

from training.batches import decoded, judge_truth
from training.tables import SIDE
from vision.finder import find_spots
from vision.judge import judge
from vision.pyramid import Pyramid


def mistakes(scene):
    pyramid, dice = Pyramid(decoded(scene)), scene["dice"].tolist()

    def is_no_die(spot):
        truth = judge_truth(dice, spot.x, spot.y, spot.size, np.eye(2), (0, 0, SIDE, SIDE))
        return truth is not None and not truth[0]

    sightings = [judge(pyramid, spot) for spot in filter(is_no_die, find_spots(pyramid, (1, 2)))]
    spots = [each.spot for each in sightings if each.presence > 0.05]
    return [(spot.x, spot.y, spot.size) for spot in filter(is_no_die, spots)]


def main(folder):
    cv2.setNumThreads(1)
    for file in sorted(Path(folder).glob("*.scenes")):
        scenes = pickle.loads(file.read_bytes())
        for scene in scenes:
            scene["mistakes"] = mistakes(scene)
        file.write_bytes(pickle.dumps(scenes))
        print(file.name, sum(len(scene["mistakes"]) for scene in scenes), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
