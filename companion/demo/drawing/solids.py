"""The shapes of a d6 and a d10, and what each pixel sees of them.

Lengths are in inradii, so every face is 1 from the die's centre. The camera's x runs right, its
y down, and its z towards the viewer.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

NUMERAL_DROP = 0.24
"""How far a d10's numeral sits from the middle of its kite, away from the sharp end."""


@dataclass(frozen=True)
class Solid:
    """A convex die, lying with face 0 on top."""

    axes: Floats
    """Faces × 3 × 3: each face's right, down and outward directions."""
    drop: float
    """How far down the face its marking is centred."""
    span: float
    """Half the width of the square that holds a face's marking."""
    ball: float
    """Radius of the sphere that cuts the corners off."""
    bevel: float
    """Softness of the edges."""

    @property
    def normals(self) -> Floats:
        return self.axes[:, 2]


def cube(ball: float = 1.6, bevel: float = 0.06) -> Solid:
    """A d6. Faces n and n + 3 are opposite. A `ball` of 1.41 leaves round faces, 1.73 square."""
    halves = [np.roll(np.eye(3), shift, axis=0) for shift in range(3)]
    axes = halves + [half * [[-1], [1], [-1]] for half in halves]
    return Solid(np.array(axes, np.float32), 0.0, 1.0, ball, bevel)


def trapezohedron(slope: float = 48.0, ball: float = 1.46, bevel: float = 0.025) -> Solid:
    """A d10. Faces 0 to 4 share one tip, n and n + 5 are opposite, and "up" is towards the tip."""
    sin, cos = math.sin(math.radians(slope)), math.cos(math.radians(slope))
    faces = []
    for side in (1, -1):
        for angle in np.arange(5) * math.tau / 5:
            x, y = math.cos(angle), math.sin(angle)
            outward = side * np.array([sin * x, sin * y, cos])
            down = side * np.array([cos * x, cos * y, -sin])
            faces.append([np.cross(down, outward), down, outward])
    axes = np.array(faces, np.float32)
    return Solid(axes @ axes[0].T, NUMERAL_DROP, 0.75, ball, bevel)


def pose(spin: float, tilt: float = 0.0, towards: float = 0.0) -> Floats:
    """The rotation of a die turned clockwise by `spin` and seen `tilt` off vertical, in degrees.

    The top face leans up the picture, as a camera on a tripod sees it, or `towards` degrees
    clockwise from that.
    """
    sin, cos = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    lean = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], np.float32)
    return _turn(towards) @ lean @ _turn(spin - towards)


def _turn(degrees: float) -> Floats:
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)


@dataclass(frozen=True)
class Surface:
    """What the pixels of a square sprite see. Vectors are 3 × pixels, in the die's own frame."""

    cover: Floats
    """Side × side: how much of each pixel the die covers."""
    pixels: NDArray[np.intp]
    """Flat indices of the covered pixels."""
    points: Floats
    normals: Floats
    faces: NDArray[np.intp]


def cast(solid: Solid, rotation: Floats, unit: float) -> Surface:
    """Look at `solid` from far away, at `unit` pixels to an inradius."""
    side = 2 * math.ceil(solid.ball * unit) + 3
    steps = (np.arange(side, dtype=np.float32) - side // 2) / np.float32(unit)
    x, y = np.tile(steps, side), np.repeat(steps, side)
    planes = solid.normals @ rotation.T
    slopes = planes[:, 2:]
    slopes = np.where(np.abs(slopes) < 1e-3, np.float32(1e-3), slopes)
    gaps = 1 - planes[:, :2] @ np.stack([x, y])
    depths, facing = gaps / slopes, slopes[:, 0] > 0
    dome = np.sqrt(np.maximum(solid.ball**2 - x * x - y * y, 0))
    front = np.clip(depths[facing].min(0), -dome, dome)
    back = np.clip(depths[~facing].max(0), -dome, dome)

    # A ray is deepest inside the die about half-way through, which gives a smooth outline.
    middle = (front + back) / 2
    outside, _ = _blend(slopes * middle - gaps, np.sqrt(x * x + y * y + middle * middle), solid)
    cover = np.clip(0.5 - outside * np.float32(unit * 1.3), 0, 1)

    pixels = np.flatnonzero(cover)
    points = rotation.T @ np.stack([x[pixels], y[pixels], front[pixels]])
    heights, reach = solid.normals @ points - 1, np.sqrt((points * points).sum(0))
    _, weights = _blend(heights, reach, solid)
    normals = solid.normals.T @ weights[:-1] + points / reach * weights[-1]
    normals /= np.sqrt((normals * normals).sum(0)) + 1e-9
    return Surface(cover.reshape(side, side), pixels, points, normals, heights.argmax(0))


def _blend(heights: Floats, reach: Floats, solid: Solid) -> tuple[Floats, Floats]:
    """A soft maximum of the heights above each face and above the ball, and each one's weight."""
    stacked = np.vstack([heights, reach - solid.ball])
    highest = stacked.max(0)
    weights = np.exp(np.maximum((stacked - highest) / solid.bevel, -30))
    return highest + solid.bevel * np.log(weights.sum(0)), weights


def far_side(solid: Solid, surface: Surface, view: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """The points and faces seen through a clear die, after one refraction."""
    rays = -0.66 * view[:, None] - 0.42 * surface.normals
    distances = (1 - solid.normals @ surface.points) / np.maximum(solid.normals @ rays, 1e-4)
    distances[solid.normals @ rays <= 0] = 9
    return surface.points + rays * distances.min(0), distances.argmin(0)
