"""The two small networks, run through OpenCV. training/ makes them from drawn pictures."""

import functools
import threading
from importlib import resources

import cv2
import numpy as np
from numpy.typing import NDArray

_one_at_a_time = threading.Lock()


@functools.cache
def load(name: str) -> cv2.dnn.Net:
    model = resources.files("vision").joinpath("models", f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def run(name: str, planes: NDArray[np.float32]) -> NDArray[np.float32]:
    """A network's answer for one picture, given as its blue, green and red planes."""
    with _one_at_a_time:
        network = load(name)
        network.setInput(planes[None])
        return np.array(network.forward()[0], np.float32)
