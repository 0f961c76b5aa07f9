"""Where to draw the territories that the owner has not placed."""

import numpy as np

from companion.kit.maps import Map
from companion.pvz_town.maps.sheet import HEIGHT, WIDTH, Sheet

MARGIN = 75, 60
ELBOW_ROOM = 150, 112
"""The width and height that a territory needs, with its name."""


def positions(sheet: Sheet) -> dict[str, tuple[int, int]]:
    """Neighbours come out close together, and regions in one piece. It depends on no chance."""
    placed = {each.name: each.at for each in sheet.territory if each.at}
    if len(placed) == len(sheet.territory):
        return placed
    names = [each.name for each in sheet.territory]
    points = _filled(_unfolded(_distances(sheet)))
    free = np.array([name not in placed for name in names])
    for row, name in enumerate(names):
        points[row] = placed.get(name, points[row])
    points = _spread(points, free)
    return {name: (round(x), round(y)) for name, (x, y) in zip(names, points.tolist(), strict=True)}


def _distances(sheet: Sheet) -> np.ndarray:
    borders = Map({}, {each.name: each.borders for each in sheet.territory})
    rows = []
    for here in sheet.territory:
        steps = borders.distances([here.name])
        rows.append(
            [
                steps.get(there.name, 3 if there.region == here.region else 5)
                + 0.3 * (there.region != here.region)
                for there in sheet.territory
            ]
        )
    return np.array(rows)


def _unfolded(distances: np.ndarray) -> np.ndarray:
    """Points about that far apart: classical scaling, refined by stress majorisation."""
    count = len(distances)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    turns = np.arange(count)
    points: np.ndarray = np.column_stack([np.cos(turns), np.sin(turns)]) / 20  # parts twins
    if count < 3:
        return points
    points += vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    weights = (1 - np.eye(count)) / (distances + np.eye(count)) ** 2
    for _ in range(80):
        gaps = points[:, None] - points
        stretch = distances / np.maximum(np.linalg.norm(gaps, axis=2), 1e-6)
        wanted = points + gaps * stretch[..., None]
        points = (wanted * weights[..., None]).sum(axis=1) / weights.sum(axis=1)[:, None]
    return points


def _filled(points: np.ndarray) -> np.ndarray:
    share = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-6)
    filled: np.ndarray = MARGIN + share * (np.array([WIDTH, HEIGHT]) - 2 * np.array(MARGIN))
    return filled


def _spread(points: np.ndarray, free: np.ndarray) -> np.ndarray:
    """Push the free points apart until each has its elbow room."""
    far_corner = np.array([WIDTH, HEIGHT]) - MARGIN
    for _ in range(120):
        gaps = (points[:, None] - points) / ELBOW_ROOM
        apart = np.maximum(np.linalg.norm(gaps, axis=2), 1e-6)
        push = (gaps * (np.maximum(1 - apart, 0) / apart)[..., None]).sum(axis=1) * ELBOW_ROOM
        points[free] = np.clip(points + push * 0.4, MARGIN, far_corner)[free]
    return points
