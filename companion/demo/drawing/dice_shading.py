"""Turns a die's shape, ink and plastic into a lit sprite. Colours are BGR, from 0 to 1."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.demo.drawing.dice_faces import SIDE, Mask
from companion.demo.drawing.solids import Floats, Solid, Surface, cast, far_side


@dataclass(frozen=True)
class Material:
    body: Callable[[Floats], Floats]
    """The plastic's colour at points of the die: 3 × n to 3 × n, or to 3 × 1 if it is plain."""
    inks: Floats
    """Faces × 3."""
    gloss: float = 0.5
    clarity: float = 0.0
    """0 for opaque plastic, 1 for clear."""
    engraving: float = 0.3


@dataclass(frozen=True)
class Light:
    direction: tuple[float, float, float] = (-0.35, -0.45, 0.82)
    """A unit vector towards the lamp, in the camera's frame."""
    ambient: float = 0.55
    tightness: float = 60.0
    """How small the highlights are."""
    sheen: float = 0.06
    """How much of the room each face mirrors, which shows the edges of a black die."""


def shade(
    solid: Solid,
    faces: Sequence[Mask],
    material: Material,
    light: Light,
    rotation: Floats,
    unit: float,
) -> tuple[Floats, Floats]:
    """A square sprite centred on the die: its colours, and how much of each pixel it covers."""
    surface = cast(solid, rotation, unit)
    atlas = np.vstack(faces)
    tile = max(8, round(2.4 * solid.span * unit))
    if tile < SIDE:
        atlas = np.asarray(
            cv2.resize(atlas, (tile, tile * len(faces)), interpolation=cv2.INTER_AREA), np.uint8
        )
    ink = _ink_at(solid, atlas, surface.points, surface.faces)
    lamp, view = rotation.T @ np.array(light.direction, np.float32), rotation[2]

    body = material.body(surface.points)
    if material.clarity:
        body = _seen_through(solid, atlas, surface, material, body, lamp, view)
    colour = body + (material.inks.T[:, surface.faces] - body) * ink
    lit = light.ambient + (1.1 - light.ambient) * np.maximum(lamp @ surface.normals, 0)
    groove = _groove(surface, ink, light) * material.engraving
    halfway = (lamp + view) / np.linalg.norm(lamp + view)
    highlight = np.exp(np.maximum((halfway @ surface.normals - 1) * light.tightness, -30))
    mirrored = 2 * (view @ surface.normals) * surface.normals - view[:, None]
    room = (0.5 + 0.5 * np.sin(4 * lamp @ mirrored + 3 * mirrored[0])) * light.sheen
    shine = (material.gloss * highlight + room) * (1 - 0.7 * ink) + 0.25 * np.maximum(groove, 0)
    colour = colour * lit * (1 + groove) + shine

    sprite = np.zeros((surface.cover.size, 3), np.float32)
    sprite[surface.pixels] = np.clip(colour, 0, 1).T
    return sprite.reshape(*surface.cover.shape, 3), surface.cover


def sample(texture: NDArray[np.uint8] | Floats, x: Floats, y: Floats) -> Floats:
    """A one-channel texture's values at points between its pixels, repeating at its edges."""
    rows = -(-len(x) // 1024)  # OpenCV takes no map longer than 32,767
    grid = np.zeros((2, rows * 1024), np.float32)
    grid[0, : len(x)], grid[1, : len(x)] = x, y
    across, down = grid.reshape(2, rows, 1024)
    found = cv2.remap(texture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return np.asarray(found, np.float32).ravel()[: len(x)]


def _ink_at(solid: Solid, atlas: Mask, points: Floats, faces: NDArray[np.intp]) -> Floats:
    tile = atlas.shape[1]
    each = np.arange(len(faces))
    across = (solid.axes[:, 0] @ points)[faces, each]
    down = (solid.axes[:, 1] @ points)[faces, each] - solid.drop
    x, y = (np.clip((t / solid.span + 1) * tile / 2 - 0.5, 0, tile - 1) for t in (across, down))
    return sample(atlas, x, y + faces.astype(np.float32) * tile) / np.float32(255)


def _groove(surface: Surface, ink: Floats, light: Light) -> Floats:
    """Light on one wall of the engraving and shade on the other."""
    depth = np.zeros(surface.cover.shape, np.float32)
    depth.flat[surface.pixels] = ink
    x, y, _ = light.direction
    slope = cv2.filter2D(depth, -1, np.array([[0, -y, 0], [-x, 0, x], [0, y, 0]], np.float32))
    return np.asarray(slope, np.float32).ravel()[surface.pixels]


def _seen_through(
    solid: Solid,
    atlas: Mask,
    surface: Surface,
    material: Material,
    body: Floats,
    lamp: Floats,
    view: Floats,
) -> Floats:
    """Clear plastic shows its far faces as bright and dark facets, and ghosts of their ink."""
    points, faces = far_side(solid, surface, view)
    facets = np.sin(7 * solid.normals @ lamp)[faces] * 0.45 + 0.25 * np.sin(2.5 * lamp @ points)
    ghost = _ink_at(solid, atlas, points, faces) * material.clarity * 0.55
    body = body * (1 + material.clarity * facets) + 0.2 * material.clarity * facets.clip(0) ** 2
    tinted = material.inks[0][:, None] * (0.25 + 0.75 * body / (body.max() + 1e-3))
    return np.asarray(body + (tinted - body) * ghost, np.float32)
