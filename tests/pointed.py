"""A wide table under a moving window, with a recogniser that reads whatever the test lays there."""

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.reading import Keypoint, Piece, Reading
from companion.vision.tracking.sweep.geometry import Pose, depth

FRAME = (640, 360)
_GRAIN = np.random.default_rng(0).integers(30, 220, (60, 500, 3), np.uint8)
CLOTH = cv2.resize(_GRAIN, None, fx=6, fy=6, interpolation=cv2.INTER_NEAREST)


def card(text, x, y=120):
    """`KS` is sure, and `KS?` is not. Its index is at (x, y)."""
    sure = not text.endswith("?")
    box, index = (x - 8, y - 20, x + 52, y + 64), Keypoint((x, y - 10), (x, y))
    return Piece(text.rstrip("?"), 0.99 if sure else 0.6, sure, box, keypoints=(index,))


def die(label, x, y=180, degrees=0):
    across, down = (12 * each(math.radians(degrees)) for each in (math.cos, math.sin))
    box, face = (x - 18, y - 18, x + 18, y + 18), Keypoint((x, y - 12), (x, y))
    axes = (across, -down, down, across)
    return Piece(label, 0.99, True, box, (("2", 0.01),), (face,), (200, 200, 200), face_axes=axes)


class WideTable:
    """`frame(x)` is the window from x on, and `read` gives the pieces in the last one made."""

    def __init__(self, *pieces, kind="cards"):
        self.pieces, self.kind, self.cloth = list(pieces), kind, CLOTH.copy()
        self.x = self.reads = 0

    def frame(self, x, blurred=False):
        self.x = x
        image = self.cloth[:, x : x + FRAME[0]].copy()
        return cv2.blur(image, (25, 1)) if blurred else image

    def read(self, image, region=None):
        self.reads += 1
        moved = [Pose(1, -self.x).move(piece) for piece in self.pieces]
        return Reading(self.kind, tuple(p for p in moved if depth(p, FRAME) > 0), FRAME)

    def rename(self, index, label):
        self.pieces[index] = replace(self.pieces[index], label=label)
