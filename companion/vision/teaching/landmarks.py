"""Where a taught picture may lie, by local features, when its outline is covered or faint."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.networks.finder import resized
from companion.vision.networks.reader import Floats
from companion.vision.reading import Box, Image
from companion.vision.teaching import settings
from companion.vision.teaching.outlines import Quad, side_lengths


@dataclass(frozen=True)
class Landmarks:
    """SIFT points, a row for each."""

    places: NDArray[np.complex128]
    poses: NDArray[np.complex128]
    """Size and direction."""
    descriptors: Floats

    @classmethod
    def joined(cls, parts: Sequence[Landmarks]) -> Landmarks:
        return cls(
            np.concatenate([np.empty(0, complex), *(part.places for part in parts)]),
            np.concatenate([np.empty(0, complex), *(part.poses for part in parts)]),
            np.vstack([np.empty((0, 128), np.float32), *(part.descriptors for part in parts)]),
        )


def _landmarks(grey: Image, most: int, mask: Image | None = None) -> Landmarks:
    stretched = cv2.normalize(grey, np.empty_like(grey), 0, 255, cv2.NORM_MINMAX)
    points, descriptors = cv2.SIFT.create(most, contrastThreshold=0.03).detectAndCompute(
        stretched, mask
    )
    if not points:
        return Landmarks.joined([])
    return Landmarks(
        np.array([complex(*point.pt) for point in points]),
        np.array([point.size * np.exp(1j * math.radians(point.angle)) for point in points]),
        np.sqrt(descriptors / (descriptors.sum(1, keepdims=True) + 1e-6), dtype=np.float32),
    )


def _pairs(places: NDArray[np.complex128]) -> Floats:
    return np.stack([places.real, places.imag], -1).astype(np.float32)


class Chart:
    """A taught picture's landmarks, as seen from above and from four low angles."""

    def __init__(self, grey: Image) -> None:
        grey = resized(grey, settings.TAUGHT_SIDE / max(grey.shape))
        height, width = grey.shape
        self._corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        self._width = min(width, height)
        side = round(math.hypot(width, height))
        views, flat = [], []
        for slant, degrees in ((1.0, 0), *((settings.SLANT, each) for each in (0, 45, 90, 135))):
            way = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
            axes = np.eye(2) - (1 - slant) * np.outer(way, way)
            matrix = np.column_stack([axes, side / 2 - axes @ (width / 2, height / 2)])
            view = cv2.warpAffine(grey, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)
            inside = cv2.warpAffine(np.pad(np.ones_like(grey[4:-4, 4:-4]), 4), matrix, (side, side))
            found = _landmarks(np.asarray(view), settings.TAUGHT_POINTS, np.asarray(inside))
            views.append(found)
            flat.append((_pairs(found.places) - matrix[:, 2]) @ np.linalg.inv(axes).T)
        self._seen, self._flat = Landmarks.joined(views), np.vstack(flat).astype(np.float32)
        self._to_middle = side / 2 * (1 + 1j) - self._seen.places

    def places(self, frame: Landmarks) -> Iterator[Quad]:
        """Each match says where the card's middle is. Where several agree, a card may lie."""
        if min(len(frame.places), len(self._flat)) < settings.FEWEST_MATCHES:
            return
        alike = frame.descriptors @ self._seen.descriptors.T
        rows = np.argsort(-alike.max(1))[:400]
        rows = rows[alike[rows].max(1) > settings.ALIKE_POINTS]
        partners = alike[rows].argmax(1)
        turns = frame.poses[rows] / self._seen.poses[partners]
        middles = frame.places[rows] + turns * self._to_middle[partners]
        reach = settings.AGREEING_PLACE * self._width * np.abs(turns)[:, None]
        agree = np.abs(middles - middles[:, None]) < reach
        agree &= np.abs(np.log(turns / turns[:, None])) < settings.AGREEING_POSE
        for _ in range(settings.MOST_PLACES if len(rows) else 0):
            first = agree.sum(1).argmax()
            group = agree[first].copy()
            if group.sum() < settings.FEWEST_MATCHES:
                return
            agree[:, group] = agree[group] = False
            matrix, fitting = cv2.estimateAffine2D(
                self._flat[partners[group]],
                _pairs(frame.places[rows[group]]),
                ransacReprojThreshold=0.04 * self._width * abs(turns[first]),
                maxIters=200,
            )
            if matrix is not None and fitting.sum() >= settings.FEWEST_MATCHES:
                yield np.asarray(self._corners @ matrix[:, :2].T + matrix[:, 2], np.float32)


def unexplained(grey: Image, known: Sequence[Quad], within: Box) -> list[tuple[slice, slice]]:
    """The parts of a picture round any print, `within` a box, that is not on a `known` card."""
    shrink = min(0.5, math.sqrt(settings.PRINT_MAP_PIXELS / grey.size))
    small = resized(grey, shrink)
    contrast = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    busy = (contrast > 12 + small // 8).astype(np.uint8)
    for quad in known:
        grown = (quad.mean(0) + 1.12 * (quad - quad.mean(0))) * shrink
        cv2.fillConvexPoly(busy, grown.round().astype(np.int32), (0,))
    # Print covers an area. A table's edge, or what is left of a known card's, is only a line.
    least = max(5, round(0.3 * _card_width(known) * shrink))
    dense, inside = np.zeros_like(busy), np.maximum(0, np.multiply(within, shrink)).astype(int)
    part = slice(inside[1], inside[3] + 1), slice(inside[0], inside[2] + 1)
    dense[part] = cv2.blur(busy * np.uint8(255), (least, least))[part] > settings.DENSE_PRINT
    reach = np.ones((2 * max(least, round(settings.PRINT_REACH * shrink)) + 1,) * 2, np.uint8)
    boxes = cv2.connectedComponentsWithStats(cv2.dilate(dense, reach))[2][1:, :4] / shrink
    return [
        (slice(y, y + height), slice(x, x + width))
        for x, y, width, height in boxes.round().astype(int).tolist()
    ]


def unexplained_landmarks(grey: Image, known: Sequence[Quad], within: Box) -> Landmarks:
    parts, found = unexplained(grey, known, within), []
    area = max(1, sum(grey[part].size for part in parts))
    scale = min(
        1.0,
        math.sqrt(settings.SEARCHED_PIXELS / area),
        settings.SEARCHED_WIDTH / (_card_width(known) or 1),
    )
    for rows, columns in parts:
        part = grey[rows, columns]
        searched = resized(part, scale)
        if min(searched.shape) >= 24:
            seen, back = _landmarks(searched, searched.size // 60), len(part) / len(searched)
            corner = complex(columns.start, rows.start)
            found.append(
                Landmarks(seen.places * back + corner, seen.poses * back, seen.descriptors)
            )
    return Landmarks.joined(found)


def _card_width(known: Sequence[Quad]) -> float:
    return float(np.median([side_lengths(quad).min() for quad in known])) if known else 0.0
