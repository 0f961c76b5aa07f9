"""Trains the reader's networks: `python -m training RECIPE OUT [--start FOLDER] [--device cuda]`.

OUT gets finder.onnx, judge.onnx and record.json, which says how they were made. It also keeps
the scenes and each round, so a run that was stopped goes on where it was.
"""

import argparse
import hashlib
import json
import pickle
import platform
import shutil
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import cv2
import numpy as np
import torch

from training.calibrate import calibrate
from training.mistakes import note_mistakes
from training.networks import NETWORKS, export, load
from training.recipes import RECIPES, SCENES_A_FILE
from training.scenes import draw_scenes
from training.train import train

STEEPEST = np.sin(np.radians(57))
"""Past this slant, a side face looks more like a top face than the top face does."""
LIBRARIES = ("torch", "onnx", "numba", "numpy", "opencv-python-headless", "scikit-image")


def scenes_for(recipe, folder):
    folder.mkdir(parents=True, exist_ok=True)
    scenes = []
    for first in range(0, recipe.scenes, SCENES_A_FILE):
        count = min(SCENES_A_FILE, recipe.scenes - first)
        are_busy = first >= recipe.scenes - recipe.busy_scenes
        file = folder / f"{recipe.seed}-{first}-{count}{'-busy' if are_busy else ''}.pickle"
        if not file.exists():
            part = file.with_suffix(".part")
            part.write_bytes(pickle.dumps(draw_scenes([recipe.seed, first], count, are_busy)))
            part.replace(file)
        scenes += pickle.loads(file.read_bytes())
    return [scene for scene in scenes if (np.hypot(*scene["dice"][:, 5:].T) < STEEPEST).all()]


def digests(folder):
    files = (folder / f"{name}.onnx" for name in NETWORKS)
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def run(name, out, start=None, device="cpu"):
    recipe = RECIPES[name]
    # One thread adds up its floats in one order, so the same machine gives the same weights.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    scenes = scenes_for(recipe, out / "scenes")
    files = {each: start / f"{each}.onnx" for each in NETWORKS} if start else {}
    for number, stage in enumerate(recipe.rounds):
        file = out / f"round-{number}" / f"{stage.network}.onnx"
        if not file.exists():
            if stage.studies_mistakes:
                note_mistakes(scenes, files)
            torch.manual_seed(recipe.seed)
            network = NETWORKS[stage.network]()
            if stage.network in files:
                load(network, files[stage.network], scenes)
            train(network, stage, scenes, np.random.default_rng([recipe.seed, number]), device)
            file.parent.mkdir(exist_ok=True)
            export(network, file)
        files[stage.network] = file
    for file in files.values():
        shutil.copy(file, out)
    apart = replace(recipe, seed=recipe.seed + 1000, scenes=recipe.kept_apart, busy_scenes=0)
    record = {
        "recipe": {"name": name, **asdict(recipe)},
        "started_from": start and digests(start),
        "sha256": digests(out),
        "sure": calibrate(scenes_for(apart, out / "scenes"), files),
        "device": f"{device}, {platform.machine()}",
        "libraries": {library: version(library) for library in LIBRARIES},
    }
    (out / "record.json").write_text(json.dumps(record, indent=2) + "\n")
    return record


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("out", type=Path)
    parser.add_argument("--start", type=Path, help="a folder of networks to go on from")
    parser.add_argument("--device", default="cpu", help="such as cuda; the default is cpu")
    run(**vars(parser.parse_args()))
