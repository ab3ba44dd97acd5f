"""The four corners of whatever looks like a whole card, found without reading it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.networks.finder import resized
from companion.vision.reading import Image, Point
from companion.vision.teaching import settings

Quad: TypeAlias = NDArray[np.float32]
"""4 × 2: corners in the frame's pixels, clockwise."""


def outlines(image: Image, pixels: int, levels: int, known: Sequence[Quad] = ()) -> list[Quad]:
    """Four-sided shapes, largest first, in a copy of about `pixels` cut at `levels` of grey.

    Those that have the same middle as a `known` one are left out.
    """
    scale = min(1.0, math.sqrt(pixels / (image.shape[0] * image.shape[1])))
    small = resized(image, scale)
    passed = np.zeros(small.shape[:2], np.uint8)
    for quad in known:
        core = (quad.mean(0) + 0.3 * (quad - quad.mean(0))) * scale
        cv2.fillConvexPoly(passed, core.round().astype(np.int32), (1,))
    found = [quad for mask in _masks(small, levels) for quad in _quads(mask, passed)]
    kept = []
    found.sort(key=cv2.contourArea, reverse=True)
    areas = np.array([cv2.contourArea(quad) for quad in found])
    middles, free = np.reshape(found, (-1, 4, 2)).mean(1), np.ones(len(found), bool)
    for first, area in enumerate(areas):
        if free[first]:
            near = ((middles - middles[first]) ** 2).sum(1) < area / 60
            same = np.flatnonzero(free & near & (areas > settings.SAME_OUTLINE * area))
            free[same] = False
            kept.append(found[same[(len(same) - 1) // 2]])  # the largest may take in a shadow
    stretch = np.divide(image.shape[1::-1], small.shape[1::-1])
    return [np.asarray((quad + 0.5) * stretch - 0.5, np.float32) for quad in kept]


def outline_at(image: Image, point: Point | None = None) -> Quad | None:
    """The card under a point, or nearest to the middle: not its table, nor a frame on it."""
    height, width = image.shape[:2]
    found = large_outlines(image)
    large = [quad for quad in found if not is_table(image, quad, found)]
    if point is None and large:
        middle = width / 2, height / 2
        nearest = max(large, key=lambda quad: cv2.pointPolygonTest(quad, middle, True))
        point = middle if contains(nearest, middle) else tuple(nearest.mean(0).tolist())
    return next((quad for quad in large if point and contains(quad, point)), None)


def large_outlines(image: Image) -> list[Quad]:
    """Those that could be a card that is being taught, or what it lies on."""
    found = outlines(image, settings.TAP_PIXELS, settings.TAP_LEVELS)
    return [quad for quad in found if cv2.contourArea(quad) > image.size / 3 / 500]


def is_table(image: Image, quad: Quad, others: Sequence[Quad]) -> bool:
    """Whether it is large, square and bare, or one of the `others` is a card that lies on it."""
    area = cv2.contourArea(quad)
    square = _elongation(quad) < settings.SQUARE and area > settings.TABLE_SHARE * image.size / 3
    return (square and _printed(image, quad) < settings.BARE) or any(
        cv2.contourArea(other) < settings.CARD_ON_TABLE * area
        and all(contains(quad, corner) for corner in other.tolist())
        and settings.CARD_SHAPED[0] < _elongation(other) < settings.CARD_SHAPED[1]
        and _paleness(image, other, 0.93) > _paleness(image, other, 1.2) + settings.PALER
        for other in others
    )


def _elongation(quad: Quad) -> float:
    sides = width_and_height(quad)
    return float(sides.max() / sides.min())


def _printed(image: Image, quad: Quad) -> float:
    """The share of it, less its margin, that is far from its usual grey."""
    steps = np.linspace(0.05, 0.95, 40)
    top, bottom = (np.outer(1 - steps, a) + np.outer(steps, b) for a, b in (quad[:2], quad[:1:-1]))
    grey = _pixels(image, np.linspace(top, bottom, 42)[2:-2]).mean(axis=1)
    return float((np.abs(grey - np.median(grey)) > settings.PRINT).mean())


def _paleness(image: Image, quad: Quad, scale: float) -> float:
    """The median of the darkest channel, round the quad at a `scale` of its size."""
    ring = quad.mean(0) + scale * (quad - quad.mean(0))
    return float(np.median(_pixels(image, np.linspace(ring, np.roll(ring, 1, 0), 12)).min(axis=1)))


def _pixels(image: Image, points: NDArray[np.floating]) -> Image:
    x, y = points.reshape(-1, 2).clip(0, np.subtract(image.shape[1::-1], 1)).astype(int).T
    return np.asarray(image[y, x])


def contains(quad: Quad, point: Point) -> bool:
    return cv2.pointPolygonTest(quad, (float(point[0]), float(point[1])), False) >= 0


def clockwise(quad: Quad) -> Quad:
    return quad if cv2.contourArea(quad, True) > 0 else np.ascontiguousarray(quad[::-1])


def side_lengths(quad: Quad) -> NDArray[np.float32]:
    return np.asarray(np.hypot(*(quad - quad[[1, 2, 3, 0]]).T), np.float32)


def width_and_height(quad: Quad) -> NDArray[np.float32]:
    """The mean of each pair of opposite sides, the first side's pair first."""
    return np.asarray(side_lengths(quad).reshape(2, 2).mean(0))


def _masks(image: Image, levels: int) -> Iterator[cv2.typing.MatLike]:
    blue, green, red = cv2.split(image)
    # Paper is light in all three colours, and a table, even a pale one, seldom is.
    pale = cv2.blur(cv2.min(cv2.min(blue, green), red), (3, 3))
    # A shadow across a card spoils any one level of grey, but leaves its tint alone.
    soft = cv2.blur(image, (5, 5))
    tint = cv2.divide(soft[..., 0], cv2.add(soft[..., 2], (1,)), scale=128)
    for plane, count in ((pale, levels), (tint, levels // 2)):
        ordered = np.sort(plane[::5, ::5], axis=None, kind="stable")
        low, high = ordered[len(ordered) // 200], ordered[-1 - len(ordered) // 200]
        for level in np.linspace(low, high, count + 2)[1:-1]:
            yield cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1]
    for faintest in (12, 5, 25)[: 1 + levels // 6]:
        yield cv2.dilate(cv2.Canny(soft, faintest, 3 * faintest), np.ones((2, 2), np.uint8))


def _quads(mask: cv2.typing.MatLike, passed: Image) -> Iterator[Quad]:
    height, width = mask.shape[:2]
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) < 4 or (area := cv2.contourArea(contour)) < settings.SMALLEST_OUTLINE:
            continue
        x, y, across, down = cv2.boundingRect(contour)
        if passed[y + down // 2, x + across // 2]:
            continue
        hull = cv2.convexHull(contour)
        at_edges = (x == 0) + (y == 0) + (x + across == width) + (y + down == height)
        if at_edges > 1 or len(hull) < 4 or area < settings.FILLED * cv2.contourArea(hull):
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2).astype(np.float32)
        sides = side_lengths(quad)
        if (
            area > settings.FILLED * cv2.contourArea(quad)
            and sides.max() < settings.LONGEST_OUTLINE * sides.min()
        ):
            yield clockwise(quad)
