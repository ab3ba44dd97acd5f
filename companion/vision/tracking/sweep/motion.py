"""What the pictures alone say about the camera: how it moved, and whether that blurred them."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import cv2
import numpy as np

from companion.vision.reading import Box, Image
from companion.vision.tracking.sweep.geometry import Pose
from companion.vision.tracking.sweep.settings import SweepSettings

_FEATURES = 700
_FAINTEST = 6
"""Grey levels. Wood and cloth have only faint features."""
_DISTINCT = 0.8
"""A match must be this much nearer than the next best: pips and cloths repeat themselves."""
_FIT_PIXELS = 3.0
_WIDEST_EDGE = 10
"""Pixels over which the whole contrast of an edge is measured."""
_STRONGEST = 99.7
"""The percentile of differences that counts as the picture's strong edges."""


@dataclass(frozen=True, slots=True)
class Small:
    """A reduced grey copy of a frame."""

    grey: Image
    scale: float

    @classmethod
    def of(cls, image: Image, side: int) -> "Small":
        scale = side / max(image.shape[:2])
        size = [max(2 * _WIDEST_EDGE, round(each * scale)) for each in image.shape[1::-1]]
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        return cls(cast(Image, cv2.resize(grey, size, interpolation=cv2.INTER_AREA)), scale)


def edge_width(grey: Image) -> float:
    """Pixels that the strong edges take, in the worst direction: a shake smears only one."""
    height, width = (side - _WIDEST_EDGE for side in grey.shape)

    def rise(across: int, down: int, step: int) -> float:
        left = _WIDEST_EDGE if across < 0 else 0
        x, y = left + across * step, down * step
        differences = cv2.absdiff(
            grey[:height, left : left + width], grey[y : y + height, x : x + width]
        )
        counts = cv2.calcHist([differences], [0], None, [256], [0, 256]).cumsum()
        return 1.0 + float(np.searchsorted(counts, counts[-1] * _STRONGEST / 100))

    return max(
        2 * rise(across, down, _WIDEST_EDGE) / rise(across, down, 2)
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
    )


class BlurGauge:
    """Judges a frame against the last few, because some cameras are always soft."""

    def __init__(self, settings: SweepSettings) -> None:
        self._settings = settings
        self._widths: deque[float] = deque(maxlen=settings.blur_memory)

    def is_blurred(self, small: Small) -> bool:
        self._widths.append(width := edge_width(small.grey))
        return width > max(self._settings.sharp_edge, self._settings.blur_ratio * min(self._widths))


@dataclass(frozen=True, slots=True)
class Features:
    points: Any
    """A row of x and y for each, in the frame's pixels."""
    descriptors: Any
    scale: float

    @classmethod
    def of(cls, small: Small, without: Sequence[Box] = ()) -> "Features":
        """`without` are the boxes of things that may move by themselves."""
        mask = np.full(small.grey.shape, 255, np.uint8)
        for box in without:
            x1, y1, x2, y2 = (round(edge * small.scale) for edge in box)
            spare = (x2 - x1) // 3  # for its shadow
            cv2.rectangle(mask, (x1 - spare, y1 - spare), (x2 + spare, y2 + spare), (0,), -1)
        orb = cv2.ORB.create(_FEATURES, nlevels=4, edgeThreshold=16, fastThreshold=_FAINTEST)
        found, descriptors = orb.detectAndCompute(small.grey, mask)
        points = np.array([each.pt for each in found], np.float32).reshape(-1, 2)
        return cls(points / np.float32(small.scale), descriptors, small.scale)

    def onto(self, earlier: "Features", settings: SweepSettings) -> Pose | None:
        """What takes this frame's pixels to an earlier frame's, if the two overlap."""
        if min(len(self.points), len(earlier.points)) < settings.least_features:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(self.descriptors, earlier.descriptors, 2)
        matches = {
            best.trainIdx: best.queryIdx
            for best, second in pairs
            if best.distance < _DISTINCT * second.distance
        }
        if len(matches) < settings.least_features:
            return None
        matrix, agreeing = cv2.estimateAffinePartial2D(
            self.points[list(matches.values())],
            earlier.points[list(matches)],
            ransacReprojThreshold=_FIT_PIXELS / earlier.scale,
        )
        if matrix is None or np.count_nonzero(agreeing) < settings.least_features:
            return None
        pose = Pose.of(matrix)
        zoom = abs(pose.turn) * earlier.scale / self.scale
        return pose if 1 / settings.most_zoom < zoom < settings.most_zoom else None
