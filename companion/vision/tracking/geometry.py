"""Places in a picture, as x + iy, and movements of the camera."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Box, Keypoint, Piece, Point

Size = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Movement:
    """Where a point of the table goes in the picture: to `turn * point + shift`."""

    turn: complex = 1
    """Its angle is the turn, and its length the zoom."""
    shift: complex = 0

    @classmethod
    def of(cls, matrix: NDArray[np.floating]) -> Movement:
        return cls(complex(matrix[0, 0], matrix[1, 0]), complex(matrix[0, 2], matrix[1, 2]))

    def __call__(self, point: complex) -> complex:
        return self.turn * point + self.shift

    def __bool__(self) -> bool:
        return self.turn != 1 or self.shift != 0

    def then(self, other: Movement) -> Movement:
        return Movement(other.turn * self.turn, other(self.shift))

    def inverse(self) -> Movement:
        return Movement(1 / self.turn, -self.shift / self.turn)

    def matrix(self) -> NDArray[np.float64]:
        turn, shift = complex(self.turn), complex(self.shift)
        return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])

    def travel(self, size: Size) -> float:
        """How far it takes the corners of a picture, at most."""
        corners = (0, size[0], 1j * size[1], complex(*size))
        return max(abs(self(corner) - corner) for corner in corners)

    def point(self, point: Point) -> Point:
        moved = self(complex(*point))
        return moved.real, moved.imag

    def box(self, box: Box) -> Box:
        """The box round the moved middle. It changes shape only with a quarter turn."""
        x1, y1, x2, y2 = box
        half = abs(self.turn) * complex(x2 - x1, y2 - y1) / 2
        if abs(self.turn.imag) > abs(self.turn.real):
            half = complex(half.imag, half.real)
        middle = self(complex(x1 + x2, y1 + y2) / 2)
        return (
            (middle - half).real,
            (middle - half).imag,
            (middle + half).real,
            (middle + half).imag,
        )

    def piece(self, piece: Piece) -> Piece:
        keypoints = tuple(Keypoint(self.point(k.head), self.point(k.foot)) for k in piece.keypoints)
        axes = self.matrix()[:, :2] @ np.reshape(piece.face_axes, (2, -1))
        return replace(
            piece, box=self.box(piece.box), keypoints=keypoints, face_axes=tuple(axes.flat)
        )


def spots(piece: Piece) -> list[tuple[complex, float]]:
    """The middle and size of each keypoint. On a die that is the foot, as its head may turn."""
    if not piece.keypoints:
        x1, y1, x2, y2 = piece.box
        return [(complex(*piece.centre), max(2.0, min(x2 - x1, y2 - y1) / 4))]
    share = 0.5 if piece.colour is None else 1.0
    return [
        (complex(*each.head) * (1 - share) + complex(*each.foot) * share, max(2.0, each.size))
        for each in piece.keypoints
    ]


def distance(one: Piece, other: Piece) -> float:
    """Between their nearest keypoints, in keypoint sizes."""
    return min(abs(a - b) / max(r, s) for a, r in spots(one) for b, s in spots(other))


def square(at: complex, reach: float) -> Box:
    return at.real - reach, at.imag - reach, at.real + reach, at.imag + reach


def widened(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def union(*boxes: Box) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def holds(box: Box, at: complex) -> bool:
    return box[0] <= at.real <= box[2] and box[1] <= at.imag <= box[3]


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
