"""Places on the table, as complex numbers, and the poses that take a frame's pixels there."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from companion.vision.reading import Keypoint, Piece, Point

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SIZES_ACROSS = 5.0
"""The width of a piece's box in keypoint sizes, for a detector that gives no keypoints."""


@dataclass(frozen=True, slots=True)
class Pose:
    """A turn, a zoom and a shift: `turn * point + shift`."""

    turn: complex = 1
    shift: complex = 0

    @classmethod
    def of(cls, matrix: NDArray[np.generic]) -> Pose:
        return cls(complex(*matrix[:, 0].tolist()), complex(*matrix[:, 2].tolist()))

    def __call__(self, point: complex) -> complex:
        return self.turn * point + self.shift

    def __matmul__(self, first: Pose) -> Pose:
        return Pose(self.turn * first.turn, self(first.shift))

    @property
    def inverse(self) -> Pose:
        return Pose(1 / self.turn, -self.shift / self.turn)

    @property
    def matrix(self) -> NDArray[np.float64]:
        turn, shift = complex(self.turn), complex(self.shift)
        return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])

    def move(self, piece: Piece) -> Piece:
        def moved(point: Point) -> Point:
            there = self(complex(*point))
            return there.real, there.imag

        (x, y), (x1, y1, x2, y2) = moved(piece.centre), piece.box
        zoom = abs(self.turn)
        upright = (self.turn.real / zoom) ** 2  # a box that held the turned box would only grow
        across = zoom * (upright * (x2 - x1) + (1 - upright) * (y2 - y1)) / 2
        down = zoom * (upright * (y2 - y1) + (1 - upright) * (x2 - x1)) / 2
        axes = self.matrix[:, :2] @ np.reshape(piece.face_axes, (2, -1))
        return replace(
            piece,
            box=(x - across, y - down, x + across, y + down),
            keypoints=tuple(Keypoint(moved(k.head), moved(k.foot)) for k in piece.keypoints),
            face_axes=tuple(axes.ravel().tolist()),
        )


def spots(piece: Piece) -> list[complex]:
    """Where a piece was read. Its box says less: the picture's edge cuts it."""
    return [complex(*keypoint.foot) for keypoint in piece.keypoints] or [complex(*piece.centre)]


def size_of(piece: Piece) -> float:
    x1, y1, x2, y2 = piece.box
    across = min(x2 - x1, y2 - y1) / _SIZES_ACROSS
    return max(1.0, piece.keypoints[0].size if piece.keypoints else across)


def gap(one: Piece, other: Piece) -> float:
    """The distance between the nearest keypoints of two pieces, in the first one's sizes."""
    return min(abs(a - b) for a in spots(one) for b in spots(other)) / size_of(one)


def depth(piece: Piece, frame: tuple[int, int]) -> float:
    """How far inside the frame the piece's innermost keypoint lies, in sizes."""
    width, height = frame
    inside = (min(s.real, s.imag, width - s.real, height - s.imag) for s in spots(piece))
    return max(inside) / size_of(piece)


def is_whole(piece: Piece, frame: tuple[int, int]) -> bool:
    x1, y1, x2, y2 = piece.box
    return min(x1, y1, frame[0] - x2, frame[1] - y2) > 0
