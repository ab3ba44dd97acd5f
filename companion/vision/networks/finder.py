"""The first stage: where pieces are and which way is up, but not what they are."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.networks import settings
from companion.vision.networks.crops import Keypoints, gaps, sizes
from companion.vision.networks.runtime import open_model
from companion.vision.reading import Box, Image

Scores = NDArray[np.float32]

_STRIDE = 16


def distinct(keypoints: Keypoints, scores: NDArray[np.floating], apart: float) -> NDArray[np.intp]:
    """The best of each cluster, best first. Clusters are `apart` keypoint sizes wide."""
    order = np.argsort(-scores, kind="stable")
    free = np.ones(len(order), bool)
    ranked = keypoints[order]
    for place in range(len(order)):
        if free[place]:
            free[place + 1 :] &= gaps(ranked[place + 1 :], ranked[place : place + 1])[:, 0] > apart
    return order[free]


def window(image: Image, region: Box | None, margin: int) -> tuple[Image, complex]:
    """The part of the frame round `region`, and where its top left corner is in the frame."""
    if region is None:
        return image, 0j
    left, top = (max(0, math.floor(edge) - margin) for edge in region[:2])
    right, bottom = (max(0, math.ceil(edge) + margin) for edge in region[2:])
    return image[top:bottom, left:right], complex(left, top)


def resized(image: Image, scale: float) -> Image:
    """The image at about `scale`. Halving is OpenCV's quick way to shrink without aliasing."""
    height, width = image.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    while image.shape[1] >= 2 * size[0] - 1 and min(image.shape[:2]) > 1:
        image = np.asarray(cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2)))
    return image if image.shape[1::-1] == size else np.asarray(cv2.resize(image, size))


def input_planes(image: Image) -> NDArray[np.float32]:
    """The image as Ultralytics models take it: padded, RGB, from 0 to 1, channels first."""
    height, width = image.shape[:2]
    padded = cv2.copyMakeBorder(
        image, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_CONSTANT, value=(110,) * 3
    )
    planes = np.empty((1, 3, *padded.shape[:2]), np.float32)
    for plane, channel in zip(planes[0], cv2.split(padded)[::-1], strict=True):
        np.multiply(channel, np.float32(1 / 255), out=plane)
    return planes


class Finder:
    """An Ultralytics pose model that finds keypoints with 5 to 16 pixels from head to foot."""

    def __init__(self, path: Path, smallest_level: int = settings.SMALLEST_LEVEL) -> None:
        self._session = open_model(path)
        self._smallest_level = smallest_level

    def find(
        self, image: Image, scale: float, threshold: float, levels: int = 8
    ) -> tuple[Keypoints, Scores]:
        """Search at `scale` and each half of it, `levels` at most. Gives pixels of the image."""
        found, scores = [np.empty((0, 2), np.complex128)], [np.empty(0, np.float32)]
        level = resized(image, scale) if image.size else image
        for _ in range(levels if image.size else 0):
            down, across = np.divide(image.shape[:2], level.shape[:2])
            for top, strip in _strips(level):
                keypoints, score = self._run(strip, threshold)
                found.append(
                    keypoints.real * across + 1j * (keypoints.imag + top) * down - (0.5 + 0.5j)
                )
                scores.append(score)
            level = resized(level, 0.5)
            if min(level.shape[:2]) < self._smallest_level:
                break
        keypoints, score = np.concatenate(found), np.concatenate(scores)
        kept = distinct(keypoints, score, settings.SAME_PLACE)[: settings.MOST_HITS]
        return keypoints[kept], score[kept]

    def _run(self, image: Image, threshold: float) -> tuple[Keypoints, Scores]:
        rows = self._session.run(None, {"images": input_planes(image)})[0][0]
        rows = rows[:, rows[4] > threshold]  # a box, a score, then the head and the foot
        keypoints = np.ascontiguousarray(rows[5:].T, np.float64).view(np.complex128)
        real = sizes(keypoints) > settings.SMALLEST_KEYPOINT
        return keypoints[real], rows[4][real]


def _strips(image: Image) -> Iterator[tuple[int, Image]]:
    height, width = image.shape[:2]
    step = max(4 * settings.STRIP_OVERLAP, settings.STRIP_PIXELS // width)
    for top in range(0, max(1, height - settings.STRIP_OVERLAP), step):
        yield top, image[top : top + step + settings.STRIP_OVERLAP]
