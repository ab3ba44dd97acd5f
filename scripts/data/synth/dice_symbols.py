"""V5 symbols in many designs, all drawn here from a description in words.

Each part of a symbol has several styles. The last style of every list is held out: training never
draws it, and a held-out design uses nothing else.
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.demo.drawing.dice_faces import SIDE, Mask, arc, blank, fill, mirrored, star, stroke

_RINGS = ("oval", "drop", "diamond", "open", "solid", "shield")
_BARS = ("flared", "straight", "pointed", "swept", "knobbed")
_BLADES = ("taper", "sword", "stem", "split", "leaf")
_STARS = (4, 4, 5, 8, 6)
_FANGS = ("straight", "curved", "hollow", "blunt")
_DOMES = ("round", "square", "pear", "angular")
_EYES = ("wedge", "round", "half", "almond")


def symbol_faces(rng: Generator, held_out: bool = False) -> dict[str, Mask]:
    """One design's faces: blank, success, stars, fangs and skull."""

    def pick(styles: tuple[object, ...]) -> str:
        return str(styles[-1 if held_out else rng.integers(len(styles) - 1)])

    ankh = _ankh(rng, pick(_RINGS), pick(_BARS), pick(_BLADES))
    faces = {
        "blank": blank(),
        "success": ankh,
        "stars": np.maximum(ankh, _stars(rng, int(pick(_STARS)))),
        "fangs": np.maximum(ankh, _fangs(rng, pick(_FANGS))),
        "skull": _skull(rng, pick(_DOMES), pick(_EYES)),
    }
    if rng.random() < 0.2:
        size = rng.uniform(0.07, 0.2)
        fill(faces["blank"], arc(0, 0, size, size))
    tall = rng.uniform(0.68, 0.98) * rng.choice([1, -1])  # the blade may point to either end
    wide, lift = abs(tall) * rng.uniform(0.85, 1.2), rng.uniform(-4, 4)
    matrix = np.array([[wide, 0, (1 - wide) * SIDE / 2], [0, tall, (1 - tall) * SIDE / 2 + lift]])
    return {
        name: np.asarray(cv2.warpAffine(mask, matrix, (SIDE, SIDE)), np.uint8)
        for name, mask in faces.items()
    }


def _ankh(rng: Generator, ring: str, bar: str, blade: str) -> Mask:
    mask, weight = blank(), rng.uniform(0.07, 0.17)
    y, reach = rng.uniform(-0.35, -0.08), rng.uniform(0.32, 0.55)
    top, neck, wide = -0.9, y - weight / 2, rng.uniform(0.14, 0.28)
    middle, tall = (top + neck) / 2, (neck - top) / 2
    loops = {
        "drop": np.vstack([[(0, y)], arc(0, top + wide, wide, wide, 160, 380), [(0, y)]]),
        "diamond": mirrored([(0, top), (wide, middle - 0.05), (0, y)]),
        "open": arc(0, middle, wide, tall, -65, 245),
        "shield": mirrored([(0, top), (wide, top + 0.12), (wide, middle + 0.06), (0, y)]),
    }
    stroke(
        mask, loops.get(ring, arc(0, middle, wide, tall)), weight * (1.4 if ring == "solid" else 1)
    )

    half, flare = weight / 2, rng.uniform(0.09, 0.18)
    arms = {
        "flared": [(0, -half * 0.7), (reach, -flare), (reach, flare), (0, half * 0.7)],
        "pointed": [(0, -half), (reach * 0.7, -flare * 0.8), (reach + 0.05, 0), (0, half * 1.4)],
        "swept": [(0, -half), (reach * 0.6, -half), (reach, rng.uniform(-0.2, 0.2)), (0, weight)],
    }
    straight = [(0, -half), (reach, -half), (reach, half), (0, half)]
    fill(mask, mirrored(np.array(arms.get(bar, straight)) + np.array([0, y])))
    if bar == "knobbed":
        for side in (-1, 1):
            fill(mask, arc(side * (reach - 0.04), y, half + 0.04, half + 0.05))

    edge = rng.uniform(0.06, 0.15)
    edges = {
        "sword": [(edge * 0.8, y), (edge * 0.8, 0.62), (0, 0.95)],
        "stem": [(edge * 0.5, y), (edge, rng.uniform(0.6, 0.85)), (0, 0.95)],
        "leaf": [(edge * 0.5, y), (edge, 0.2), (edge * 0.75, 0.55), (0, 0.95)],
    }
    fill(mask, mirrored(edges.get(blade, [(edge * 1.15, y), (edge * 0.6, 0.5), (0, 0.95)])))
    if blade == "split":
        stroke(mask, [(0, y + 0.15), (0, 0.45)], 0.03, 0)
    return mask


