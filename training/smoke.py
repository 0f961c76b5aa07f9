"""A minute's check that training runs, repeats itself and loses nothing of the stored networks.

`python -m training.smoke`
"""

import tempfile
from pathlib import Path

import cv2
import numpy as np

from training.__main__ import run, scenes_for
from training.batches import BATCHES
from training.networks import NETWORKS, as_planes, load
from training.recipes import RECIPES

STORED = Path(__file__).parents[1] / "vision" / "models"


def main(folder):
    first, second = (run("smoke", folder / name, STORED) for name in "ab")
    assert first == second, "Two runs of one recipe gave different weights."
    assert first["sha256"] != first["started_from"], "Training changed nothing."
    fresh = run("smoke", folder / "c")
    assert fresh["sha256"] != first["sha256"], "The start made no difference."

    scenes = scenes_for(RECIPES["smoke"], folder / "a" / "scenes")
    for name, make in NETWORKS.items():
        load(network := make(), STORED / f"{name}.onnx", scenes)
        planes = as_planes(next(BATCHES[name](np.random.default_rng(1), scenes))[0])
        stored = cv2.dnn.readNetFromONNX(str(STORED / f"{name}.onnx"))
        stored.setInput(np.ascontiguousarray(planes.numpy()))
        np.testing.assert_allclose(network(planes).detach(), stored.forward(), atol=0.02)
    print("Training runs, and the same recipe gives the same weights.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
