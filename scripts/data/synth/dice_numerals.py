"""Pips and numerals in many styles. One style covers all the faces of a die."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import ImageFont

from companion.demo.drawing.dice_faces import (
    DIGITS,
    PIPS,
    SIDE,
    Mask,
    arc,
    blank,
    fill,
    star,
    stroke,
)

FONTS = Path("/usr/share/fonts")
_HEIGHT = 64

# Shapes that dice makers use and text fonts seldom do, as centre lines.
_STRAIGHT_SIX = [arc(0, 0.38, 1, 0.62), np.array([(-0.85, 0.05), (0.35, -1)])]
_CURLED_SIX = [arc(0, 0.36, 1, 0.64), np.vstack([[(-1, 0.36)], arc(0, -0.35, 1, 0.65, 180, 330)])]
_VARIANTS = {
    "0": [[np.vstack([arc(0, -0.45, 1, 0.55, 180), arc(0, 0.45, 1, 0.55, 0, 180), [(-1, -0.45)]])]],
    "1": [
        [np.array([(0, -1), (0, 1)])],
        [np.array([(-0.6, -0.7), (0, -1), (0, 1)]), np.array([(-0.65, 1), (0.65, 1)])],
    ],
    "2": [
        [np.vstack([arc(0, -0.5, 0.95, 0.5, 180, 430), arc(0.4, 1, 1.4, 1, 255, 180), [(1, 1)]])]
    ],
    "3": [[np.vstack([[(-0.85, -1), (0.8, -1)], arc(-0.05, 0.4, 1, 0.6, 260, 520)])]],
    "4": [
        [np.array([(-0.1, -1), (-1.1, 0.45), (1.1, 0.45)]), np.array([(0.5, -0.2), (0.5, 1)])],
        [np.array([(-0.9, -1), (-1, 0.3), (1.1, 0.3)]), np.array([(0.55, -1), (0.55, 1)])],
    ],
    "6": [_STRAIGHT_SIX, _CURLED_SIX],
    "7": [[np.vstack([[(-1, -0.7), (-1, -1), (1, -1)], arc(2.2, 1, 2.5, 2.4, 238, 180)])]],
    "9": [[-path for path in _STRAIGHT_SIX], [-path for path in _CURLED_SIX]],
}


def pip_faces(rng: Generator) -> list[Mask]:
    """The faces 1 to 6."""
    spread = rng.uniform(0.38, 0.62)
    radius = spread * rng.uniform(0.22, 0.48)
    one = radius * (rng.uniform(1.3, 2.3) if rng.random() < 0.35 else 1)
    shape = rng.choice(["dot", "ring", "square"], p=[0.93, 0.05, 0.02])
    emblem = rng.random() < 0.06
    glint = rng.uniform(0.15, 0.4) if rng.random() < 0.35 else 0
    faces = []
    for value, spots in PIPS.items():
        mask, size = blank(), one if value == 1 else radius
        wide = spread * (rng.uniform(0.8, 1) if value == 6 else 1)
        tall = spread * (rng.uniform(1, 1.1) if value == 6 else 1)
        if value == 2 and rng.random() < 0.25:
            wide = tall = spread * rng.uniform(0.6, 0.9)
        for column, row in spots:
            x, y = column * wide, row * tall
            if value == 2 and one > 1.9 * radius and spread < 0.44:
                x = 0  # East Asian dice set the two pips on the face's axis
            fill(
                mask, star(x, y, size * 1.1, 4, 0.7) if shape == "square" else arc(x, y, size, size)
            )
            if glint:
                fill(mask, arc(x + size * 0.35, y + size * 0.2, size * glint, size * glint), 40)
            if shape == "ring":
                fill(mask, arc(x, y, size * 0.5, size * 0.5), 60)
        if value == 1 and emblem:
            stroke(mask, arc(0, 0, 0.6, 0.6, 0, rng.uniform(200, 360)), rng.uniform(0.04, 0.14))
        faces.append(np.ascontiguousarray(np.rot90(mask, int(rng.integers(2)))))
    return faces


def numeral_faces(rng: Generator) -> list[Mask]:
    """The faces 1 to 10 of a d10."""
    fonts = _fonts()
    digits = fonts[rng.integers(len(fonts))] if fonts and rng.random() < 0.55 else _drawn(rng)
    tall, wide = rng.uniform(0.46, 0.72), rng.uniform(0.8, 1.2)
    tall = min(tall, 0.64 / wide * _HEIGHT / digits[0].shape[1] * 0.7)
    sign = rng.choice(["bar", "dot", "dot below", "none"], p=[0.45, 0.35, 0.12, 0.08])
    upside_down = sign != "none" and rng.random() < 0.04
    ten, rise, weight = rng.random() < 0.3, rng.uniform(-0.06, 0.08), rng.uniform(0.06, 0.13)
    faces = []
    for value in range(1, 11):
        glyph, size, squeeze = digits[value % 10], tall, wide
        if value == 10 and ten:
            glyph = np.hstack([digits[1], np.zeros((_HEIGHT, 6), np.uint8), digits[0]])
            size = tall * rng.uniform(0.8, 1)
            squeeze = min(wide, rng.uniform(0.5, 0.68) / size * _HEIGHT / glyph.shape[1])
        marked = value in (6, 9) and sign != "none"
        middle = -rise
        if marked and sign != "dot":
            size, middle = min(size * 0.95, 0.62), middle - 0.07
        mask = _place(glyph, size, squeeze, middle)
        half, foot = size * squeeze * glyph.shape[1] / _HEIGHT, middle + size
        if marked and sign == "bar":
            reach, y = half * rng.uniform(0.5, 1), foot + weight + 0.05
            stroke(mask, [(-reach, y), (reach, y)], weight)
        elif marked:
            x, y = (half + 0.1, foot - 0.05) if sign == "dot" else (0, foot + 0.16)
            fill(mask, arc(x, y, weight * 0.5 + 0.03, weight * 0.5 + 0.03))
        faces.append(np.ascontiguousarray(mask[::-1, ::-1]) if upside_down else mask)
    return faces


def number_faces(rng: Generator, numbers: list[str]) -> list[Mask]:
    """Faces with two digits each."""
    fonts = _fonts()
    digits = fonts[rng.integers(len(fonts))] if fonts and rng.random() < 0.55 else _drawn(rng)
    tall, reach, gap = (
        rng.uniform(0.4, 0.56),
        rng.uniform(0.6, 0.8),
        np.zeros((_HEIGHT, 6), np.uint8),
    )
    glyphs = [
        np.hstack([digits[int(tens)], gap, digits[int(ones)]]) for tens, ones in map(list, numbers)
    ]
    return [
        _place(each, tall, min(1.1, reach / tall * _HEIGHT / each.shape[1]), 0) for each in glyphs
    ]


def _place(glyph: Mask, tall: float, wide: float, middle: float) -> Mask:
    scale = tall * SIDE / _HEIGHT
    left, top = (SIDE - glyph.shape[1] * scale * wide) / 2, SIDE / 2 * (1 + middle - tall)
    matrix = np.array([[scale * wide, 0, left], [0, scale, top]])
    return np.asarray(cv2.warpAffine(glyph, matrix, (SIDE, SIDE)), np.uint8)


def _drawn(rng: Generator) -> list[Mask]:
    """Monoline digits, as an engraving cutter leaves them."""
    wide, weight = rng.uniform(0.36, 0.55), rng.uniform(0.12, 0.3)
    digits = []
    for digit, usual in DIGITS.items():
        shapes = [usual, *_VARIANTS.get(digit, [])]
        mask, bend = blank(), rng.normal(0, 0.05, 3)
        for path in shapes[rng.integers(len(shapes))]:
            x, y = np.asarray(path, float).T
            bent = [x * (1 + 1.5 * bend[0] * y) + bend[1] * y, y + 1.5 * bend[2] * (1 - y * y)]
            stroke(mask, np.stack(bent, 1) * [wide, 0.8], weight)
        digits.append(_trimmed(mask))
    return digits


def _trimmed(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect(mask)
    size = (max(1, round(width * _HEIGHT / height)), _HEIGHT)
    return np.asarray(cv2.resize(mask[y : y + height, x : x + width], size), np.uint8)


@cache
def _fonts() -> list[list[Mask]]:
    """The digits of each installed upright font that has lining figures, without twins."""
    found: dict[bytes, list[Mask]] = {}
    for path in sorted(FONTS.rglob("*.[ot]tf")):
        if any(
            word in path.name.lower()
            for word in ("ital", "obli", "symbol", "d05", "key", "init", "emoji")
        ):
            continue
        font = ImageFont.truetype(path, 80)
        drawn = [font.getmask(digit) for digit in "0123456789"]
        heights = [mask.size[1] for mask in drawn]
        if min(heights) < max(40, 0.9 * max(heights)):
            continue
        masks = [np.array(mask, np.uint8).reshape(mask.size[::-1]) for mask in drawn]
        if len({mask.tobytes() for mask in masks}) < 10:
            continue
        digits = [_trimmed(mask) for mask in masks]
        while 2 * cv2.distanceTransform(np.pad(digits[0], 1), cv2.DIST_L2, 3).max() < 8:
            digits = [
                _trimmed(np.asarray(cv2.dilate(np.pad(d, 1), np.ones((3, 3))), np.uint8))
                for d in digits
            ]
        found[masks[3].tobytes()] = digits
    return list(found.values())
