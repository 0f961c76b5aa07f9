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
    network = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
    network.enableWinograd(name == "finder")  # It is slower on the judge's small crops.
    return network


def run(name: str, pictures: NDArray[np.float32]) -> NDArray[np.float32]:
    """A network's answers for pictures of one size, each as its blue, green and red planes."""
    with _one_at_a_time:
        network = load(name)
        network.setInput(pictures)
        return np.array(network.forward(), np.float32)
