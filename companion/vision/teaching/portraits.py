"""A whole taught card, and the check of whether it lies at a place in a frame.

Outlines and landmarks only suggest places. What decides is a comparison, patch by patch, of the
taught picture with the frame squared up, so a covered part spoils only its own patches.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import UnreadableError
from companion.vision.networks.reader import Floats
from companion.vision.reading import Image, Piece, Point
from companion.vision.teaching import settings
from companion.vision.teaching.lessons import Lesson, packed
from companion.vision.teaching.outlines import (
    Quad,
    clockwise,
    is_table,
    large_outlines,
    side_lengths,
    width_and_height,
)

_STORED_SIDE = 320
_SIDE, _CELL, _RIM = 96, 12, 6
_CELLS = (_SIDE - 2 * _RIM) // _CELL
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_THUMB = 20


def squared(image: Image, quad: Quad, size: tuple[int, int]) -> Image:
    """What lies in the quad, as a rectangle. Cut finely and averaged down, so as not to alias."""
    fine = int(np.clip(side_lengths(quad).max() / max(size) + 0.5, 1, 4))
    large = size[0] * fine, size[1] * fine
    matrix = cv2.getPerspectiveTransform((_SQUARE * large - 0.5).astype(np.float32), quad)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpPerspective(image, matrix, large, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(cut, size, interpolation=cv2.INTER_AREA), np.uint8)


def greyed(image: Image) -> Image:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)


def plausible(quad: Quad, image: Image) -> bool:
    """Whether a card could look like this."""
    if not np.isfinite(quad).all() or np.abs(quad).max() > 3 * max(image.shape):
        return False
    sides = side_lengths(quad)
    return bool(
        cv2.isContourConvex(quad)
        and settings.SMALLEST_CARD <= sides.min() >= sides.max() / 4
        and cv2.contourArea(quad, True) > 0.45 * sides[::2].mean() * sides[1::2].mean()
    )


def card_lesson(image: Image, corners: Quad, label: str, read: Sequence[Piece] = ()) -> Lesson:
    """`read` are the cards that were found in the picture."""
    quad = clockwise(corners) if np.isfinite(corners).all() else corners
    if not plausible(quad, image):
        raise UnreadableError("Those are not the corners of a card. Drag each to one, in order.")
    if _holds_cards(quad, read):
        raise UnreadableError("That outline holds whole cards. Tap the one card, or come closer.")
    if is_table(image, quad, large_outlines(image)):
        raise UnreadableError("That looks like a table or a mat. Show the one card, from above.")
    width, height = width_and_height(quad)
    if width > height:
        width, height = height, width
        quad = np.roll(quad, 1, axis=0)
    if quad[:2, 1].sum() > quad[2:, 1].sum():  # the way up that it was shown
        quad = np.roll(quad, 2, axis=0)
    if width < 2 * settings.SMALLEST_CARD:
        raise UnreadableError("The card is too small in that picture. Come closer.")
    picture = squared(image, quad, (round(_STORED_SIDE * width / height), _STORED_SIDE))
    if Portrait(picture).inked.sum() < settings.FEWEST_INKED:
        raise UnreadableError("That card has too little print on it to be told from others.")
    return Lesson("cards", label, "card", packed([picture]))


def _holds_cards(quad: Quad, read: Sequence[Piece]) -> bool:
    """Whether it is a table or a mat. One little card may be a part of a joker's picture."""
    small = [
        piece.label
        for piece in read
        if piece.confidence > 0.5
        and cv2.pointPolygonTest(quad, piece.centre, False) > 0
        and 4 * (piece.box[2] - piece.box[0]) * (piece.box[3] - piece.box[1])
        < cv2.contourArea(quad)
    ]
    return len(small) > 1 or small == ["JOKER"]


def thumbnail(grey: Image, quad: Quad) -> Floats:
    """A few pixels of the print, enough to pass over most outlines."""
    small = squared(grey, quad, (_THUMB + 4,) * 2)[2:-2, 2:-2].astype(np.float32)
    small = np.asarray(cv2.GaussianBlur(small, (0, 0), 0.7) - cv2.GaussianBlur(small, (0, 0), 4))
    return np.asarray(small / (np.linalg.norm(small) + 1), np.float32)


def _print(grey: Image, blur: float = 0.7) -> Floats:
    """The ink, without the shading across the card."""
    levels = grey.astype(np.float32)
    return np.asarray(cv2.GaussianBlur(levels, (0, 0), blur) - cv2.GaussianBlur(levels, (0, 0), 4))


def _levelled(ink: Floats) -> Image:
    """Equal contrast everywhere, which following points from one picture to another needs."""
    spread = np.sqrt(cv2.blur(ink * ink, (15, 15)).clip(0)) + 0.25 * ink.std() + 0.5
    return np.asarray((128 + 55 * ink / spread).clip(0, 255), np.uint8)


def _by_cell(values: Floats) -> Floats:
    inner = values[_RIM:-_RIM, _RIM:-_RIM].reshape(_CELLS, _CELL, _CELLS, _CELL)
    cells = inner.transpose(0, 2, 1, 3).reshape(_CELLS**2, -1)
    return np.asarray(cells - cells.mean(1, keepdims=True))


def _correlation(some: Floats, others: Floats) -> Floats:
    lengths = np.linalg.norm(some, axis=-1) * np.linalg.norm(others, axis=-1)
    return np.asarray((some * others).sum(-1) / (lengths + 1e-3))


