"""The first stage: where pieces are and which way is up, but not what they are."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import UnreadableError
from companion.vision.networks import settings
from companion.vision.networks.crops import Keypoints, sizes
from companion.vision.networks.runtime import check_fit, open_model
from companion.vision.reading import Box, Image

Scores = NDArray[np.float32]

_STRIDE = 16


def distinct(keypoints: Keypoints, scores: NDArray[np.floating], apart: float) -> NDArray[np.intp]:
    """The best of each cluster, best first. Clusters are `apart` keypoint sizes wide."""
    left, kept = np.argsort(-scores, kind="stable"), []
    (heads, feet), reach = keypoints.T, 2 * apart * sizes(keypoints)
    while len(left):
        best, left = left[0], left[1:]
        kept.append(best)  # what follows is `gaps`, without its cost for each call
        left = left[abs(heads[left] - heads[best]) + abs(feet[left] - feet[best]) > reach[best]]
    return np.array(kept, np.intp)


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


def _padded(image: Image) -> Image:
    below, beside = (-side % _STRIDE for side in image.shape[:2])
    grey = (110,) * 4
    return np.asarray(
        cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=grey)
    )


def input_planes(image: Image) -> NDArray[np.float32]:
    """The image as Ultralytics models take it: padded, RGB, from 0 to 1, channels first."""
    return np.asarray(cv2.dnn.blobFromImage(_padded(image), 1 / 255, swapRB=True), np.float32)


def finder_input(name: str, image: Image) -> dict[str, NDArray[Any]]:
    """By the name of its input: an int8 finder takes `pixels`, as bytes in RGBA order."""
    if name == "pixels":
        return {name: cv2.cvtColor(_padded(image), cv2.COLOR_BGR2RGBA)[None]}
    return {name: input_planes(image)}


class Finder:
    """An Ultralytics pose model that finds keypoints with 5 to 16 pixels from head to foot."""

    def __init__(self, path: Path, smallest_level: int = settings.SMALLEST_LEVEL) -> None:
        self._session = open_model(path)
        self._smallest_level = smallest_level
        self._input = self._session.get_inputs()[0].name
        blank = finder_input(self._input, np.zeros((_STRIDE, 3 * _STRIDE, 3), np.uint8))
        check_fit(self._session, path, blank, {"output0": [9]})
        pieces = self._session.get_modelmeta().custom_metadata_map.get("pieces")
        if (
            pieces
            and path.name.startswith(("cards-", "dice-"))
            and not path.name.startswith(pieces)
        ):
            raise UnreadableError(f"{path} is a finder of {pieces}, whatever its name says.")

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
        rows = self._session.run(None, finder_input(self._input, image))[0][0]
        rows = rows[:, rows[4] > threshold]  # a box, a score, then the head and the foot
        keypoints = np.ascontiguousarray(rows[5:].T, np.float64).view(np.complex128)
        real = sizes(keypoints) > settings.SMALLEST_KEYPOINT
        return keypoints[real], rows[4][real]


def _strips(image: Image) -> Iterator[tuple[int, Image]]:
    height, width = image.shape[:2]
    step = max(4 * settings.STRIP_OVERLAP, settings.STRIP_PIXELS // width)
    for top in range(0, max(1, height - settings.STRIP_OVERLAP), step):
        yield top, image[top : top + step + settings.STRIP_OVERLAP]
