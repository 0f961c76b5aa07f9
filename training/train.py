"""Trains one network: `python -m training.train finder|judge SCENES MINUTES OUT [CHECKPOINT]`."""

import pickle
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from training.batches import CROP, finder_batches, judge_batches

STEEPEST = np.sin(np.radians(57))
"""Past this slant, a side face looks more like a top face than the top face does."""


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
    return nn.Sequential(*layers((16, 4, 4), (32, 4, 2), (32, 3, 1), (32, 3, 1)), head)


def make_judge():
    """For one crop: no die or 1 to 6, then the top face's middle, width, turn and lean."""
    body = layers(
        (16, 4, 2), (24, 3, 1), (48, 3, 2), (48, 3, 1), (64, 3, 2), (64, 3, 1), (64, 3, 2)
    )
    head = [nn.Linear(576, 128), nn.BatchNorm1d(128), nn.ReLU(), nn.Linear(128, 14)]
    return nn.Sequential(*body, nn.Flatten(), *head)


def finder_loss(out, truth):
    here, counted, box = truth[:, 0], truth[:, 1], truth[:, 2:]
    miss = functional.binary_cross_entropy_with_logits(out[:, 0], here, reduction="none")
    focus = (out[:, 0].sigmoid() - here).abs() * (1 + here)
    astray = functional.smooth_l1_loss(out[:, 1:], box, beta=0.1, reduction="none").sum(1)
    return torch.stack([(miss * focus * counted).sum(), (astray * here).sum()]) / (here.sum() + 1)


def judge_loss(out, truth):
    face, posed, pose = truth[:, 0].long(), truth[:, 1], truth[:, 2:]
    astray = functional.smooth_l1_loss(out[:, 7:], pose, beta=0.05, reduction="none")
    weights = torch.tensor([1.5, 1.5, 1.5, 0.25, 0.25, 1.0, 1.0])
    wrong = functional.cross_entropy(out[:, :7], face, label_smoothing=0.002)
    return torch.stack([wrong, (astray @ weights * posed).mean()])


def export(network, path):
    """Saves for OpenCV, which widens half-precision weights as it loads them."""
    sizes = {"picture": {2: "rows", 3: "columns"}} if path.stem == "finder" else None
    example = torch.zeros(1, 3, CROP, CROP)
    torch.onnx.export(
        network.eval(), example, path, input_names=["picture"], dynamic_axes=sizes, dynamo=False
    )
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        halved = onnx.numpy_helper.to_array(tensor).astype(np.float16)
        tensor.CopyFrom(onnx.numpy_helper.from_array(halved, tensor.name))
    onnx.save(model, path)
    torch.save(network.state_dict(), path.with_suffix(".pt"))
    network.train()


def load_scenes(folder):
    files = sorted(Path(folder).glob("*.scenes"))
    scenes = [scene for file in files for scene in pickle.loads(file.read_bytes())]
    return [scene for scene in scenes if (np.hypot(*scene["dice"][:, 5:].T) < STEEPEST).all()]


def main(name, folder, minutes, out, checkpoint=None):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    make, batches, loss = {
        "finder": (make_finder, finder_batches, finder_loss),
        "judge": (make_judge, judge_batches, judge_loss),
    }[name]
    network = make().to(memory_format=torch.channels_last)
    if checkpoint:
        network.load_state_dict(torch.load(checkpoint))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.04, fused=True)
    scenes, path = load_scenes(folder), Path(out, f"{name}.onnx")
    start, recent, peak = time.monotonic(), [], 0.003 if checkpoint else 0.005
    for step, (pictures, truth) in enumerate(
        batches(np.random.default_rng(len(scenes)), scenes), 1
    ):
        done = (time.monotonic() - start) / 60 / float(minutes)
        if done >= 1:
            break
        optimiser.param_groups[0]["lr"] = peak * min(step / 100, 1, (1 - done) / 0.7)
        parts = loss(
            network(torch.from_numpy(pictures).permute(0, 3, 1, 2)), torch.from_numpy(truth)
        )
        optimiser.zero_grad()
        parts.sum().backward()
        optimiser.step()
        recent.append(parts.detach().numpy())
        if step % 1000 == 0:
            print(f"{name} step {step}, {done:.0%}: {np.mean(recent[-1000:], axis=0)}", flush=True)
            export(network, path)
    export(network, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
