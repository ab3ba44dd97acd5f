"""Finding the table again in a picture that has jumped, turned or changed size."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.tracking.geometry import Movement
from companion.vision.tracking.thumbnail import Thumbnail

_BLOCK = 24
"""Thumbnail pixels: enough for faint grain to show through noise."""
_ALIKE = 0.55
"""The correlation from which two blocks show the same thing."""
_LEAST_BLOCKS = 2
_LEAST_MATCHES = 10


def agreement(before: Thumbnail, now: Thumbnail, movement: Movement) -> float:
    """The share of the picture in which the same detail shows, after a movement of the camera."""
    matrix = movement.matrix() * (*before.scale, 1) / now.scale[:, None]
    old = cv2.warpAffine(before.grey(), matrix, now.size, borderValue=(128,))
    a, b = (cv2.blur(each.astype(np.float32) - 128, (3, 3)) for each in (old, now.grey()))
    blocks = [max(1, side // _BLOCK) for side in now.size]
    both, first, second = (
        cv2.resize(product, blocks, interpolation=cv2.INTER_AREA)
        for product in (a * b, a * a, b * b)
    )
    alike = both > _ALIKE * np.sqrt((first + 0.05) * (second + 0.05))
    return float(alike.mean()) if alike.sum() >= _LEAST_BLOCKS else 0.0


def register(before: Thumbnail, now: Thumbnail) -> tuple[Movement, float]:
    """The movement that fits best, and its agreement. That is 0 if none fits clearly."""
    scored = [(agreement(before, now, each), each) for each in _guesses(before, now)]
    # The plainer guesses come first, and keep their place against one that is hardly better.
    most = max(score for score, _ in scored)
    score, best = next(pair for pair in scored if pair[0] >= 0.85 * most)
    # A bare tray looks the same upside down.
    turned = (other for other, each in scored if (each.turn / best.turn).real < 0.5)
    return best, score if max(turned, default=0) < 0.7 * score else 0.0


def _guesses(before: Thumbnail, now: Thumbnail) -> Iterator[Movement]:
    """Each quarter turn, with the picture fitted, filled or stood in another format; then any."""
    (width, height), size = before.frame_size, now.frame_size
    middle, new_middle = complex(width - 1, height - 1) / 2, complex(size[0] - 1, size[1] - 1) / 2
    for turn in (1, 1j, -1, -1j):
        sides = (width, height) if turn.real else (height, width)
        zooms = {size[0] / sides[0], size[1] / sides[1], max(size) / max(sides)}
        for zoom in sorted(zooms):
            yield Movement(turn * zoom, new_middle - turn * zoom * middle)
    if matched := _by_features(before, now):
        yield matched


def _by_features(before: Thumbnail, now: Thumbnail) -> Movement | None:
    orb = cv2.ORB.create(700, nlevels=4, edgeThreshold=16, fastThreshold=6)
    (starts, old), (ends, new) = (
        orb.detectAndCompute(cv2.addWeighted(grey, 2, grey, 2, -384), None)  # faint grain counts
        for grey in (before.grey(), now.grey())
    )
    if old is None or new is None:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old, new)
    if len(matches) < _LEAST_MATCHES:
        return None
    matrix, agreeing = cv2.estimateAffinePartial2D(
        np.array([starts[match.queryIdx].pt for match in matches]) * before.scale,
        np.array([ends[match.trainIdx].pt for match in matches]) * now.scale,
        ransacReprojThreshold=2 * float(now.scale[0]),
    )
    if matrix is None or agreeing.sum() < _LEAST_MATCHES:
        return None
    movement = Movement.of(np.asarray(matrix, np.float64))
    return movement if abs(movement.turn) > 0.05 else None