def _stars(rng: Generator, tips: int) -> Mask:
    mask, size, waist = blank(), rng.uniform(0.14, 0.27), rng.uniform(0.28, 0.55)
    x, y = rng.uniform(0.2, 0.3) + size * 0.7, rng.uniform(0.18, 0.52)
    shape = star(0, 0, size, tips, waist) * [1, rng.uniform(1, 1.3)]
    if rng.random() < 0.15:
        shape = shape @ np.array([[0.71, 0.71], [-0.71, 0.71]])
    stagger = rng.uniform(0.5, 0.9) if rng.random() < 0.1 else 0
    fill(mask, shape + np.array([x, y]))
    fill(mask, shape + np.array([-x, y - stagger]))
    return mask


def _fangs(rng: Generator, style: str) -> Mask:
    mask, wide, long = blank(), rng.uniform(0.07, 0.15), rng.uniform(0.36, 0.7)
    x, y = rng.uniform(0.2, 0.32) + wide, rng.uniform(0, 0.25)
    hook = rng.uniform(-0.14, 0.04)
    shapes = {
        "curved": [
            (-wide, 0),
            (wide, 0),
            (wide * 0.9, long * 0.45),
            (hook, long),
            (-wide / 2, long / 2),
        ],
        "blunt": [
            (-wide, 0),
            (wide, 0),
            (wide * 0.8, long * 0.35),
            (0, long),
            (-wide * 0.8, long * 0.35),
        ],
    }
    shape = np.array(
        shapes.get(style, [(-wide, 0), (wide, rng.uniform(-0.06, 0.06)), (hook / 2, long)])
    )
    for side in (-1, 1):
        placed = (shape + np.array([x, y])) * [side, 1]
        if style == "hollow":
            stroke(mask, np.vstack([placed, placed[:1]]), 0.06)
        else:
            fill(mask, placed)
    return mask


def _skull(rng: Generator, dome: str, eyes: str) -> Mask:
    mask, wide, top = blank(), rng.uniform(0.45, 0.64), rng.uniform(-0.78, -0.58)
    jaw, lip, tip = wide * rng.uniform(0.5, 0.75), rng.uniform(0.25, 0.42), rng.uniform(0.58, 0.82)
    crowns: dict[str, ArrayLike] = {
        "square": [(0, top), (wide * 0.7, top + 0.03), (wide, top + 0.25), (wide, -0.1)],
        "pear": arc(0, -0.28, wide, -0.28 - top, 270, 395),
        "angular": [(0, top), (wide * 0.6, top + 0.1), (wide, -0.3), (wide * 0.88, -0.05)],
    }
    crown = crowns.get(dome, arc(0, -0.15, wide, -0.15 - top, 270, 360))
    cheek = [(wide * rng.uniform(0.8, 1.05), 0.14), (jaw, lip - 0.1)]
    fang = [
        (jaw * rng.uniform(0.65, 1), tip),
        (jaw * 0.45, lip),
        (0, lip + rng.uniform(-0.05, 0.1)),
    ]
    outline = mirrored(np.vstack([np.asarray(part) for part in (crown, cheek, fang)]))
    ink = 255 if rng.random() < 0.15 else 0  # some skulls are outlines with dark features
    if ink:
        stroke(mask, outline, rng.uniform(0.07, 0.12))
    else:
        fill(mask, outline)
    size, slant = rng.uniform(0.11, 0.2), rng.uniform(0.2, 0.8)
    sockets = {
        "wedge": np.array([(-size, 0), (size, -size * 0.3), (size * 0.4, size)]),
        "round": arc(0, 0, size * 0.9, size * 0.8),
        "half": arc(0, -size / 3, size, size * 1.2, 0, 180),
        "almond": arc(0, 0, size * 1.1, size * 0.55),
    }
    socket = sockets[eyes] @ np.array([[1, -slant], [0, 1]]) + [
        wide * 0.46,
        rng.uniform(-0.2, -0.04),
    ]
    for side in (-1, 1):
        fill(mask, socket * [side, 1], ink)
    if rng.random() < 0.8:
        fill(mask, [(0, 0.04), (0.08, 0.21), (-0.08, 0.21)], ink)
    if rng.random() < 0.4:
        for x in (-0.07, 0.07):
            stroke(mask, [(x, lip), (x, lip + 0.14)], 0.07)
    return mask
