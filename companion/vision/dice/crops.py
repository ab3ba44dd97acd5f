"""The crops that the dice models see, cut the same way in training and in play."""

from __future__ import annotations

import cv2
import numpy as np

from companion.vision.networks.reader import Floats
from companion.vision.reading import Image

SYMBOLS = ("blank", "success", "stars", "fangs", "skull")
FACES = (*(f"pips-{n}" for n in range(1, 7)), *(str(n) for n in range(1, 11)), *SYMBOLS)
"""The reader's classes."""
SHAPES = ("none", "cube", "kite")
"""The aligner's classes."""
SHAPE_OF = {"d6": "cube", "d10": "kite", "v5": "kite"}

RADIUS = 1.45
"""Half the width of a d6 or a d10 as it usually appears, in inradii."""
DIE_SIDE, DIE_REACH = 48, 2.2
"""The aligner's crop: its side in pixels, and inradii from its middle to its edge."""
FACE_SIDE = 36
FACE_REACH = {"cube": 1.25, "kite": 0.95}
"""The reader's crop of the top face, which takes in its edges."""
GRID, DIRECTIONS = 12, 16
"""The aligner scores GRID × GRID places for the top face, and so many directions for its tip."""


def cut(image: Image, centres: Floats, axes: Floats, side: int) -> Image:
    """Square crops, n × side × side × 3.

    The columns of each 2 × 2 in `axes` lead from a crop's centre to its right and bottom edges,
    so a face seen at a slant comes out square.
    """
    crops = np.empty((len(centres), side, side, 3), np.uint8)
    steps = axes * (2 / side)
    # Sampling a large die sparsely would turn its speckles into noise: cut finely, then average.
    fineness = np.clip(np.ceil(np.linalg.norm(steps, axis=1).max(1, initial=0) / 1.5), 1, 6)
    steps = steps / fineness[:, None, None]
    corners = centres - steps.sum(2) * (side * fineness[:, None] - 1) / 2
    matrices = np.concatenate([steps, corners[..., None]], 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for crop, matrix, fine in zip(crops, matrices, fineness.astype(int).tolist(), strict=True):
        large = cv2.warpAffine(
            image, matrix, (side * fine,) * 2, flags=flags, borderValue=(110,) * 3
        )
        crop[:] = (
            large if fine == 1 else cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)
        )
    return crops


def turns(angles: Floats) -> Floats:
    """Clockwise rotations by `angles` in radians, n × 2 × 2."""
    sin, cos = np.sin(angles), np.cos(angles)
    return np.stack([cos, -sin, sin, cos], -1).reshape(-1, 2, 2).astype(np.float32)