@dataclass(frozen=True)
class Comparison:
    """A portrait against one place in a frame. The masks have an entry for each patch."""

    quad: Quad
    inked: NDArray[np.bool_]
    matched: NDArray[np.bool_]
    """Inked patches that look the same in the frame."""
    blotted: NDArray[np.bool_]
    """Bare patches that have ink in the frame."""
    likeness: float
    """Of the matched patches."""
    taught: Floats
    seen: Floats

    @property
    def share(self) -> float:
        return float(self.matched.sum() / max(1, self.inked.sum() + self.blotted.sum()))

    @property
    def middles(self) -> Floats:
        """Of the patches, in the frame."""
        steps = (_RIM + _CELL * (np.arange(_CELLS, dtype=np.float32) + 0.5)) / _SIDE
        return self.to_frame(np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2))

    def to_frame(self, places: Floats) -> Floats:
        matrix = cv2.getPerspectiveTransform(_SQUARE, self.quad)
        return np.asarray(cv2.perspectiveTransform(places[None], matrix)[0], np.float32)

    def to_card(self, point: Point) -> Floats:
        """Where a point of the frame is on the card, from 0 to 1 each way."""
        matrix = cv2.getPerspectiveTransform(self.quad, _SQUARE)
        return np.asarray(cv2.perspectiveTransform(np.array([[point]], np.float32), matrix)[0, 0])

    def likeness_at(self, point: Point) -> float:
        """How like the taught card the frame is round a point. Off the card, 0."""
        x, y = (self.to_card(point) * _SIDE).round().astype(int)
        if not (0 <= x < _SIDE and 0 <= y < _SIDE):
            return 0.0
        near = (
            slice(max(3, y - 9), min(_SIDE - 3, y + 9)),
            slice(max(3, x - 7), min(_SIDE - 3, x + 7)),
        )
        return float(_correlation(self.taught[near].ravel(), self.seen[near].ravel()))


class Portrait:
    def __init__(self, picture: Image) -> None:
        self.grey = greyed(picture)
        whole = np.asarray(_SQUARE * self.grey.shape[::-1] - 0.5, np.float32)
        self._square = squared(self.grey, whole, (_SIDE, _SIDE))
        self._thumbnails = [thumbnail(self.grey, np.roll(whole, turn, axis=0)) for turn in range(4)]
        ink = _print(self._square)
        contrast = _by_cell(ink).std(1)
        self.inked = contrast > max(2.0, settings.INKED_PATCH * np.percentile(contrast, 95))
        self._bare = contrast < settings.INKED_PATCH / 2 * np.percentile(contrast, 95)
        inner = np.pad(np.ones((_SIDE - 2 * _RIM,) * 2, np.uint8), _RIM)
        self._points = cv2.goodFeaturesToTrack(ink, 60, 0.03, 5, mask=inner)

    def turned_to_fit(self, quad: Quad, thumb: Floats) -> tuple[float, Quad]:
        """How like this card an outline's thumbnail is, and the outline the right way up."""
        scores = [float((thumb * each).sum()) for each in self._thumbnails]
        return max(scores), np.roll(quad, -int(np.argmax(scores)), axis=0)

    def compare(self, image: Image, quad: Quad) -> Comparison | None:
        """Compare with the frame at about this place, moving the corners while that helps."""
        best = None
        for _ in range(3):
            if not plausible(quad, image):
                break
            found = self._compared(image, quad)
            if best is None or found.share * found.likeness > best.share * best.likeness:
                best = found
            if (moved := self._refitted(found)) is None:
                break
            quad = moved
        return best

    def _compared(self, image: Image, quad: Quad) -> Comparison:
        coarseness = _SIDE / float(side_lengths(quad).min())
        taught = _print(self._square, max(0.7, 0.65 * coarseness))
        seen = _print(greyed(squared(image, quad, (_SIDE, _SIDE))))
        wanted, there = _by_cell(taught), _by_cell(seen)
        alike = _correlation(wanted, there)
        matched = self.inked & (alike > settings.MATCHED_PATCH)
        if not matched.any():
            return Comparison(quad, self.inked, matched, matched, 0.0, taught, seen)
        contrast = there.std(1)
        blotted = self._bare & (contrast > settings.BLOTTED_PATCH * np.median(contrast[matched]))
        likeness = float(alike[matched].mean())
        return Comparison(quad, self.inked, matched, blotted, likeness, taught, seen)

    def _refitted(self, found: Comparison) -> Quad | None:
        if self._points is None:
            return None
        moved, followed, errors = cv2.calcOpticalFlowPyrLK(
            _levelled(found.taught),
            _levelled(found.seen),
            self._points,
            self._points.copy(),
            winSize=(13, 13),
            maxLevel=1,
        )
        good = (followed.ravel() == 1) & (errors.ravel() < 30)
        if good.sum() < 8:
            return None
        matrix = cv2.findHomography(self._points[good], moved[good], cv2.RANSAC, 1.5, maxIters=100)[
            0
        ]
        if matrix is None:
            return None
        corners = cv2.perspectiveTransform(_SQUARE[None] * _SIDE - 0.5, matrix)[0]
        return found.to_frame(np.asarray((corners + 0.5) / _SIDE, np.float32))
