"""The markings of dice as ink masks: pips, numerals and V5 symbols, with no font needed.

Shapes are given from -1 to 1 across the mask, y downwards.
"""

from __future__ import annotations

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask: TypeAlias = NDArray[np.uint8]
Path: TypeAlias = NDArray[np.float64]

SIDE = 96
_SUBPIXEL = 4

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS: dict[int, list[tuple[int, int]]] = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def blank() -> Mask:
    return np.zeros((SIDE, SIDE), np.uint8)


def _pixels(points: ArrayLike) -> NDArray[np.int32]:
    scaled = ((np.asarray(points, float) + 1) * SIDE / 2 - 0.5) * 2**_SUBPIXEL
    return np.asarray(scaled.round(), np.int32)


def fill(mask: Mask, points: ArrayLike, ink: int = 255) -> None:
    cv2.fillPoly(mask, [_pixels(points)], (ink,), cv2.LINE_AA, _SUBPIXEL)


def stroke(mask: Mask, points: ArrayLike, width: float, ink: int = 255) -> None:
    thickness = max(1, round(width * SIDE / 2))
    cv2.polylines(mask, [_pixels(points)], False, (ink,), thickness, cv2.LINE_AA, _SUBPIXEL)


def arc(x: float, y: float, wide: float, tall: float, start: float = 0, end: float = 360) -> Path:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 25))
    return np.stack([x + wide * np.cos(angles), y + tall * np.sin(angles)], 1)


def mirrored(half: ArrayLike) -> Path:
    """A symmetrical outline from its right half."""
    right = np.asarray(half, float)
    return np.vstack([right, right[::-1] * [-1, 1]])


def star(x: float, y: float, size: float, tips: int = 4, waist: float = 0.35) -> Path:
    angles = np.arange(2 * tips) * np.pi / tips
    radii = size * np.tile([1, waist], tips)
    return np.stack([x + radii * np.sin(angles), y - radii * np.cos(angles)], 1)


def pips(value: int, radius: float = 0.18, spread: float = 0.5) -> Mask:
    mask = blank()
    for x, y in PIPS[value]:
        fill(mask, arc(x * spread, y * spread, radius, radius))
    return mask


def _path(*parts: ArrayLike) -> Path:
    return np.vstack([np.asarray(part, float) for part in parts])


_SIX = [arc(0, 0.36, 1, 0.64), arc(0.35, 0.3, 1.35, 1.3, 180, 283)]
DIGITS: dict[str, list[Path]] = {
    "0": [arc(0, 0, 1, 1)],
    "1": [_path((-0.55, -0.65), (0.1, -1), (0.1, 1))],
    "2": [_path(arc(0, -0.45, 0.92, 0.55, 185, 395), (-1, 1), (1, 1))],
    "3": [_path(arc(-0.05, -0.53, 0.88, 0.47, 200, 450), arc(-0.05, 0.47, 1, 0.53, 270, 520))],
    "4": [_path((0.5, 1), (0.5, -1), (-1.1, 0.45), (1.1, 0.45))],
    "5": [_path((0.8, -1), (-0.65, -1), arc(-0.08, 0.36, 1.05, 0.64, 225, 510))],
    "6": _SIX,
    "7": [_path((-1, -1), (1, -1), (-0.35, 1))],
    "8": [arc(0, -0.54, 0.82, 0.46), arc(0, 0.46, 1, 0.54)],
    "9": [-path for path in _SIX],
}
"""The centre lines of each digit, in a box from -1 to 1."""


def numeral(value: int) -> Mask:
    """A d10's face: 0 for ten, and a bar under 6 and 9."""
    mask = blank()
    for path in DIGITS[str(value % 10)]:
        stroke(mask, path * [0.3, 0.52] - [0, 0.04], 0.14)
    if value in (6, 9):
        stroke(mask, [(-0.22, 0.72), (0.22, 0.72)], 0.1)
    return mask


def symbol(label: str) -> Mask:
    """A V5 die's face, in the project's own design, which no model is trained on."""
    mask = blank()
    if label.endswith("skull"):
        cheek = [(0.44, 0.12), (0.3, 0.22), (0.24, 0.62), (0.14, 0.28), (0, 0.28)]
        fill(mask, mirrored(_path(arc(0, -0.16, 0.48, 0.44, 270, 360), cheek)))
        for side in (-1, 1):
            eye = [(0.07, -0.08), (0.36, -0.24), (0.33, 0), (0.15, 0.03)]
            fill(mask, np.array(eye) * [side, 1], 0)
        fill(mask, [(0, 0.05), (0.06, 0.19), (-0.06, 0.19)], 0)
    elif not label.endswith("blank"):
        stroke(mask, arc(0, -0.48, 0.16, 0.21), 0.1)
        arm = [(0.06, -0.24), (0.38, -0.29), (0.38, -0.07), (0.1, -0.13), (0.09, 0.3), (0, 0.78)]
        fill(mask, mirrored(arm))
        for side in (-1, 1):
            if label == "critical":
                fill(mask, star(0.36 * side, 0.24, 0.21))
            elif label == "hunger-critical":
                fill(mask, np.array([(0.22, 0.06), (0.44, 0.06), (0.3, 0.52)]) * [side, 1])
    return mask
