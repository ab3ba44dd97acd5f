"""One drawn die as a sprite, for the demo, the drawn videos and the tests."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from companion.demo.drawing import dice_faces
from companion.demo.drawing.dice_faces import Mask
from companion.demo.drawing.dice_shading import Light, Material, shade
from companion.demo.drawing.solids import cube, pose, trapezohedron
from companion.errors import UnreadableError
from companion.vision.dice.crops import RADIUS
from companion.vision.reading import Image, Kind

_IVORY, _BLACK, _RED = (238, 232, 216), (30, 30, 34), (176, 24, 32)

# The faces of each die, in the order of its solid's faces.
_D10 = ("1", "7", "3", "5", "9", "8", "2", "6", "4", "10")
_REGULAR: tuple[str, ...] = ("blank", "success", "blank", "blank", "success")
_REGULAR += ("success", "blank", "success", "blank", "critical")
_HUNGER = ("hunger-skull", *(f"hunger-{face}" for face in _REGULAR[1:]))
_DICE: dict[str, list[tuple[str, ...]]] = {
    "d6": [("1", "2", "3", "6", "5", "4")],
    "d10": [_D10],
    "v5": [_REGULAR, _HUNGER],
}


def die_sprite(
    kind: Kind,
    label: str,
    size: float,
    *,
    spin: float = 0.0,
    tilt: float = 0.0,
    towards: float = 0.0,
    colour: tuple[int, int, int] | None = None,
) -> Image:
    """A die about `size` pixels wide with `label` on top, centred in a square BGRA sprite.

    Angles are in degrees: `spin` turns the die clockwise, and `tilt` is how far off vertical it
    is seen, the top face leaning up the picture or `towards` clockwise from that. `colour` is the
    body's RGB; by default a d6 is ivory, a Hunger die red and any other black. The sprite holds
    the die's shadow, and its alpha is not premultiplied.
    """
    labels = _with_top(kind, label)
    default = _IVORY if kind == "d6" else _RED if label.startswith("hunger") else _BLACK
    body = (np.array((colour or default)[::-1]) / 255).astype(np.float32)
    ink = 0.07 if body @ [0.11, 0.59, 0.3] > 0.5 else 0.93
    material = Material(lambda _: body[:, None], np.full((len(labels), 3), ink, np.float32), 0.3)
    colours, cover = shade(
        cube() if kind == "d6" else trapezohedron(),
        [_face(kind, face) for face in labels],
        material,
        Light(),
        pose(spin, tilt, towards),
        size / 2 / RADIUS,
    )
    margin = round(size / 4)
    colours = np.pad(colours, ((margin, margin), (margin, margin), (0, 0)))
    cover = np.pad(cover, margin)
    shadow = cv2.GaussianBlur(np.roll(cover, margin // 3, (0, 1)), (0, 0), size / 16) * 0.5
    alpha = cover + shadow * (1 - cover)
    colours *= (cover / np.maximum(alpha, 1e-6))[..., None]
    return np.asarray((np.dstack([colours, alpha]) * 255).round(), np.uint8)


def _with_top(kind: Kind, label: str) -> list[str]:
    """The die's faces, turned so that `label` is the first and opposite faces stay opposite."""
    for faces in _DICE.get(kind, []):
        if label in faces:
            half = len(faces) // 2
            side, step = divmod(faces.index(label), half)
            return [
                faces[(side + far) % 2 * half + (step + n) % half]
                for far in (0, 1)
                for n in range(half)
            ]
    raise UnreadableError(f"{label!r} is not a face of a {kind} die")


@cache
def _face(kind: Kind, label: str) -> Mask:
    if kind == "v5":
        return dice_faces.symbol(label)
    return dice_faces.pips(int(label)) if kind == "d6" else dice_faces.numeral(int(label))
