"""Sets of dice for training: a shape, a style of markings and a plastic."""

from __future__ import annotations

import colorsys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from companion.demo.drawing.dice_faces import Mask
from companion.demo.drawing.dice_shading import Material, sample
from companion.demo.drawing.solids import Floats, Solid, cube, trapezohedron
from companion.vision.reading import Kind
from scripts.data.synth.dice_numerals import numeral_faces, pip_faces
from scripts.data.synth.dice_symbols import symbol_faces

_LUMA = np.array([0.11, 0.59, 0.3], np.float32)
_REGULAR = ["blank"] * 5 + ["success"] * 4 + ["stars"]
_HUNGER = ["skull"] + ["blank"] * 4 + ["success"] * 4 + ["fangs"]


@dataclass(frozen=True)
class Die:
    """One die, ready to shade. Its first face is on top."""

    solid: Solid
    names: list[str]
    faces: list[Mask]
    material: Material
    hunger: bool
    numerals: bool


class DiceSet:
    """Dice of one make. A `held_out` V5 set is black and red, in a design kept out of training."""

    size = 1.0
    """Its inradius, as a share of that of the d6 and d10 beside it."""
    numerals = False
    """Whether it is a d6 with numerals for pips."""

    def __init__(self, rng: Generator, kind: Kind, held_out: bool = False) -> None:
        self._kind = kind
        if kind == "d6":
            ball = rng.choice([rng.uniform(1.36, 1.5), rng.uniform(1.5, 1.75)])
            self._solid = cube(float(ball), rng.uniform(0.015, 0.13))
            self._faces = {f"pips-{n}": face for n, face in enumerate(pip_faces(rng), 1)}
        else:
            shape = rng.uniform(45, 52), rng.uniform(1.36, 1.55), rng.uniform(0.01, 0.05)
            self._solid = trapezohedron(*shape)
            self._faces = (
                symbol_faces(rng, held_out)
                if kind == "v5"
                else {str(n): face for n, face in enumerate(numeral_faces(rng), 1)}
            )
        usual = kind == "v5" and (held_out or rng.random() < 0.65)
        self._plastics = [
            Plastic(rng, _black(rng) if usual else any_body(rng, kind), kind),
            Plastic(rng, _red(rng) if usual else any_body(rng, kind), kind),
        ]
        self._red_faces = [(), ("pips-1",), ("pips-1", "pips-4")][rng.choice(3, p=[0.8, 0.1, 0.1])]

    def make_alike(self) -> None:
        """Give all the dice one plastic, so that only their edges tell them apart."""
        self._plastics[1] = self._plastics[0]

    def roll(self, rng: Generator) -> Die:
        hunger = bool(rng.random() < 0.5)
        names = self._names(rng, hunger)
        plastic = self._plastics[hunger]
        inks = np.tile(plastic.ink, (len(names), 1))
        if plastic.colour.min() > 0.5:
            inks[[name in self._red_faces for name in names]] = (0.12, 0.1, 0.8)
        material = Material(
            _edged(rng, self._solid, plastic),
            inks,
            plastic.gloss,
            plastic.clarity,
            plastic.engraving,
        )
        faces = [self._faces[name] for name in names]
        if rng.random() < 0.15:
            worn = (1 - rng.uniform(0.2, 0.65) * (_noise()[:96, :96] > rng.uniform(0, 1))).astype(
                np.float32
            )
            faces = [np.asarray(face * worn, np.uint8) for face in faces]
        return Die(self._solid, names, faces, material, hunger, self.numerals)

    def _names(self, rng: Generator, hunger: bool) -> list[str]:
        if self._kind == "d6":
            near = [int(rng.choice([low, 7 - low])) for low in rng.permutation(3) + 1]
            return [f"pips-{value}" for value in near + [7 - value for value in near]]
        if self._kind == "d10":
            if rng.random() < 0.3:
                return [str(value) for value in rng.permutation(10) + 1]
            odd, even = rng.permutation(5) * 2 + 1, rng.permutation(5) * 2 + 2
            return [
                str(value) for value in ([*odd, *even] if rng.random() < 0.5 else [*even, *odd])
            ]
        names = [str(name) for name in rng.permutation(_HUNGER if hunger else _REGULAR)]
        top = names.index(str(rng.choice(sorted(set(names)))))  # the rare faces as often as any
        names[0], names[top] = names[top], names[0]
        return names


