"""The labelled dice photos, which live beside the checkout and never in it."""

import json
from pathlib import Path

import pytest

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "dice-photos"
THROWS = PHOTOS.with_name("real-throws")

needs_photos = pytest.mark.skipif(
    not PHOTOS.is_dir(), reason="the dice photos are not in ../shared/dice-photos"
)
needs_throws = pytest.mark.skipif(
    not THROWS.is_dir(), reason="the real throws are not in ../shared/real-throws"
)


def labels(file=PHOTOS / "labels.jsonl"):
    return [json.loads(line) for line in file.read_text().splitlines()]
