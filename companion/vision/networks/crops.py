"""Upright, evenly scaled crops around keypoints. Training and reading both cut them here.

Arrays of keypoints are complex, of shape (n, 2): a head and a foot, each as x + iy.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Image, Keypoint

Keypoints: TypeAlias = NDArray[np.complex128]


def as_keypoints(keypoints: Iterable[Keypoint]) -> Keypoints:
    rows = [(complex(*keypoint.head), complex(*keypoint.foot)) for keypoint in keypoints]
    return np.array(rows, np.complex128).reshape(-1, 2)


def as_keypoint(row: Keypoints) -> Keypoint:
    head, foot = complex(row[0]), complex(row[1])
    return Keypoint((head.real, head.imag), (foot.real, foot.imag))


def sizes(keypoints: Keypoints) -> NDArray[np.float64]:
    return np.abs(keypoints[:, 0] - keypoints[:, 1])


def gaps(some: Keypoints, others: Keypoints) -> NDArray[np.float64]:
    """For each pair, the mean distance of heads and of feet, in units of the other's size."""
    apart = np.abs(some[:, None] - others[None]).mean(axis=2)
    return np.asarray(apart / np.maximum(sizes(others), 1e-6))


@dataclass(frozen=True, slots=True)
class CropShape:
    """A crop's size, and where a keypoint lies in it: head straight above foot, `span` px apart."""

    width: int
    height: int
    span: float
    centre: float
    """What is in the middle: 0 for the foot, 0.5 for the point between foot and head."""

    def cut(self, image: Image, keypoints: Keypoints) -> Image:
        """A crop for each keypoint, as (n, height, width, 3)."""
        crops = np.empty((len(keypoints), self.height, self.width, 3), np.uint8)
        for crop, (head, foot) in zip(crops, keypoints.tolist(), strict=True):
            self._cut(image, head, foot, crop)
        return crops

    def _cut(self, image: Image, head: complex, foot: complex, out: Image) -> None:
        step = (foot - head) / self.span / 1j
        # A warp that skips pixels aliases, so a large one is cut larger and then averaged down.
        extra = 1 if abs(step) < 1.4 else 2 if abs(step) < 4 else 4
        step /= extra
        width, height = self.width * extra, self.height * extra
        middle = foot + (head - foot) * self.centre
        corner = middle - step * complex(width - 1, height - 1) / 2
        matrix = np.array(
            [[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(
            image, matrix, (width, height), flags=flags, borderValue=(110, 110, 110)
        )
        if extra > 1:
            crop = cv2.resize(crop, (self.width, self.height), interpolation=cv2.INTER_AREA)
        out[:] = crop
