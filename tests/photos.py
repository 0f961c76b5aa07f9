"""The labelled dice photos, which live beside the checkout and never in it."""

import json
from pathlib import Path

import pytest

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "dice-photos"

needs_photos = pytest.mark.skipif(
    not PHOTOS.is_dir(), reason="the dice photos are not in ../shared/dice-photos"
)


def labels():
    return [json.loads(line) for line in (PHOTOS / "labels.jsonl").read_text().splitlines()]