class Plastic:
    def __init__(
        self, rng: Generator, colour: Floats, kind: Kind, flush_and_clear: bool = False
    ) -> None:
        self.colour, self.framed = colour, 0.03
        shares = {"d6": [0.55, 0.12, 0.08, 0.05, 0.2], "d10": [0.25, 0.22, 0.13, 0.2, 0.2]}
        self._finish = rng.choice(
            ["plain", "pearl", "marble", "speckle", "clear"],
            p=shares.get(kind, [0.62, 0.17, 0.1, 0.04, 0.07]),
        )
        self.ink = _ink(rng, colour, 0.14 if self._finish == "plain" else 0.2)
        self._second = any_body(rng, "d10") if rng.random() < 0.6 else colour * 0.3
        self._second = colour + (self._second - colour) * np.float32(rng.uniform(0.4, 1))
        if kind == "v5" or np.abs(self._second - self.ink).max() < 0.3:
            self._second = (self._second + 2 * colour) / 3
        self._grain, self._share = rng.uniform(0.6, 1.6), rng.uniform(0, 1.3)
        self.clarity = rng.uniform(0.4, 1) if self._finish == "clear" else 0.0
        self.gloss, self.engraving = rng.uniform(0.05, 0.9) ** 1.5, rng.uniform(0, 0.55)
        if flush_and_clear:
            self._finish, self.clarity, self.engraving = "clear", rng.uniform(0.1, 0.9), 0.0
            self.ink = hsv(0.13, rng.uniform(0, 0.15), rng.uniform(0.9, 1.3))

    def body(self, rng: Generator) -> Callable[[Floats], Floats]:
        colour, second = self.colour[:, None], self._second[:, None]
        axes = rng.normal(0, 0.6, (4, 3)).astype(np.float32) * np.float32(self._grain)
        shift = rng.uniform(0, 256, (4, 1)).astype(np.float32)
        strength = rng.uniform(0.1, 0.3)

        def noise(points: Floats, across: float, along: float) -> Floats:
            x, y, u, v = axes @ points * np.array([[across], [along]] * 2, np.float32) + shift
            return (sample(_noise(), x, y) + sample(_noise(), u, v)) * np.float32(0.71)

        def plastic(points: Floats) -> object:
            if self._finish == "pearl":
                swirl = noise(points + 0.12 * noise(points, 5, 5), 14, 4) * strength
                return colour * (1 + swirl) + 0.7 * np.maximum(swirl - 0.1, 0)
            if self._finish == "marble":
                swirl = noise(points + 0.15 * noise(points, 9, 9), 7, 3)
                return colour + (second - colour) * np.clip(swirl * 4 * strength + 0.4, 0, 1)
            if self._finish == "speckle":
                flecks = noise(points, 75, 75)
                mixed = colour + (second - colour) * np.clip((flecks - self._share) * 3, 0, 1)
                return mixed * (
                    1 - 3.2 * strength * np.clip(-flecks * 3 - 2 - 2 * self._share, 0, 1)
                )
            if self._finish == "clear":
                return np.multiply(colour, 1 + 0.6 * strength * noise(points, 8, 8))
            return colour

        return lambda points: np.asarray(plastic(points), np.float32)


def _edged(rng: Generator, solid: Solid, plastic: Plastic) -> Callable[[Floats], Floats]:
    """The plastic, at times with edges that catch the light, or framed like a metal die."""
    body, chance = plastic.body(rng), rng.random()
    if chance > 0.35:
        return body
    framed, side = chance < plastic.framed, rng.normal(0, 1, 3).astype(np.float32)
    width = rng.uniform(0.08, 0.16) if framed else rng.uniform(0.02, 0.06)
    colour = plastic.ink[:, None] if framed else np.float32(1)

    def edged(points: Floats) -> Floats:
        second, first = np.sort(solid.normals @ points, axis=0)[-2:]
        edge = np.clip(2 - 2 * (first - second) / width, 0, 1)
        plain = body(points)
        share = edge if framed else edge * np.clip(0.3 + 0.5 * side @ points, 0, 0.8)
        return np.asarray(plain + (colour - plain) * share, np.float32)

    return edged


@cache
def _noise() -> Floats:
    white = np.random.default_rng(0).normal(size=(256, 256)).astype(np.float32)
    smooth = cv2.GaussianBlur(np.tile(white, (3, 3)), (0, 0), 2.2)[256:512, 256:512]
    return np.asarray(smooth / smooth.std(), np.float32)


def hsv(hue: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def _black(rng: Generator) -> Floats:
    return hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.04, 0.2))


def _red(rng: Generator) -> Floats:
    return hsv(rng.uniform(-0.03, 0.02), rng.uniform(0.72, 0.95), rng.uniform(0.42, 0.9))


def any_body(rng: Generator, kind: Kind) -> Floats:
    chance = rng.random()
    if chance < (0.35 if kind == "d6" else 0.12):
        return hsv(rng.uniform(0.08, 0.2), rng.uniform(0, 0.65) ** 2, rng.uniform(0.7, 1))
    if chance > 0.88:
        return _black(rng)
    if chance > 0.76:
        return _red(rng)
    return hsv(rng.random(), rng.uniform(0.25, 1), rng.uniform(0.3, 0.95))


def _ink(rng: Generator, body: Floats, contrast: float) -> Floats:
    """White, black, gold or any colour, as long as a player could read it on `body`."""
    while True:
        ink = [
            hsv(0.13, rng.uniform(0, 0.25), rng.uniform(0.7, 1)),
            _black(rng),
            hsv(rng.uniform(0.09, 0.15), rng.uniform(0.45, 0.85), rng.uniform(0.6, 0.95)),
            _red(rng),
            hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.3, 1)),
        ][rng.choice(5, p=[0.36, 0.28, 0.17, 0.08, 0.11])]
        if abs((ink - body) @ _LUMA) > contrast:
            return ink
