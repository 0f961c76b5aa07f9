"""One round of training: so many steps, on batches from one seed."""

import itertools

import numpy as np
import torch
from torch.nn import functional

from training.batches import BATCHES
from training.networks import as_planes
from vision.reading.judge import CLASSES

WARM_UP = 100
DECAY = 0.03
REPORT_EVERY = 500


def finder_loss(out, truth):
    here, counted, box = truth[:, 0], truth[:, 1], truth[:, 2:]
    miss = functional.binary_cross_entropy_with_logits(out[:, 0], here, reduction="none")
    focus = (out[:, 0].sigmoid() - here).abs() * (1 + here)
    astray = functional.smooth_l1_loss(out[:, 1:], box, beta=0.1, reduction="none").sum(1)
    return torch.stack([(miss * focus * counted).sum(), (astray * here).sum()]) / (here.sum() + 1)


def judge_loss(out, truth):
    face, posed, pose = truth[:, 0].long(), truth[:, 1], truth[:, 2:]
    astray = functional.smooth_l1_loss(out[:, CLASSES:], pose, beta=0.05, reduction="none")
    weights = torch.tensor([1.5, 1.5, 1.5, 0.25, 0.25, 1.0, 1.0], device=out.device)
    wrong = functional.cross_entropy(out[:, :CLASSES], face, label_smoothing=0.002)
    return torch.stack([wrong, (astray @ weights * posed).mean()])


LOSSES = {"finder": finder_loss, "judge": judge_loss}


def as_matrix(weights):
    """One row for each filter. It is a view of the same numbers."""
    return (weights.permute(0, 2, 3, 1) if weights.ndim == 4 else weights).view(len(weights), -1)


def train(network, stage, scenes, rng, device):
    """Muon teaches the inner layers in fewer steps than AdamW, which teaches the rest."""
    network.to(device, memory_format=torch.channels_last).train()
    inner = [each for each in network.parameters() if each.ndim > 1][1:-1]
    rest = [each for each in network.parameters() if not any(each is other for other in inner)]
    matrices = [as_matrix(each.detach()) for each in inner]
    optimisers = (
        torch.optim.Muon(matrices, weight_decay=DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=DECAY, fused=True),
    )
    batches = itertools.islice(BATCHES[stage.network](rng, scenes), stage.steps)
    losses = []
    for step, (pictures, truth) in enumerate(batches):
        out = network(as_planes(pictures).to(device))
        parts = LOSSES[stage.network](out, torch.from_numpy(truth).to(device))
        network.zero_grad()
        parts.sum().backward()
        for matrix, weights in zip(matrices, inner, strict=True):
            matrix.grad = as_matrix(weights.grad)
        pace = min((step + 1) / WARM_UP, 1, (1 - step / stage.steps) / 0.7)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = stage.rate * pace
            optimiser.step()
        losses.append(parts.tolist())
        if len(losses) % REPORT_EVERY == 0:
            recent = np.mean(losses[-REPORT_EVERY:], axis=0)
            print(f"{stage.network}, step {len(losses)} of {stage.steps}: {recent}", flush=True)
    network.to("cpu", memory_format=torch.contiguous_format)
