"""Less usual sets: casino dice, d6 with numerals, and the dice that must not pass for a d10."""

from __future__ import annotations

import math
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from companion.demo.drawing.dice_faces import SIDE, Mask, arc, blank, pips, stroke
from companion.demo.drawing.solids import Floats, Solid, cube, pose
from scripts.data.synth.dice_materials import DiceSet, Plastic, any_body, hsv
from scripts.data.synth.dice_numerals import number_faces, numeral_faces

_FRAMED = 0.1  # the share of these dice with raised edges, as metal ones have
_GOLDEN = (1 + math.sqrt(5)) / 2
_SIGNS = np.array(list(product((1, -1), repeat=3)), float)


def _rolled(*vector: float) -> Floats:
    """The vector with every choice of signs, in its three cyclic orders."""
    signed = np.unique(_SIGNS * vector + 0, axis=0)
    return np.vstack([np.roll(signed, shift, 1) for shift in range(3)]).astype(np.float32)


_TETRAHEDRON = _SIGNS[_SIGNS.prod(1) > 0]
_TWELVE, _TWENTY = _rolled(0, 1, _GOLDEN), np.vstack([_SIGNS, _rolled(0, _GOLDEN, 1 / _GOLDEN)])
_PLATONIC = {
    "d4": (_TETRAHEDRON, -_TETRAHEDRON, 1.9, 0.58),
    "d8": (_SIGNS, _rolled(0, 0, 1), 0.85, 0.85),
    "d12": (_TWELVE, _TWENTY, 0.68, 1.12),
    "d20": (_TWENTY, _TWELVE, 0.42, 1.15),
}
"""The directions of faces and of corners, the span of a marking, and the inradius in a d10's."""


def _platonic(name: str, rng: Generator) -> Solid:
    faces, corners, span, _ = _PLATONIC[name]
    faces, corners = (each / np.linalg.norm(each, axis=1)[:, None] for each in (faces, corners))
    nearness = faces @ corners.T
    tips = corners[(nearness + rng.uniform(0, 1e-3, nearness.shape)).argmax(1)] / nearness.max()
    down = (faces - tips) / np.linalg.norm(faces - tips, axis=1)[:, None]
    axes = np.stack([np.cross(down, faces), down, faces], 1)
    axes = axes @ axes[0].T
    if name == "d4":  # it rests with a corner on top
        axes = axes @ pose(0, 180)
    ball = rng.uniform(0.9 if name == "d4" else 0.96, 1) / nearness.max()
    return Solid(axes.astype(np.float32), 0, span, float(ball), rng.uniform(0.008, 0.03))


def _three(numerals: list[Mask], offset: float) -> Mask:
    """A d4's face: a numeral towards each corner, or each edge."""
    mask, middle = blank(), (SIDE / 2, SIDE / 2)
    for third, numeral in enumerate(numerals):
        matrix = cv2.getRotationMatrix2D(middle, 120 * third, 0.5)
        matrix[:, 2] -= matrix[:, 1] * offset * SIDE
        np.maximum(mask, cv2.warpAffine(numeral, matrix, (SIDE, SIDE)), out=mask)
    return mask


class OtherDice(DiceSet):
    """d4, d8, d12, d20 or percentile dice."""

    def __init__(self, rng: Generator) -> None:
        super().__init__(rng, "d10")
        name = str(rng.choice([*_PLATONIC, "percentile"], p=[0.1, 0.45, 0.17, 0.14, 0.14]))
        faces = list(self._faces.values())
        if name == "percentile":
            faces = number_faces(rng, [f"{tens}0" for tens in range(10)])
            turns = int(rng.choice([0, 1, 1, 3]))
            faces = [np.ascontiguousarray(np.rot90(face, turns)) for face in faces]
        else:
            self._solid, self.size = _platonic(name, rng), _PLATONIC[name][3]
            sides = len(self._solid.axes)
            if name == "d4":
                offset = rng.choice([0.5, -0.42])
                faces = [_three(faces[:n] + faces[n + 1 : 4], offset) for n in range(4)]
            elif sides > 10:
                faces = faces[:9] + number_faces(rng, [str(n) for n in range(10, sides + 1)])
        for plastic in self._plastics:
            plastic.framed = _FRAMED
        self._faces = {f"{name}-{n}": face for n, face in enumerate(faces[: len(self._solid.axes)])}

    def _names(self, rng: Generator, hunger: bool) -> list[str]:
        return [str(name) for name in rng.permutation(list(self._faces))]


class NumeralD6(DiceSet):
    numerals = True

    def __init__(self, rng: Generator) -> None:
        super().__init__(rng, "d6")
        self._solid = cube(rng.triangular(1.38, 1.72, 1.75), rng.uniform(0.015, 0.09))
        self._plastics = [Plastic(rng, any_body(rng, "d10"), "d10") for _ in range(2)]
        for plastic in self._plastics:
            plastic.framed = _FRAMED
        shrink = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), 0, rng.uniform(0.68, 1.1))
        self._faces = {
            f"pips-{n}": np.ascontiguousarray(
                np.rot90(cv2.warpAffine(face, shrink, (SIDE, SIDE)), int(rng.integers(4))), np.uint8
            )
            for n, face in enumerate(numeral_faces(rng)[:6], 1)
        }
        self._red_faces = ()


class CasinoDice(DiceSet):
    """Clear, with sharp edges, large flush pips, and often a serial number or a ring."""

    def __init__(self, rng: Generator) -> None:
        super().__init__(rng, "d6")
        self._solid = cube(rng.triangular(1.55, 1.75, 1.75), rng.uniform(0.006, 0.03))
        hue = rng.choice([0, 0, 0, rng.random()]) + rng.normal(0, 0.012)
        colour = hsv(hue, rng.uniform(0.75, 1), rng.uniform(0.35, 0.9))
        self._plastics = [Plastic(rng, colour, "d6", flush_and_clear=True)] * 2
        spread = rng.uniform(0.48, 0.62)
        radius = spread * rng.uniform(0.33, 0.48)
        self._faces = {f"pips-{n}": pips(n, radius, spread) for n in range(1, 7)}
        ringed = rng.random() < 0.35
        for value, face in enumerate(self._faces.values(), 1):
            mark = blank()
            if ringed:
                stroke(mark, arc(0, 0, 0.95, 0.95), 0.02, 70)
            if value in (1, 2, 6) and rng.random() < 0.5:
                text, place = str(rng.integers(100, 1000)), (24, 28 if value == 1 else 55)
                cv2.putText(mark, text, place, 0, 0.7, (int(rng.integers(90, 230)),), 1)
            np.maximum(face, np.rot90(mark) if value == 6 else mark, out=face)
