"""One physical piece, followed from scene to scene by its place and its look."""

from dataclasses import dataclass, replace
from typing import Literal, cast

import cv2
import numpy as np

from companion._legacy.watch.glance import Glance, Mask, Transform
from companion.vision.reading import Box, Image, Keypoint, Piece, Point

UNCHANGED, STILL_THERE = 0.92, 0.8
"""The likeness from which a piece need not be read again, and from which it has not gone."""

_PATCH, _SLACK = 24, 3


def spots(piece: Piece) -> list[tuple[complex, float]]:
    """The middle and size of each mark. On a die that is the foot, as its head may turn."""
    if not piece.keypoints:
        x1, y1, x2, y2 = piece.box
        return [(complex(*piece.centre), max(2.0, min(x2 - x1, y2 - y1) / 4))]
    share = 0.5 if piece.colour is None else 1.0
    return [
        (complex(*mark.head) * (1 - share) + complex(*mark.foot) * share, max(2.0, mark.size))
        for mark in piece.keypoints
    ]


def spot_boxes(piece: Piece) -> list[Box]:
    return [(at.real - r, at.imag - r, at.real + r, at.imag + r) for at, r in spots(piece)]


def boxes_to_read(piece: Piece) -> list[Box]:
    """A region round each mark, with the room that a finder needs to see a mark of that size."""
    reach = [(at, 2.6 * size) for at, size in spots(piece)] if piece.keypoints else []
    return [(at.real - r, at.imag - r, at.real + r, at.imag + r) for at, r in reach] or [piece.box]


def distance(one: Piece, other: Piece) -> float:
    """Between their nearest marks, in mark sizes. A die is about three wide."""
    return min(abs(a - b) / max(r, s) for a, r in spots(one) for b, s in spots(other))


def same_place(one: Piece, other: Piece) -> bool:
    return distance(one, other) < 0.8


@dataclass(eq=False, slots=True)
class Track:
    id: int
    piece: Piece
    since: float
    """When it came to rest."""
    patches: list[Mask]
    backdrop: Glance
    """The table when it was last in plain view."""
    state: Literal["visible", "covered", "buried", "lost"] = "visible"
    """Covered and buried cards are still known. A lost piece is kept only to be recognised."""
    doubtful: bool = False
    """A die that may have been pushed here, or have lain here unwatched, rather than rolled."""
    known_until: float = 0.0
    """When a covered piece becomes lost."""
    under_arm: bool = False
    buried_by: "Track | None" = None

    @classmethod
    def start(cls, id: int, piece: Piece, since: float, image: Image, glance: Glance) -> "Track":
        return cls(id, piece, since, _patches(piece, image), glance)

    def see(self, piece: Piece, image: Image, glance: Glance) -> None:
        """Take a new reading. A card that has not moved keeps the corners that were not in it."""
        patches, old = _patches(piece, image), self.piece
        if old.label == piece.label and distance(old, piece) < 0.3:
            for mark, patch in zip(old.keypoints, self.patches, strict=False):
                if not same_place(replace(old, keypoints=(mark,)), piece):
                    piece = replace(piece, box=old.box, keypoints=(*piece.keypoints, mark))
                    patches.append(patch)
        self.piece, self.patches = piece, patches
        self.state, self.backdrop = "visible", glance

    def likeness(self, image: Image, shift: complex = 0j) -> float:
        """How well its best mark still matches the frame, up to 1, whatever the light."""
        windows = _patches(self.piece, image, _SLACK, shift)
        return max(
            float(cv2.matchTemplate(window, patch, cv2.TM_CCOEFF_NORMED).max())
            for window, patch in zip(windows, self.patches, strict=True)
        )

    def carry(self, transform: Transform) -> None:
        """Follow a movement of the camera."""

        def moved(point: Point) -> Point:
            x, y = transform @ (*point, 1)
            return float(x), float(y)

        x1, y1, x2, y2 = self.piece.box
        dx, dy = (float(step) for step in np.subtract(moved(self.piece.centre), self.piece.centre))
        marks = tuple(Keypoint(moved(mark.head), moved(mark.foot)) for mark in self.piece.keypoints)
        self.piece = replace(self.piece, box=(x1 + dx, y1 + dy, x2 + dx, y2 + dy), keypoints=marks)


def _patches(piece: Piece, image: Image, slack: int = 0, shift: complex = 0j) -> list[Mask]:
    """A die with its outline, or each index without the card's edge, which all cards share."""
    if piece.colour is not None or not piece.keypoints:
        return [_cut(image, at + shift, 3 * size, 3j * size, slack) for at, size in spots(piece)]
    return [
        _cut(image, at + shift, -0.8j * down, 2 * down, slack)
        for (at, _), mark in zip(spots(piece), piece.keypoints, strict=True)
        for down in [complex(*mark.foot) - complex(*mark.head)]
    ]


def _cut(image: Image, at: complex, across: complex, down: complex, slack: int) -> Mask:
    """The grey square with these sides round `at`, and `slack` more of its pixels on each side."""
    side = 2 * (_PATCH + 2 * slack)
    across, down = across / (2 * _PATCH), down / (2 * _PATCH)
    corner = at - (across + down) * (side - 1) / 2
    sampled = cv2.warpAffine(
        image,
        np.array([[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag]]),
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    small = cv2.resize(sampled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cast(Mask, cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (3, 3), 0))
