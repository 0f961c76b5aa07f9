"""The shapes of the two networks, and the files that hold their weights."""

import itertools

import numpy as np
import onnx
import torch
from torch import nn

from training.batches import BATCHES
from vision.reading.judge import CLASSES, CROP, SYMBOL


def layers(*shapes):
    stack, inputs = [], 3
    for outputs, kernel, stride in shapes:
        padding = (kernel - stride + 1) // 2
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
        stack += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        inputs = outputs
    return stack


def make_finder():
    """For each 8 x 8 cell: is a top face here, the step to its middle, and its width."""
    head = nn.Conv2d(32, 4, 1)
    nn.init.constant_(head.bias[:1], -4)
    body = layers((16, 4, 4), (32, 2, 2), (32, 3, 1), (32, 3, 1), (32, 1, 1))
    return nn.Sequential(*body, head)


def make_judge():
    """For one crop: no die, 1 to 6 or a symbol, then the face's middle, width, turn and lean."""
    body = layers(
        (16, 4, 2), (24, 3, 1), (40, 3, 2), (40, 3, 1), (64, 3, 2), (64, 3, 1), (64, 3, 2)
    )
    head = [nn.Linear(576, 128), nn.BatchNorm1d(128), nn.ReLU(), nn.Linear(128, CLASSES + 7)]
    return nn.Sequential(*body, nn.Flatten(), *head)


NETWORKS = {"finder": make_finder, "judge": make_judge}


def as_planes(pictures):
    return torch.from_numpy(pictures).permute(0, 3, 1, 2)


def export(network, path):
    """Saves for OpenCV, which widens half-precision weights as it loads them."""
    free = {0: "count", 2: "rows", 3: "columns"} if path.stem == "finder" else {0: "count"}
    torch.onnx.export(
        network.eval(),
        torch.zeros(1, 3, CROP, CROP),
        path,
        input_names=["picture"],
        dynamic_axes={"picture": free},
        dynamo=False,
    )
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        halved = onnx.numpy_helper.to_array(tensor).astype(np.float16)
        tensor.CopyFrom(onnx.numpy_helper.from_array(halved, tensor.name))
    onnx.save(model, path)


@torch.no_grad()
def load(network, path, scenes):
    """Gives a new network the weights in an exported file, so that it can learn on.

    The export folded each batch norm into its convolution. They are parted again here, by the
    mean and spread of what the convolution gives on some scenes.
    """
    graph = onnx.load(path).graph
    tensors = {
        tensor.name: torch.from_numpy(onnx.numpy_helper.to_array(tensor).astype(np.float32))
        for tensor in graph.initializer
    }
    stored = ([tensors[name] for name in node.input[1:]] for node in graph.node if node.input[1:])
    pictures, _ = next(BATCHES[path.stem](np.random.default_rng(0), scenes))
    signal = as_planes(pictures)
    for layer, following in itertools.pairwise([*network.eval(), None]):
        if isinstance(following, nn.BatchNorm2d):
            weight, bias = next(stored)
            # Filters of one length all learn at one pace.
            length = weight.flatten(1).norm(dim=1) + 1e-6
            layer.weight.copy_(weight / length[:, None, None, None])
            spread, mean = torch.var_mean(layer(signal), (0, 2, 3))
            following.running_mean.copy_(mean)
            following.running_var.copy_(spread)
            following.weight.copy_(length * (spread + following.eps).sqrt())
            following.bias.copy_(length * mean + bias)
        elif isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm1d):
            for own, kept in zip(layer.state_dict().values(), next(stored), strict=False):
                own.copy_(kept if kept.shape == own.shape else with_symbols(kept))
        signal = layer(signal)


def with_symbols(rows):
    """The last layer of a judge that has no class for symbols. It begins as a faint one."""
    return torch.cat([rows[:SYMBOL], rows[1:2] / 2, rows[SYMBOL:]])
